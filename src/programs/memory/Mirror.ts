/**
 * A bare copy of the repository, changed only with git's plumbing commands, so no merge or rebase can be left
 * half done. The user's git config is used only to reach the remote and to name the committer.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as Blob from "../../domain/memory/Blob.ts"
import * as FastImport from "../../domain/memory/FastImport.ts"
import * as GitConfig from "../../domain/memory/GitConfig.ts"
import * as History from "../../domain/memory/History.ts"
import * as MemoryLink from "../../domain/memory/MemoryLink.ts"
import * as MemoryView from "../../domain/memory/MemoryView.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { type Options, Processes, stdoutOf } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as SyncState from "./SyncState.ts"

const TIMEOUT_MS = 2 * Time.MINUTE
const FETCHED = "refs/watchdeck/fetched"
const OUTGOING = "refs/watchdeck/outgoing"

/** These also override the mirror's own config, and the user's config on a git that predates `GIT_CONFIG_GLOBAL`. */
const OVERRIDES = [
  "core.ignoreCase=false",
  "core.precomposeUnicode=false",
  "core.longPaths=true",
  // After a force-push, the commits that were dropped are needed to find the merge base.
  "gc.pruneExpire=never",
  "core.hooksPath=/dev/null",
  "core.sharedRepository=0600",
  "core.splitIndex=false",
  "credential.interactive=false",
  "gc.autoDetach=false",
  "maintenance.autoDetach=false",
  "init.defaultBranch=main",
].flatMap((setting) => ["-c", setting])

/** Git and ssh have no terminal here, and these keep them from opening a window instead. */
const NO_PROMPTS = { GIT_ASKPASS: "", SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "never", GCM_INTERACTIVE: "never" }

const NO_CONVERSIONS = "* -text -filter -ident -working-tree-encoding\n"

const failure = (command: string, stderr: string): SyncState.SyncError =>
  SyncState.fail("git", MemoryView.gitFailure(command, stderr))

type Args = readonly [command: string, ...rest: ReadonlyArray<string>]

const run = Effect.fnUntraced(function* (args: Args, stdin = "", variables: Options["env"] = {}) {
  const { absolute } = yield* State
  const { root, mirror, scratch, gitConfig } = yield* SyncState.paths
  const env = {
    ...NO_PROMPTS,
    GIT_DIR: absolute(mirror),
    GIT_WORK_TREE: absolute(root),
    GIT_INDEX_FILE: absolute(`${scratch}/index`),
    GIT_CONFIG_GLOBAL: absolute(gitConfig),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_COUNT: undefined,
    GIT_CONFIG_PARAMETERS: undefined,
    ...variables,
  }
  return yield* Git.use((git) =>
    git.run(absolute(root), [...OVERRIDES, ...args], { env, stdin, timeoutMs: TIMEOUT_MS }),
  ).pipe(Effect.mapError(({ reason }) => failure(args[0], reason)))
})

const read = (args: Args, stdin?: string, variables?: Options["env"]) =>
  stdoutOf("git", run(args, stdin, variables)).pipe(
    Effect.map((stdout) => stdout.trim()),
    Effect.catchTag("ExitError", ({ reason }) => failure(args[0], reason)),
  )

/** Writes the config that `run` uses. The repository and the URL decide which `includeIf` sections of the user's apply. */
const copyUserConfig = Effect.fnUntraced(function* (gitDir: string, url: string) {
  const state = yield* State
  const { root, gitConfig } = yield* SyncState.paths
  const listing = yield* Git.use((git) =>
    git.run(state.absolute(root), ["-c", `remote.origin.url=${url}`, "config", "--list", "-z"], {
      env: { GIT_DIR: state.absolute(gitDir) },
      timeoutMs: TIMEOUT_MS,
    }),
  ).pipe(
    (running) => stdoutOf("git", running),
    Effect.mapError(({ reason }) => failure("config", reason)),
  )
  yield* state.write(gitConfig, GitConfig.forSync(listing))
})

/** Replaces the mirror with a new clone. The old one stays if the repository cannot be reached. */
export const clone = Effect.fnUntraced(function* (url: string) {
  const state = yield* State
  const { mirror, scratch } = yield* SyncState.paths
  const [empty, fresh, old] = [`${scratch}/empty`, `${scratch}/clone`, `${scratch}/old`]
  yield* state.remove(scratch)
  yield* state.write(`${scratch}/attributes`, NO_CONVERSIONS)
  yield* read(["init", "--bare", "--template="], "", { GIT_DIR: state.absolute(empty), GIT_WORK_TREE: undefined })
  yield* copyUserConfig(empty, url)
  yield* read(["clone", "--bare", "--quiet", "--no-local", "--template=", "--", url, state.absolute(fresh)])
  yield* state.rename(`${scratch}/attributes`, `${fresh}/info/attributes`)
  const hasOld = (yield* state.list(mirror)).length > 0
  if (hasOld) yield* state.rename(mirror, old)
  yield* state.rename(fresh, mirror)
  // A new repository does not have the commits that were last synced, and the merge base is found among those.
  if (hasOld)
    yield* read(["fetch", "--no-tags", "--", state.absolute(old), "+refs/watchdeck/*:refs/watchdeck/earlier/*"]).pipe(
      Log.orElseQuietly("The history of the old memory mirror could not be kept.", undefined),
    )

  const head = yield* read(["branch", "--show-current"])
  const existing = yield* read(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])
  const format = yield* read(["rev-parse", "--show-object-format"])
  return {
    claudeFolder: (yield* Environment).folders.claude,
    url,
    branch: MemoryLink.chooseBranch(head || "main", existing.split("\n").filter(Boolean)),
    objectFormat: format === "sha256" ? "sha256" : "sha1",
  } satisfies MemoryLink.MemoryLink
})

