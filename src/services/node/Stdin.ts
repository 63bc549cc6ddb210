/** Standard input from a writer that may never close it. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"

const fs = process.getBuiltinModule("node:fs")
const CHUNK_BYTES = 64 * 1024

export interface Patience {
  readonly isComplete: (text: string) => boolean
  readonly deadlineMs: number
  readonly maxBytes: number
}

/**
 * What has been written already. Node's streams take a fifth of a bare start to load, and only they, or the binding
 * under them, can keep a read from blocking. Where that binding is gone this gives nothing, and the streams take over.
 */
const readWaiting = (): Buffer =>
  Result.try(() => {
    const stat = fs.fstatSync(0)
    if (!stat.isFile()) {
      if (process.platform === "win32" || !(stat.isFIFO() || stat.isSocket())) return Buffer.alloc(0)
      const { Pipe, constants } = Reflect.get(process, "binding")("pipe_wrap")
      if (new Pipe(constants.SOCKET).open(0) !== 0) return Buffer.alloc(0)
    }
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
    return chunk.subarray(0, fs.readSync(0, chunk))
  }).pipe(Result.getOrElse(() => Buffer.alloc(0)))

const readRest = (start: Buffer, { isComplete, deadlineMs, maxBytes }: Patience): Effect.Effect<string> =>
  Effect.callback((resume) => {
    const { stdin } = process
    let bytes = start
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

/** What has arrived when the text is complete, the input ends, or patience does. */
export const read = (patience: Patience): Effect.Effect<string> =>
  Effect.suspend(() => {
    const start = readWaiting()
    const text = start.toString()
    return patience.isComplete(text) ? Effect.succeed(text) : readRest(start, patience)
  })
