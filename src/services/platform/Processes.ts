/** Processes over Effect's process service, for the CLI. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ChildProcess from "effect/process/ChildProcess"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Stream from "effect/Stream"
import { failedStart } from "../node/Errors.ts"
import * as ProcessTable from "../node/ProcessTable.ts"
import { type Argv, MAX_OUTPUT_BYTES, type Options, ProcessError, Processes, withinTime } from "../Processes.ts"

/** What a shell reports for a program that a signal has ended, without the signal's number. */
const SIGNALLED = 128

export const layer: Layer.Layer<Processes, never, ChildProcessSpawner> = Layer.effect(
  Processes,
  ChildProcessSpawner.useSync((spawner) => {
    const spawn = ([program, ...args]: Argv, { cwd, env }: Options, more: ChildProcess.CommandOptions) =>
      spawner
        .spawn(ChildProcess.make(program, args, { cwd, env, extendEnv: true, windowsHide: true, ...more }))
        .pipe(Effect.mapError(({ cause }) => failedStart(program, cwd, cause)))

    const collect = Effect.fnUntraced(function* (argv: Argv, options: Options) {
      const [program] = argv
      const child = yield* spawn(argv, options, { killSignal: "SIGKILL" })
      const broke = () => new ProcessError({ program, reason: "could not run" })
      const text = (output: typeof child.stdout, encoding?: BufferEncoding) =>
        output.pipe(
          Stream.mapError(broke),
          Stream.limitBytes(MAX_OUTPUT_BYTES, () =>
            Stream.fail(new ProcessError({ program, reason: "printed too much" })),
          ),
          Stream.runCollect,
          Effect.map((chunks) => Buffer.concat(chunks).toString(encoding)),
        )
      // A program may well exit without reading its input.
      yield* Stream.run(Stream.make(Buffer.from(options.stdin ?? "", options.encoding)), child.stdin).pipe(
        Effect.ignore,
        Effect.forkScoped,
      )
      const [stdout, stderr, status] = yield* Effect.all(
        [text(child.stdout, options.encoding), text(child.stderr), Effect.mapError(child.exitStatus, broke)],
        {
          concurrency: "unbounded",
        },
      )
      // Do not end what the program has left running, such as a shared ssh connection.
      yield* Effect.ignore(child.unref)
      return { exitCode: status._tag === "Exited" ? status.code : SIGNALLED, stdout, stderr }
    }, Effect.scoped)

    const run: Processes["Service"]["run"] = (argv, options = {}) => withinTime(collect(argv, options), argv, options)

    return {
      ...ProcessTable.make(run),
      run,
      detach: (argv, options = {}) =>
        spawn(argv, options, { detached: true, stdin: "ignore", stdout: "ignore", stderr: "ignore" }).pipe(
          Effect.flatMap((child) => Effect.ignore(child.unref)),
          Effect.scoped,
        ),
    }
  }),
)
