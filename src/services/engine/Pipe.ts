/** The engine's standard input and output, by lines. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Semaphore from "effect/Semaphore"
import * as Stdout from "../node/Stdout.ts"

export class Pipe extends Context.Service<
  Pipe,
  {
    /** Reports each line that is not empty, and ends with the input. */
    readonly readLines: (report: (line: string) => void) => Effect.Effect<void>
    readonly write: (text: string) => Effect.Effect<void>
  }
>()("watchdeck/Pipe") {}

/** Effect's Stdio and Stream are not used, because they would slow every start and every tool call. */
export const layer: Layer.Layer<Pipe> = Layer.effect(
  Pipe,
  Effect.map(Semaphore.make(1), (writing) => ({
    readLines: (report) =>
      Effect.callback((resume) => {
        let unfinished = ""
        const end = (): void => resume(Effect.void)
        process.stdin.setEncoding("utf8").on("end", end).on("error", end)
        process.stdin.on("data", (chunk: string) => {
          const [first = "", ...others] = chunk.split("\n")
          const lines = [unfinished + first, ...others]
          unfinished = lines.pop() ?? ""
          for (const line of lines) if (line !== "") report(line)
        })
      }),
    write: (text) => Stdout.write(text).pipe(Effect.uninterruptible, writing.withPermits(1)),
  })),
)
