/** The git commands behind snapshots. Only `restore` changes the user's repository. */
import * as Effect from "effect/Effect"
import type * as Exposure from "../../domain/gate/loss/Exposure.ts"
import * as Comparison from "../../domain/snapshots/Comparison.ts"
import * as FileName from "../../domain/snapshots/FileName.ts"
import * as RepositoryState from "../../domain/snapshots/RepositoryState.ts"
import type * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import type * as UndoPlan from "../../domain/snapshots/UndoPlan.ts"
import { ExactFiles } from "../../services/ExactFiles.ts"
import { Git, GitError } from "../../services/Git.ts"
import { type Options, stdoutOf } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as Store from "./Store.ts"

type Repository = RepositoryState.RepositoryState

const TIMEOUT_MS = 20_000
/** Up to this size, a pack holds whole histories, so that it needs nothing from the repository. */
const SMALL_REPOSITORY_KB = 16 * 1024
const WITHOUT_HOOKS = ["-c", "core.hooksPath=/dev/null"]

/** git did not start, took too long or was killed, as it is when Claude Code exits. It may answer another time. */
class Unanswered extends GitError {}

export const isUnanswered = (error: unknown): boolean => error instanceof Unanswered

const read = (root: string, args: ReadonlyArray<string>, options: Options = {}): Effect.Effect<string, GitError, Git> =>
  Git.use((git) =>
    git.run(root, args, { timeoutMs: TIMEOUT_MS, ...options, env: { GIT_NO_LAZY_FETCH: "1", ...options.env } }),
  ).pipe(
    Effect.mapError(({ reason }) => new Unanswered({ cwd: root, reason })),
    (run) => stdoutOf(`git ${args[0]}`, run),
    Effect.catchTag("ExitError", ({ exitCode, stderr, message }) => {
      // A signal shows as 128 or more. So does a fatal error, but git explains that.
      const isKilled = exitCode >= 128 && !stderr.includes("fatal:")
      return new (isKilled ? Unanswered : GitError)({ cwd: root, reason: message })
    }),
  )

/** For input and output that hold file names. */
const BYTES = { encoding: "latin1" } as const

/** git takes a quoted path here, which lets it hold a colon. */
const alternate = (folder: string) => ({ GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(folder) })

/** Lets git read a stored pack, for objects that the repository has dropped. */
const withPack = (pack: string | null): Effect.Effect<Readonly<Record<string, string>>, never, State> =>
  State.useSync(({ absolute }) => (pack === null ? {} : alternate(absolute(`${Store.PACKS}/${pack}`))))

export const status = Effect.fnUntraced(function* (root: string, ...more: ReadonlyArray<"--ignored=matching">) {
  // If `.git` is gone, git would describe a repository further up.
  if ((yield* Git.use((git) => git.checkout(root)))?.root !== root)
    return yield* new GitError({ cwd: root, reason: "there is no repository" })
  return RepositoryState.parseStatus(root, yield* read(root, [...RepositoryState.STATUS, ...more], BYTES))
})

const allRefs = (root: string) =>
  Effect.map(read(root, ["for-each-ref", "--format=%(objectname) %(refname)"]), RepositoryState.parseNamed)

/** Adds the branches, tags and stashes. */
export const withRefs = Effect.fnUntraced(function* (state: Repository): Effect.fn.Return<Repository, GitError, Git> {
  const all = yield* allRefs(state.root)
  const own = all.filter(([, name]) => /^refs\/(heads|tags)\//.test(name)).map(([commit, name]) => [name, commit])
  const stashes = all.some(([, name]) => name === "refs/stash")
    ? yield* read(state.root, ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "refs/stash", "--"])
    : ""
  return {
    ...state,
    refs: Object.fromEntries(own),
    stashes: RepositoryState.parseNamed(stashes).map(([commit, message]) => ({ commit, message })),
  }
})

/** The commits that the pack can leave out, because other refs of a large repository keep them. */
const keptElsewhere = Effect.fnUntraced(function* (
  { root, keeps }: Exposure.Repository,
  isTip: (name: string) => boolean,
) {
  const sizes = (yield* read(root, ["count-objects", "-v"])).matchAll(/^size(?:-pack)?: (\d+)/gm)
  if (Array.from(sizes).reduce((sum, [, size]) => sum + Number(size), 0) <= SMALL_REPOSITORY_KB) return []
  return [...keeps, ...(yield* allRefs(root)).filter(([, name]) => !isTip(name)).map(([commit]) => commit)]
})

/** Stores the commits at risk and the staged files. git writes the pack into the store, and only reads the repository. */
export const savePack = Effect.fnUntraced(function* (
  state: Repository,
  risk: Exposure.Repository,
  isExcluded: (path: string) => boolean,
) {
  const { root, head, branch } = state
  const isTip = (name: string): boolean =>
    risk.tips.includes(name) ||
    (name === branch && risk.tips.includes("HEAD")) ||
    (risk.tips.includes("*") && !name.startsWith("refs/remotes/"))
  const refs = { ...state.refs, ...(head !== null && isTip(branch) && { [branch]: head }) }
  const tips = [
    ...Object.entries(refs).flatMap(([name, commit]) => (isTip(name) ? [commit] : [])),
    ...(isTip("refs/stash") ? state.stashes.map(({ commit }) => commit) : []),
  ]
  const staged = Object.entries(state.staged).flatMap(([path, lines]) => (isExcluded(path) ? [] : lines))
  if (tips.length + staged.length === 0) return state

  const kept = tips.length === 0 ? [] : yield* keptElsewhere(risk, isTip)
  const stdin = [...tips, ...staged.map(RepositoryState.objectOf), ...kept.map((commit) => `^${commit}`), ""].join("\n")
  const [disk, work] = [yield* ExactFiles, yield* Store.scratch]
  const objects = `${(yield* Git.use((git) => git.checkout(root)))?.commonDir}/objects`
  yield* disk.makeFolder(`${work}/objects/pack`)
  const output = yield* read(
    root,
    [
      "-c",
      "pack.packSizeLimit=0",
      "pack-objects",
      "--revs",
      "--quiet",
      "--window=0",
      "--missing=allow-any",
      `${work}/objects/pack/pack`,
    ],
    { stdin, env: { GIT_OBJECT_DIRECTORY: `${work}/objects`, ...alternate(objects) } },
  )
  const pack = output.trim()
  const target = `${yield* Store.folder(Store.PACKS)}/${pack}`
  if ((yield* disk.look(target))._tag === "Absent") yield* disk.rename(`${work}/objects`, target)
  return { ...state, refs, pack }
}, Effect.scoped)

