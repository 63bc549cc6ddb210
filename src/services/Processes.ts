import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type * as Liveness from "../domain/base/Liveness.ts"
import * as Text from "../domain/base/Text.ts"

export class ProcessError extends Data.TaggedError("ProcessError")<{
  readonly program: string
  readonly reason:
    | "is not installed"
    | "has no folder to run in"
    | "took too long"
    | "printed too much"
    | "could not run"
}> {
  override get message(): string {
    return `${this.program} ${this.reason}`
  }
}

export type Argv = readonly [program: string, ...args: ReadonlyArray<string>]

export interface Options {
  readonly cwd?: string
  /** Added to the environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>
  readonly stdin?: string
  readonly timeoutMs?: number
  /** Of standard input and output. With `latin1`, each character is one byte. */
  readonly encoding?: "utf8" | "latin1"
}

export interface Output {
  readonly exitCode: number
  readonly stdout: string
  readonly stderr: string
}

const DEFAULT_TIMEOUT_MS = 5000
export const MAX_OUTPUT_BYTES = 64 * 1024 * 1024

export class Processes extends Context.Service<
  Processes,
  {
    /** Never through a shell. An exit code other than 0 is no error. */
    readonly run: (argv: Argv, options?: Options) => Effect.Effect<Output, ProcessError>
    /** Starts a program that outlives this process, with no input or output. */
    readonly detach: (argv: Argv, options?: Pick<Options, "cwd" | "env">) => Effect.Effect<void, ProcessError>
    readonly probe: (pids: ReadonlyArray<number>) => Effect.Effect<ReadonlyMap<number, Liveness.Liveness>>
    readonly tty: (pid: number) => Effect.Effect<string | undefined>
    readonly machine: Effect.Effect<Liveness.Machine>
  }
>()("watchdeck/Processes") {}

export const withinTime = (
  running: Effect.Effect<Output, ProcessError>,
  [program]: Argv,
  { timeoutMs = DEFAULT_TIMEOUT_MS }: Options,
): Effect.Effect<Output, ProcessError> =>
  Effect.timeoutOrElse(running, {
    duration: timeoutMs,
    orElse: () => new ProcessError({ program, reason: "took too long" }),
  })

/** A program ran, and ended with an exit code other than 0. */
export class ExitError extends Data.TaggedError("ExitError")<Output & { readonly program: string }> {
  /** What the program said about it. */
  get reason(): string {
    return this.stderr.trim() || this.stdout.trim() || `exit status ${this.exitCode}`
  }
  override get message(): string {
    return `${this.program} failed: ${Text.plain(this.reason)}`
  }
}

/** The standard output of a run that must succeed. `program` names it in the error. */
export const stdoutOf = <E, R>(
  program: string,
  run: Effect.Effect<Output, E, R>,
): Effect.Effect<string, E | ExitError, R> =>
  Effect.flatMap(run, (output) =>
    output.exitCode === 0 ? Effect.succeed(output.stdout) : new ExitError({ ...output, program }),
  )

/** Runs a program that must succeed, and gives its standard output. */
export const output = (argv: Argv, options?: Options): Effect.Effect<string, ProcessError | ExitError, Processes> =>
  stdoutOf(
    argv[0],
    Processes.use(({ run }) => run(argv, options)),
  )
