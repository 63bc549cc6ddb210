/** Standard output without Node's streams, whose loading adds a fifth to Node's start-up time. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { hasCode } from "./Errors.ts"

const fs = process.getBuiltinModule("node:fs")

/** A reader that has gone away is no error. */
export const write = Effect.fnUntraced(function* (data: string | Buffer) {
  const bytes = typeof data === "string" ? Buffer.from(data) : data
  for (let offset = 0; offset < bytes.length;) {
    const count = Result.try(() => fs.writeSync(1, bytes, offset))
    if (Result.isSuccess(count)) offset += count.success
    else if (hasCode(count.failure, "EAGAIN")) yield* Effect.sleep(2)
    else return
  }
})