export const compare = Effect.fnUntraced(function* (before: Repository, now: Repository) {
  const { root } = before
  const after = before.refs === null || now.refs !== null ? now : yield* withRefs(now)
  const env = yield* withPack(before.pack)
  const refs = yield* Effect.filter(Comparison.movedRefs(before, after), (ref) =>
    ref.before === null || ref.after === null
      ? Effect.succeed(true)
      : Effect.matchEffect(read(root, ["merge-base", "--is-ancestor", ref.before, ref.after], { env }), {
          onSuccess: () => Effect.succeed(false),
          onFailure: (error) => (isUnanswered(error) ? Effect.fail(error) : Effect.succeed(true)),
        }),
  )
  const own = refs.find(({ name }) => name === before.branch && name === after.branch)
  const trees =
    own?.before && own.after && (yield* read(root, ["diff-tree", "-r", "-z", own.before, own.after], { ...BYTES, env }))
  const reset = typeof trees === "string" ? RepositoryState.parseTreeChanges(root, trees) : undefined
  const comparison: Comparison.Comparison = { before, after, refs, reset }
  return comparison
})

type Entries = ReadonlyArray<readonly [path: string, RepositoryState.IndexLines]>

const updateIndex = (root: string, entries: Entries, anyLine: string, env: Options["env"] = {}) =>
  read(root, [...WITHOUT_HOOKS, "-c", "core.splitIndex=false", "update-index", "-z", "--replace", "--index-info"], {
    ...BYTES,
    env,
    stdin: RepositoryState.indexInfo(root, entries, RepositoryState.objectOf(anyLine).length),
  })

/** Writes files as a checkout would, but into a scratch folder, and gives that folder. */
export const checkOut = Effect.fnUntraced(function* ({ root, pack }: Repository, entries: Entries) {
  const work = yield* Store.scratch
  const env = { ...(yield* withPack(pack)), GIT_INDEX_FILE: `${work}/index` }
  yield* updateIndex(root, entries, entries.flatMap(([, lines]) => lines)[0] ?? "", env)
  yield* read(root, [...WITHOUT_HOOKS, "checkout-index", "--all", `--prefix=${work}/files/`], { env })
  return `${work}/files`
})

/** The folders among these that git ignores. Outside a repository there are none. */
export const ignoredAmong = Effect.fnUntraced(function* (root: string, folders: ReadonlyArray<string>) {
  const stdin = folders.map((folder) => `./${FileName.toBytes(folder.slice(root.length + 1))}\0`).join("")
  const { stdout } = yield* Git.use((git) => git.run(root, ["check-ignore", "-z", "--stdin"], { ...BYTES, stdin }))
  return stdout
    .split("\0")
    .slice(0, -1)
    .map((path) => `${root}/${FileName.fromBytes(path.slice(2))}`)
})

export const readNow = Effect.fnUntraced(function* ({ root, index }: Snapshot.RepositoryChange) {
  const state = yield* withRefs((yield* status(root)).state)
  const listing = index.length === 0 ? "" : yield* read(root, ["ls-files", "--stage", "-z"], BYTES)
  const now: UndoPlan.RepositoryNow = { state, index: RepositoryState.parseIndex(root, listing) }
  return now
})

/** Copies a stored pack into the repository. git reads a pack once its index is there, so that comes last. */
const restorePack = Effect.fnUntraced(function* (root: string, pack: string) {
  const [disk, { absolute }] = [yield* ExactFiles, yield* State]
  const folder = `${(yield* Git.use((git) => git.checkout(root)))?.commonDir}/objects/pack`
  yield* disk.makeFolder(folder)
  for (const name of [`pack-${pack}.pack`, `pack-${pack}.idx`]) {
    const temporary = `${folder}/tmp_${name}`
    yield* disk.remove(temporary)
    yield* disk.copy(absolute(`${Store.PACKS}/${pack}/pack/${name}`), temporary)
    yield* disk.rename(temporary, `${folder}/${name}`)
  }
})

export const restore = Effect.fnUntraced(function* ({ root, pack, refs, stashes, index }: Snapshot.RepositoryChange) {
  if (pack !== null) yield* restorePack(root, pack)
  const [anyLine] = index.flatMap(({ before, after }) => [...before, ...after])
  if (anyLine !== undefined)
    yield* updateIndex(
      root,
      index.map(({ path, before }) => [path, before]),
      anyLine,
    )
  for (const { name, before, after } of refs) {
    // With the expected value, git refuses a ref that has moved meanwhile.
    const change = before === null ? ["-d", name, after ?? ""] : [name, before, after ?? ""]
    yield* read(root, [...WITHOUT_HOOKS, "update-ref", "--no-deref", "-m", "watchdeck undo", ...change])
  }
  for (const { commit, message } of stashes.toReversed())
    yield* read(root, [...WITHOUT_HOOKS, "stash", "store", "-m", message, commit])
})
