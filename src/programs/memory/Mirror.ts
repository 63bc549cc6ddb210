/**
 * A bare copy of the repository, driven by git's plumbing alone. It has no working copy, merge or rebase that
 * could be left half done. The user's git config supplies the way to the remote and an identity, and nothing else.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as GitObjects from "../../domain/memory/GitObjects.ts"
import * as MemoryLink from "../../domain/memory/MemoryLink.ts"
import * as MemoryView from "../../domain/memory/MemoryView.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import { Processes } from "../../services/Processes.ts"
import { stdoutOf } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as SyncState from "./SyncState.ts"

const TIMEOUT_MS = 2 * Time.MINUTE
const FETCHED = "refs/watchdeck/fetched"
const OUTGOING = "refs/watchdeck/outgoing"

const OVERRIDES = [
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

const VERBATIM = "* -text -filter -ident -working-tree-encoding\n"

const failure = (command: string, said: string): SyncState.SyncError =>
  new SyncState.SyncError({ message: MemoryView.gitFailure(command, said) })

type Args = readonly [command: string, ...rest: ReadonlyArray<string>]

const run = Effect.fnUntraced(function* (args: Args, stdin = "") {
  const { absolute } = yield* State
  const { root, mirror, scratch } = yield* SyncState.place
  // All three, since a caller such as a git hook may have them point at a repository of its own.
  const env = {
    ...NO_PROMPTS,
    GIT_DIR: absolute(mirror),
    GIT_WORK_TREE: absolute(root),
    GIT_INDEX_FILE: absolute(`${scratch}/index`),
  }
  return yield* Git.use((git) =>
    git.run(absolute(root), [...OVERRIDES, ...args], { env, stdin, timeoutMs: TIMEOUT_MS }),
  ).pipe(Effect.mapError(({ reason }) => failure(args[0], reason)))
})

const read = (args: Args, stdin?: string) =>
  stdoutOf("git", run(args, stdin)).pipe(
    Effect.map((stdout) => stdout.trim()),
    Effect.catchTag("ExitError", ({ reason }) => failure(args[0], reason)),
  )

/** Makes the mirror anew. The old one stays if the repository cannot be reached. */
export const clone = Effect.fnUntraced(function* (url: string) {
  const state = yield* State
  const { mirror, scratch } = yield* SyncState.place
  const fresh = `${scratch}/clone`
  yield* state.write(`${scratch}/attributes`, VERBATIM)
  yield* read(["clone", "--bare", "--quiet", "--no-local", "--template=", "--", url, state.absolute(fresh)])
  yield* state.rename(`${scratch}/attributes`, `${fresh}/info/attributes`)
  if ((yield* state.list(mirror)).length > 0) yield* state.rename(mirror, `${scratch}/old`)
  yield* state.rename(fresh, mirror)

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

/** Mends what a killed git or a cleaned-out state folder leaves. No other sync may be running. */
export const prepare = Effect.fnUntraced(function* ({ url }: MemoryLink.MemoryLink) {
  const state = yield* State
  const { mirror } = yield* SyncState.place
  if ((yield* state.read(`${mirror}/HEAD`)) === undefined) yield* clone(url)
  for (const ref of [FETCHED, OUTGOING]) yield* state.remove(`${mirror}/${ref}.lock`)
})

/** A crash of the machine can leave git's files empty. This reads them all, so it is for after a failure. */
export const isDamaged = Effect.map(run(["fsck", "--no-dangling", "--no-progress"]), ({ exitCode }) => exitCode !== 0)

/** The branch's newest commit, or null while there is no such branch. */
export const fetch = Effect.fnUntraced(function* ({ url, branch }: MemoryLink.MemoryLink) {
  const { exitCode, stderr } = yield* run([
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--",
    url,
    `+refs/heads/${branch}:${FETCHED}`,
  ])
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

export const tree = Effect.fnUntraced(function* (commit: string | null) {
  return Tree.parse(commit === null ? "" : yield* read(["ls-tree", "-r", "-l", "-z", "--full-tree", commit]))
})

/** By id, without those that git does not have. They pass through files, because a process's output is text. */
export const readBlobs = Effect.fnUntraced(function* (ids: ReadonlyArray<string>) {
  const blobs = new Map<string, GitObjects.Blob>()
  if (ids.length === 0) return blobs
  const state = yield* State
  const byteFiles = yield* ByteFiles
  const { scratch } = yield* SyncState.place
  yield* state.remove(scratch)
  yield* state.write(`${scratch}/in/.keep`, "")
  yield* read(["update-index", "--index-info"], ids.map((id) => `100644 ${id}\t${id}\n`).join(""))
  yield* run(["checkout-index", "--all", `--prefix=${state.absolute(scratch)}/in/`])
  for (const id of new Set(ids)) {
    const content = yield* byteFiles.read(state.absolute(`${scratch}/in/${id}`))
    if (content !== undefined) blobs.set(id, { id, content })
  }
  return blobs
})

export const writeBlobs = Effect.fnUntraced(function* (blobs: ReadonlyArray<GitObjects.Blob>) {
  if (blobs.length === 0) return
  const byteFiles = yield* ByteFiles
  const folder = (yield* State).absolute(`${(yield* SyncState.place).scratch}/out`)
  const contents = new Map(blobs.map(({ id, content }) => [`${folder}/${id}`, content]))
  for (const [path, content] of contents) yield* byteFiles.write(path, content)
  yield* read(["hash-object", "-w", "--no-filters", "--stdin-paths"], [...contents.keys()].join("\n"))
})

const committer = Effect.gen(function* () {
  const { exitCode, stdout } = yield* run(["var", "GIT_COMMITTER_IDENT"])
  if (exitCode === 0) return stdout.trim()
  return `watchdeck <watchdeck@localhost> ${Math.floor((yield* Clock.currentTimeMillis) / Time.SECOND)} +0000`
})

export const commit = Effect.fnUntraced(function* (parent: string | null, changes: GitObjects.Changes) {
  const message = `Sync memory from ${(yield* (yield* Processes).machine).name}`
  const script = GitObjects.commitScript({ ref: OUTGOING, parent, committer: yield* committer, message, changes })
  return yield* read(["fast-import", "--quiet", "--force", "--done"], script)
})
