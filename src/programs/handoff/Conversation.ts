/** Summarises the live branch of a transcript, in two passes: backwards to find the branch, then forwards to read it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as LiveBranch from "../../domain/claude/LiveBranch.ts"
import * as Transcript from "../../domain/claude/Transcript.ts"
import * as TranscriptSummary from "../../domain/handoff/TranscriptSummary.ts"
import * as TranscriptRows from "../claude/TranscriptRows.ts"

const WHOLE_MS = 5000
const TAIL_BYTES = 8 * 1024 * 1024

/** A run of rows that are off the branch. Rows are numbered from the newest, which is 0. */
interface Gap {
  readonly newest: number
  oldest: number
}

/** Keeps two numbers for each gap, and nothing for each row. The oldest gap comes last. */
const findGaps = Effect.fnUntraced(function* (part: TranscriptRows.Part, hasTime: () => boolean) {
  const gaps: Array<Gap> = []
  let [walk, count] = [LiveBranch.start, 0]
  let open: Gap | undefined
  const isWhole = yield* TranscriptRows.backwards(part, (rows) => {
    for (const row of rows) {
      const [place, next] = LiveBranch.step(walk, row)
      if (place === "live") open = undefined
      if (place === "off" && open) open.oldest = count
      else if (place === "off") gaps.push((open = { newest: count, oldest: count }))
      walk = next
      count++
    }
    return hasTime()
  })
  // A parent that is not in the file says nothing about the rows before its child, so they are kept.
  if (walk._tag === "Seeking" && open) gaps.pop()
  return isWhole ? { gaps, count } : undefined
})

/** Returns undefined if the time runs out first. */
const summarise = Effect.fnUntraced(function* (part: TranscriptRows.Part, hasTime: () => boolean) {
  const branch = yield* findGaps(part, hasTime)
  if (branch === undefined) return undefined
  let [known, number] = [TranscriptSummary.empty, branch.count]
  const isWhole = yield* TranscriptRows.forwards(part, (rows) => {
    for (const row of rows) {
      const gap = branch.gaps.at(-1)
      const isOff = --number <= (gap?.oldest ?? -1)
      if (number === gap?.newest) branch.gaps.pop()
      known = Transcript.entries(row).reduce(isOff ? TranscriptSummary.addOffBranch : TranscriptSummary.add, known)
    }
    return hasTime()
  })
  return isWhole ? known : undefined
})

/** Reads the first `end` bytes if there is time, and otherwise only the last part of them. */
export const read = Effect.fnUntraced(function* (path: string, end: number) {
  const clock = yield* Clock.Clock
  const deadline = clock.currentTimeMillisUnsafe() + WHOLE_MS
  return (
    (yield* summarise({ path, start: 0, end }, () => clock.currentTimeMillisUnsafe() <= deadline)) ??
    (yield* summarise({ path, start: Math.max(0, end - TAIL_BYTES), end }, () => true)) ??
    TranscriptSummary.empty
  )
})
