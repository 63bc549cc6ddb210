/** A session's recent tool calls and context use. Only changes are kept, so an idle session costs nothing. */
import * as Time from "../base/Time.ts"
import type { Row } from "../sessions/SessionList.ts"

export const SLOT_MS = 10 * Time.SECOND
export const MAX_SLOTS = 90

/** The readings at the end of one slot of time. */
interface Sample {
  readonly slot: number
  readonly toolCount: number
  readonly percent: number | undefined
}

export type History = ReadonlyArray<Sample>

const slotOf = (time: number): number => Math.floor(time / SLOT_MS)

export const record = (history: History, { toolCount, context }: Row, now: number): History => {
  const last = history.at(-1)
  if (last?.toolCount === toolCount && last.percent === context?.percent) return history
  // The first sample is the baseline: what happened before the deck opened is not this slot's activity.
  const slot = slotOf(now) - (last === undefined ? 1 : 0)
  const sample = { slot, toolCount, percent: context?.percent }
  return [...history.filter((earlier) => earlier.slot < slot).slice(-MAX_SLOTS), sample]
}

const slots = (now: number, count: number): ReadonlyArray<number> =>
  Array.from({ length: count }, (_, index) => slotOf(now) - count + 1 + index)

/** Tool calls in each of the last `count` slots, summed over the histories. */
export const activity = (histories: Iterable<History>, now: number, count: number): ReadonlyArray<number> => {
  const calls = new Map<number, number>()
  for (const history of histories)
    for (const [index, { slot, toolCount }] of history.entries())
      calls.set(slot, (calls.get(slot) ?? 0) + Math.max(0, toolCount - (history[index - 1]?.toolCount ?? toolCount)))
  return slots(now, count).map((slot) => calls.get(slot) ?? 0)
}

export const context = (history: History, now: number, count: number): ReadonlyArray<number> =>
  slots(now, count).map((slot) => history.findLast((sample) => sample.slot <= slot)?.percent ?? 0)
