/** Standard input from a writer that may never close it. */
import * as Effect from "effect/Effect"

export interface Patience {
  readonly isComplete: (text: string) => boolean
  readonly deadlineMs: number
  readonly maxBytes: number
}

/** What has arrived when the text is complete, the input ends, or patience does. */
export const read = ({ isComplete, deadlineMs, maxBytes }: Patience): Effect.Effect<string> =>
  Effect.callback((resume) => {
    const { stdin } = process
    let bytes = Buffer.alloc(0)
    const finish = (): void => {
      clearTimeout(timer)
      stdin.destroy()
      resume(Effect.succeed(bytes.toString()))
    }
    // By way of setImmediate, so that input which came while this process waited for a core is still read.
    const timer = setTimeout(() => setImmediate(finish), deadlineMs)
    stdin.on("end", finish).on("error", finish)
    stdin.on("data", (chunk: Buffer) => {
      bytes = Buffer.concat([bytes, chunk])
      if (bytes.length > maxBytes || isComplete(bytes.toString())) finish()
    })
  })