/** Clones a missing mirror and removes the locks of a killed git. No other sync may be running. */
export const prepare = Effect.fnUntraced(function* ({ url }: MemoryLink.MemoryLink) {
  const state = yield* State
  const { mirror } = yield* SyncState.paths
  if ((yield* state.read(`${mirror}/HEAD`)) === undefined) yield* clone(url)
  else yield* copyUserConfig(mirror, url)
  for (const ref of [FETCHED, OUTGOING]) yield* state.remove(`${mirror}/${ref}.lock`)
})

/** A crash of the machine can leave git's files empty. The check reads them all, so run it only after a failure. */
export const isDamaged = Effect.map(run(["fsck", "--no-dangling", "--no-progress"]), ({ exitCode }) => exitCode !== 0)

/** The branch's newest commit, or null while there is no such branch. */
export const fetch = Effect.fnUntraced(function* ({ url, branch }: MemoryLink.MemoryLink) {
  const options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"]
  const { exitCode, stderr } = yield* run(["fetch", ...options, "--", url, `+refs/heads/${branch}:${FETCHED}`])
  if (exitCode === 0) return yield* read(["rev-parse", FETCHED])
  return stderr.includes("couldn't find remote ref") ? null : yield* failure("fetch", stderr)
})

export const push = Effect.fnUntraced(function* ({ url, branch }: MemoryLink.MemoryLink, commit: string) {
  const plain = ["--no-signed", "--no-follow-tags", "--no-recurse-submodules"]
  yield* read(["push", "--quiet", ...plain, "--", url, `${commit}:refs/heads/${branch}`])
})

export const descendsFrom = Effect.fnUntraced(function* (head: string | null, commit: string | null) {
  if (head === null || commit === null) return false
  return head === commit || (yield* run(["merge-base", "--is-ancestor", commit, head])).exitCode === 0
})

/** The id that a path has in each of the commits, or `undefined` where it does not exist. */
export const idsOf = Effect.fnUntraced(function* (path: string, commits: ReadonlyArray<string>) {
  const names = commits.map((commit) => `${commit}:${path}\n`).join("")
  const lines = (yield* read(["cat-file", "--batch-check=%(objectname)"], names)).split("\n")
  return lines.map((line) => (line.endsWith(" missing") ? undefined : line))
})

/** Empty if the mirror does not have the commit. */
export const history = Effect.fnUntraced(function* (commit: string) {
  const log = yield* read(["log", "--ignore-missing", "--topo-order", `--format=${History.LOG_FORMAT}`, commit, "--"])
  const commits = log.split("\n").filter(Boolean).map(History.parse)
  const ids = commits.map(({ id }) => id)
  const trees = yield* idsOf("projects", ids)
  return commits.map((one, index): History.Commit => ({ ...one, tree: trees[index] }))
})

export const tree = Effect.fnUntraced(function* (commit: string | null) {
  return Tree.parse(commit === null ? "" : yield* read(["ls-tree", "-r", "-l", "-z", "--full-tree", commit]))
})

/** The blobs that git has, by id. They are read through files, because a process's output is decoded as text. */
export const readBlobs = Effect.fnUntraced(function* (ids: ReadonlyArray<string>) {
  const blobs = new Map<string, Blob.Blob>()
  if (ids.length === 0) return blobs
  const state = yield* State
  const byteFiles = yield* ByteFiles
  const { scratch } = yield* SyncState.paths
  for (const name of ["in", "index"]) yield* state.remove(`${scratch}/${name}`)
  yield* state.write(`${scratch}/in/.keep`, "")
  yield* read(["update-index", "--index-info"], ids.map((id) => `100644 ${id}\t${id}\n`).join(""))
  yield* run(["checkout-index", "--all", `--prefix=${state.absolute(scratch)}/in/`])
  for (const id of new Set(ids)) {
    const content = yield* byteFiles.read(state.absolute(`${scratch}/in/${id}`))
    if (content !== undefined) blobs.set(id, { id, content })
  }
  return blobs
})

export const writeBlobs = Effect.fnUntraced(function* (blobs: ReadonlyArray<Blob.Blob>) {
  if (blobs.length === 0) return
  const byteFiles = yield* ByteFiles
  const folder = (yield* State).absolute(`${(yield* SyncState.paths).scratch}/out`)
  const contents = new Map(blobs.map(({ id, content }) => [`${folder}/${id}`, content]))
  for (const [path, content] of contents) yield* byteFiles.write(path, content)
  yield* read(["hash-object", "-w", "--no-filters", "--stdin-paths"], [...contents.keys()].join("\n"))
})

const committer = Effect.gen(function* () {
  const { exitCode, stdout } = yield* run(["var", "GIT_COMMITTER_IDENT"])
  if (exitCode === 0) return stdout.trim()
  return `watchdeck <watchdeck@localhost> ${Math.floor((yield* Clock.currentTimeMillis) / Time.SECOND)} +0000`
})

export const commit = Effect.fnUntraced(function* (parent: string | null, changes: FastImport.Changes) {
  const message = `${History.SYNC_MESSAGE} ${(yield* (yield* Processes).machine).name}`
  const script = FastImport.script({ ref: OUTGOING, parent, committer: yield* committer, message, changes })
  return yield* read(["fast-import", "--quiet", "--force", "--done"], script)
})
