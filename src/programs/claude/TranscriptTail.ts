/** Reads a transcript from its end, and never more than a fixed amount of it. */
import * as Effect from "effect/Effect"
import * as TranscriptUsage from "../../domain/claude/TranscriptUsage.ts"
import { Files, readTail } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

/** Single rows reach 60 KB, and far more with an image in them. */
const LENGTHS = [32 * 1024, 256 * 1024, 2048 * 1024]

export const read = (path: string | undefined): Effect.Effect<TranscriptUsage.Ending | undefined, never, Files> =>
  Effect.gen(function* () {
    if (path === undefined) return undefined
    const size = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
    for (const length of size === 0 ? [] : LENGTHS) {
      const found = TranscriptUsage.ending(yield* readTail(path, length))
      if (found !== undefined || length >= size) return found
    }
    return undefined
  }).pipe(Log.orElse("The transcript could not be read.", undefined))
