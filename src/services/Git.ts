import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as GitFiles from "../domain/base/GitFiles.ts"
import * as Path from "../domain/base/Path.ts"
import { Files } from "./Files.ts"
import * as Log from "./Log.ts"
import { type Options, type Output, Processes, stdoutOf } from "./Processes.ts"

export class GitError extends Data.TaggedError("GitError")<{ readonly cwd: string; readonly reason: string }> {
  override get message(): string {
    return `${this.reason} (in ${this.cwd})`
  }
}

export interface Checkout {
  /** The real path of the working copy. Each worktree has its own. */
  readonly root: string
  readonly gitDir: string
  /** Shared by all worktrees of a repository. */
  readonly commonDir: string
  /** Null on a detached HEAD. */
  readonly branch: string | null
  /** The commit, on a detached HEAD. */
  readonly detachedAt: string | null
}

type Args = ReadonlyArray<string>

export class Git extends Context.Service<
  Git,
  {
    /** Never takes an optional lock, prompts, or starts a repository's file system monitor. */
    readonly run: (cwd: string, args: Args, options?: Options) => Effect.Effect<Output, GitError>
    /** The output of a command that must succeed. */
    readonly read: (cwd: string, args: Args, options?: Options) => Effect.Effect<string, GitError>
    /** The working copy that contains a folder. It is found by reading files, which is faster than running git. */
    readonly checkout: (cwd: string) => Effect.Effect<Checkout | undefined>
  }
>()("watchdeck/Git") {}

const ENVIRONMENT = { GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" }

export const make: Effect.Effect<Git["Service"], never, Files | Processes> = Effect.gen(function* () {
  const files = yield* Files
  const processes = yield* Processes

  const run = (cwd: string, args: Args, options: Options = {}): Effect.Effect<Output, GitError> =>
    processes
      // `git config` starts no monitor, and it would list the override as one of the user's settings.
      .run(["git", "-C", cwd, ...(args[0] === "config" ? [] : ["-c", "core.fsmonitor=false"]), ...args], {
        ...options,
        env: { ...ENVIRONMENT, ...options.env },
      })
      .pipe(Effect.mapError(({ message }) => new GitError({ cwd, reason: message })))

  const read = (cwd: string, args: Args, options?: Options): Effect.Effect<string, GitError> =>
    stdoutOf(`git ${args[0]}`, run(cwd, args, options)).pipe(
      Effect.catchTag("ExitError", ({ message }) => new GitError({ cwd, reason: message })),
    )

  const open = Effect.fnUntraced(function* (root: string) {
    const marker = yield* files.stat(`${root}/.git`)
    if (marker === undefined) return undefined
    const gitDir = GitFiles.folder(root, (marker.kind === "file" && (yield* files.read(`${root}/.git`))) || ".git")
    const text = yield* files.read(`${gitDir}/HEAD`)
    if (text === undefined) return undefined
    const commonDir = GitFiles.folder(gitDir, (yield* files.read(`${gitDir}/commondir`)) ?? gitDir)
    const head = GitFiles.head(text)
    if (head._tag === "Detached") return { root, gitDir, commonDir, branch: null, detachedAt: head.commit }
    const branch =
      head._tag === "Branch" ? head.name : yield* read(root, ["branch", "--show-current"], { timeoutMs: 500 })
    return { root, gitDir, commonDir, branch: branch.trim() || null, detachedAt: null }
  })

  const checkout = Effect.fnUntraced(
    function* (cwd: string) {
      for (const folder of Path.ancestors((yield* files.realPath(cwd)) ?? cwd)) {
        const found = yield* open(folder)
        if (found !== undefined) return found
      }
      return undefined
    },
    Log.orElseQuietly("The working copy is unknown.", undefined),
  )

  return { run, read, checkout }
})
