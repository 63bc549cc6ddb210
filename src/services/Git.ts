import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as GitFiles from "../domain/base/GitFiles.ts"
import * as Path from "../domain/base/Path.ts"
import type { Platform } from "../domain/base/System.ts"
import { Environment } from "./Environment.ts"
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
    /** Never takes an optional lock or prompts, and overrides the settings and variables that would change the output. */
    readonly run: (cwd: string, args: Args, options?: Options) => Effect.Effect<Output, GitError>
    /** The output of a command that must succeed. */
    readonly read: (cwd: string, args: Args, options?: Options) => Effect.Effect<string, GitError>
    /** The working copy that contains a folder. It is found by reading files, which is faster than running git. */
    readonly checkout: (cwd: string) => Effect.Effect<Checkout | undefined>
  }
>()("watchdeck/Git") {}

/**
 * They select another repository or change what git reports. They are listed by name, because other `GIT_` variables
 * are needed for ssh and TLS, or are read by the user's credential helper.
 */
const REMOVED_VARIABLES = `DIR WORK_TREE COMMON_DIR INDEX_FILE INDEX_VERSION OBJECT_DIRECTORY ALTERNATE_OBJECT_DIRECTORIES
  QUARANTINE_PATH NAMESPACE REFERENCE_BACKEND GRAFT_FILE SHALLOW_FILE CEILING_DIRECTORIES CONFIG TEMPLATE_DIR DEFAULT_HASH
  DEFAULT_REF_FORMAT LITERAL_PATHSPECS GLOB_PATHSPECS NOGLOB_PATHSPECS ICASE_PATHSPECS ATTR_SOURCE EXTERNAL_DIFF DIFF_OPTS
  COMMITTER_DATE TRACE REDIRECT_STDIN REDIRECT_STDOUT REDIRECT_STDERR`

const environment = (): Options["env"] => ({
  ...Object.fromEntries(REMOVED_VARIABLES.split(/\s+/).map((name) => [`GIT_${name}`, undefined])),
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_ATTR_NOSYSTEM: "1",
  LC_ALL: "C",
})

/** Ignore rules and line-ending conversion stay as the user set them, since they define what counts as a change. */
const SETTINGS = [
  "core.fsmonitor=false",
  "core.quotePath=false",
  "core.attributesFile=/dev/null",
  "color.ui=false",
  "status.showUntrackedFiles=normal",
  "status.renames=true",
  "diff.orderFile=/dev/null",
  "log.showSignature=false",
  "log.follow=false",
  "i18n.logOutputEncoding=UTF-8",
]

const withFixedSettings = (args: Args, platform: Platform): Args => {
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && args[index - 1] !== "-c")
  // `git config` would list these settings as the user's own.
  if (args[at] === "config") return args
  // On the other systems the file system usually ignores case, and git needs to know that.
  const settings = platform === "linux" ? [...SETTINGS, "core.ignoreCase=false"] : SETTINGS
  // Only an option overrides each submodule's `ignore` setting. The caller's own option comes later, so it wins.
  const command = args[at] === "status" ? args.toSpliced(at + 1, 0, "--ignore-submodules=none") : args
  return [...settings.flatMap((setting) => ["-c", setting]), ...command]
}

export const make: Effect.Effect<Git["Service"], never, Environment | Files | Processes> = Effect.gen(function* () {
  const { platform } = yield* Environment
  const files = yield* Files
  const processes = yield* Processes

  const run = (cwd: string, args: Args, options: Options = {}): Effect.Effect<Output, GitError> =>
    processes
      .run(["git", "-C", cwd, ...withFixedSettings(args, platform)], {
        ...options,
        env: { ...environment(), ...options.env },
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
