/** Reads a transcript from its end, one page at a time. The work does not grow with the transcript. */
import * as Effect from "effect/Effect"
import * as LiveBranch from "../../domain/claude/LiveBranch.ts"
import * as PageBuilder from "../../domain/conversation/PageBuilder.ts"
import * as Progress from "../../domain/conversation/Progress.ts"
import type { Page } from "../../domain/sessions/Conversation.ts"
import type { FileError, Files } from "../../services/Files.ts"
import * as TranscriptRows from "../claude/TranscriptRows.ts"

/** A page ends after this much, if it has an item. */
const USUAL_BYTES = 2 * 1024 * 1024
/** After a `/rewind`, the live rows lie before all the turns that were taken back. */
const MOST_BYTES = 64 * 1024 * 1024

export interface Transcript {
  readonly path: string
  readonly size: number
}

/** The last page, or the one that ends at the cursor. */
export const read = Effect.fnUntraced(function* (
  { path, size }: Transcript,
  from?: PageBuilder.Cursor,
): Effect.fn.Return<Page, FileError, Files> {
  const end = Math.min(size, from?.offset ?? size)
  let builder = PageBuilder.begin(from)
  // The end of the last chunk in which a row began. Every older row ends before it.
  let [offset, position] = [end, end]
  let hasStopped = false
  yield* TranscriptRows.backwards({ path, start: 0, end }, (rows, bytesRead) => {
    if (hasStopped) return false
    for (const row of rows) {
      if (PageBuilder.isDone(builder)) return !(hasStopped = true)
      builder = PageBuilder.step(builder, row)
      offset = position
    }
    position = end - bytesRead
    const limit = builder.items.length > 0 && builder.walk._tag === "Seeking" ? USUAL_BYTES : MOST_BYTES
    hasStopped = position > 0 && offset < end && bytesRead >= limit
    return !hasStopped
  })
  return PageBuilder.finish(builder, hasStopped ? offset : undefined)
})

export const progress = Effect.fnUntraced(function* ({
  path,
  size,
}: Transcript): Effect.fn.Return<Progress.Progress, FileError, Files> {
  let [found, walk] = [Progress.none, LiveBranch.start]
  yield* TranscriptRows.backwards({ path, start: Math.max(0, size - USUAL_BYTES), end: size }, (rows) => {
    for (const row of rows) {
      const [place, next] = LiveBranch.step(walk, row)
      found = Progress.step(found, row, place !== "off")
      walk = next
    }
    return true
  })
  return found
})
