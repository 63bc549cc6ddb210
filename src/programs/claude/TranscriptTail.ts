/** Reads a transcript from its end, and never more than a fixed amount of it. */
import * as Effect from "effect/Effect"
import * as TranscriptUsage from "../../domain/claude/TranscriptUsage.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as TranscriptRows from "./TranscriptRows.ts"

/** Single rows reach 60 KB, and far more with an image in them. */
const MOST_BYTES = 2 * 1024 * 1024
/** After a `/rewind`, the live reply lies before all the turns that were taken back. */
const MOST_BYTES_AFTER_REWIND = 64 * 1024 * 1024

export const read = (path: string | undefined): Effect.Effect<TranscriptUsage.Ending | undefined, never, Files> =>
  Effect.gen(function* () {
    if (path === undefined) return undefined
    const end = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
    let search = TranscriptUsage.search
    const isWhole = yield* TranscriptRows.backwards({ path, start: 0, end }, (rows, bytesRead) => {
      search = rows.reduce(TranscriptUsage.step, search)
      if (search.walk._tag === "Finished" && search.skipped) return false
      return !search.found && bytesRead < (search.skipped ? MOST_BYTES_AFTER_REWIND : MOST_BYTES)
    })
    return isWhole || search.walk._tag === "Finished" ? TranscriptUsage.conclude(search) : search.found
  }).pipe(Log.orElse("The transcript could not be read.", undefined))
