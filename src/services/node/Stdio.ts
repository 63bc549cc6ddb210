/** Standard input and output for the entry points that start many times a minute, without Node's streams. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"

const fs = process.getBuiltinModule("node:fs")
const CHUNK_BYTES = 64 * 1024

const wouldBlock = (error: unknown): boolean => Predicate.hasProperty(error, "code") && error.code === "EAGAIN"

/** All of standard input, or nothing if it is longer than `limit` bytes. Waits for the writer to close it. */
export const readAll = Effect.fnUntraced(function* (limit: number) {
  const chunks: Array<Buffer> = []
  for (let size = 0; size <= limit;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
    const count = Result.try(() => fs.readSync(0, chunk))
    if (Result.isFailure(count) && wouldBlock(count.failure)) yield* Effect.sleep(2)
    else if (Result.isFailure(count) || count.success === 0) return Buffer.concat(chunks).toString()
    else {
      chunks.push(chunk.subarray(0, count.success))
      size += count.success
    }
  }
  return undefined
})

/** A reader that has gone away is no error. */
export const write = Effect.fnUntraced(function* (data: string | Buffer) {
  const bytes = typeof data === "string" ? Buffer.from(data) : data
  for (let offset = 0; offset < bytes.length;) {
    const count = Result.try(() => fs.writeSync(1, bytes, offset))
    if (Result.isSuccess(count)) offset += count.success
    else if (wouldBlock(count.failure)) yield* Effect.sleep(2)
    else return
  }
})
