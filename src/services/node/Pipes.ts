import type { ChildProcessWithoutNullStreams } from "node:child_process"
import type { Readable } from "node:stream"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import { type Child, type Pipe, Pipes } from "../Pipes.ts"
import type { ProcessError } from "../Processes.ts"
import { failedStart } from "./Errors.ts"

const STDERR_LENGTH = 8192
/** The pause after each piece of `stderr`, which holds up a child that floods it. */
const STDERR_PAUSE_MS = 20
/** A process that the child has left behind can keep its output open. */
const DRAIN_MS = 250

const hasGroups = process.platform !== "win32"
const ignore = (): void => {}

const reader = (stream: Readable): Pipe["read"] => {
  const chunks: AsyncIterator<string, undefined> = stream.setEncoding("utf8")[Symbol.asyncIterator]()
  // Node discards the output of a child that has ended, unless somebody listens.
  stream.on("readable", ignore).on("error", ignore)
  return Effect.promise(() =>
    chunks.next().then(
      ({ value }) => value,
      () => undefined,
    ),
  )
}

const adopt = (child: ChildProcessWithoutNullStreams): Child => {
  let stderr = ""
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    stderr = (stderr + chunk).slice(-STDERR_LENGTH)
    child.stderr.pause()
    setTimeout(() => child.stderr.resume(), STDERR_PAUSE_MS)
  })
  child.stdin.on("error", ignore)
  const exited = new Promise<number | null>((resolve) =>
    child.once("close", resolve).once("exit", (code) => setTimeout(resolve, DRAIN_MS, code).unref()),
  )
  return {
    read: reader(child.stdout),
    write: (text) => Effect.sync(() => void child.stdin.write(text)),
    exit: Effect.promise(() => exited.then((code) => ({ exitCode: code ?? 128, stderr }))),
  }
}

const end = (child: ChildProcessWithoutNullStreams): void => {
  const { pid, exitCode, signalCode } = child
  // The second signal lets a child that was stopped receive the first.
  if (pid !== undefined && exitCode === null && signalCode === null)
    for (const signal of ["SIGTERM", "SIGCONT"]) Result.try(() => process.kill(hasGroups ? -pid : pid, signal))
  for (const stream of child.stdio) stream?.destroy()
  child.unref()
}

export const layer: Layer.Layer<Pipes> = Layer.succeed(Pipes, {
  open: ([program, ...args], { env }) =>
    Effect.acquireRelease(
      Effect.try({
        try: () =>
          process
            .getBuiltinModule("node:child_process")
            .spawn(program, args, { env: { ...process.env, ...env }, detached: hasGroups, windowsHide: true }),
        catch: (error) => failedStart(program, undefined, error),
      }).pipe(
        Effect.flatMap((child) =>
          Effect.callback<readonly [ChildProcessWithoutNullStreams, Child], ProcessError>((resume) => {
            child.on("error", (error) => resume(Effect.fail(failedStart(program, undefined, error))))
            child.on("spawn", () => resume(Effect.succeed([child, adopt(child)])))
          }),
        ),
      ),
      ([child]) => Effect.sync(() => end(child)),
    ).pipe(Effect.map(([, adopted]) => adopted)),
})

/** This process's own input and output. A write waits until the text has been taken. A signal ends the input. */
export const standard: Effect.Effect<Pipe, never, Scope.Scope> = Effect.acquireRelease(
  Effect.sync((): Pipe => {
    const stdout = process.stdout.on("error", ignore)
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.stdin.destroy())
    return {
      read: reader(process.stdin),
      write: (text) => Effect.callback((resume) => void stdout.write(text, () => resume(Effect.void))),
    }
  }),
  () => Effect.sync(() => void process.stdin.destroy()),
)
