/** Standard input, where possible without Node's streams, whose loading adds a fifth to Node's start-up time. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Text from "../../domain/base/Text.ts"
import { hasCode } from "./Errors.ts"

const fs = process.getBuiltinModule("node:fs")
const CHUNK_BYTES = 64 * 1024

const readChunk = (): Buffer => {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
  return chunk.subarray(0, fs.readSync(0, chunk))
}

/** All of it, or nothing if it is longer than `limit` bytes. Waits for the writer to close it. */
export const readAll = Effect.fnUntraced(function* (limit: number) {
  const chunks: Array<Buffer> = []
  for (let size = 0; size <= limit;) {
    const chunk = Result.try(readChunk)
    if (Result.isFailure(chunk) && hasCode(chunk.failure, "EAGAIN")) yield* Effect.sleep(2)
    else if (Result.isFailure(chunk) || chunk.success.length === 0) return Text.decode(Buffer.concat(chunks))
    else {
      chunks.push(chunk.success)
      size += chunk.success.length
    }
  }
  return undefined
})

export interface Patience {
  readonly isComplete: (text: string) => boolean
  readonly deadlineMs: number
  readonly maxBytes: number
  /** Whether the writer is known to write at once, so that the first read may block. */
  readonly isPrompt: boolean
}

const readRest = (start: Buffer, { isComplete, deadlineMs, maxBytes }: Patience): Effect.Effect<string> =>
  Effect.callback((resume) => {
    const { stdin } = process
    let bytes = start
    const finish = (): void => {
      clearTimeout(timer)
      stdin.destroy()
      resume(Effect.succeed(Text.decode(bytes)))
    }
    // `setImmediate` lets Node first read any input that arrived while this process waited for the CPU.
    const timer = setTimeout(() => setImmediate(finish), deadlineMs)
    stdin.on("end", finish).on("error", finish)
    stdin.on("data", (chunk: Buffer) => {
      bytes = Buffer.concat([bytes, chunk])
      if (bytes.length > maxBytes || isComplete(Text.decode(bytes))) finish()
    })
  })

/** For a writer that may never close it: what has arrived when the text is complete, the input ends, or the deadline passes. */
export const readWithin = (patience: Patience): Effect.Effect<string> =>
  Effect.suspend(() => {
    const start = (patience.isPrompt ? Result.getOrUndefined(Result.try(readChunk)) : undefined) ?? Buffer.alloc(0)
    const text = Text.decode(start)
    return patience.isComplete(text) ? Effect.succeed(text) : readRest(start, patience)
  })
