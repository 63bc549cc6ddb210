/** The engine's standard input and output, by lines. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Semaphore from "effect/Semaphore"
import { hasCode } from "../node/Errors.ts"
import * as Stdout from "../node/Stdout.ts"

const fs = process.getBuiltinModule("node:fs")
const CHUNK_BYTES = 64 * 1024

export class Pipe extends Context.Service<
  Pipe,
  {
    /** Reports each line that is not empty, and ends with the input. */
    readonly readLines: (report: (line: string) => void) => Effect.Effect<void>
    readonly write: (text: string) => Effect.Effect<void>
  }
>()("watchdeck/Pipe") {}

/** The bridge quotes the first error on stderr. */
const printError = (error: Error): void => void Result.try(() => fs.writeSync(2, `${String(error)}\n`))

/** The signal hides the exit code, so a failure is printed first. */
const endBySignal = (code: number): void => {
  if (code !== 0) printError(new Error("`watchdeck doctor` shows the cause"))
  process.removeAllListeners("SIGTERM").kill(process.pid, "SIGTERM")
}

/** Reads in Node's thread pool. An exit would wait for a pending read, so the engine then ends itself with SIGTERM. */
const read = (buffer: Buffer): Effect.Effect<Buffer, Error> =>
  Effect.callback((resume) => {
    process.on("uncaughtExceptionMonitor", printError).on("exit", endBySignal)
    fs.read(0, buffer, (error, length) => {
      process.off("uncaughtExceptionMonitor", printError).off("exit", endBySignal)
      resume(error === null ? Effect.succeed(buffer.subarray(0, length)) : Effect.fail(error))
    })
  })

const readLines = Effect.fnUntraced(function* (report: (line: string) => void) {
  // In a pool of one thread, the read would leave none for files. Node looks at this variable when the pool is first used.
  delete process.env.UV_THREADPOOL_SIZE
  const [buffer, decoder] = [Buffer.allocUnsafe(CHUNK_BYTES), new TextDecoder()]
  for (let unfinished = ""; ;) {
    const chunk = yield* Effect.result(read(buffer))
    if (Result.isFailure(chunk) && hasCode(chunk.failure, "EAGAIN")) yield* Effect.sleep(2)
    else if (Result.isFailure(chunk) || chunk.success.length === 0) return
    else {
      const [first = "", ...others] = decoder.decode(chunk.success, { stream: true }).split("\n")
      const lines = [unfinished + first, ...others]
      unfinished = lines.pop() ?? ""
      for (const line of lines) if (line !== "") report(line)
    }
  }
})

/** It uses neither Node's streams nor Effect's, because loading them would slow every session's start. */
export const layer: Layer.Layer<Pipe> = Layer.effect(
  Pipe,
  Effect.map(Semaphore.make(1), (writing) => ({
    readLines,
    write: (text) => Stdout.write(text).pipe(Effect.uninterruptible, writing.withPermits(1)),
  })),
)
