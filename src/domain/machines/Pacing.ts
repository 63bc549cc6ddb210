/** The times by which a link is checked, given up and tried again. */
import { DAY, MINUTE, SECOND } from "../base/Time.ts"
import type { Row } from "../sessions/SessionList.ts"

/** From starting ssh to the first list of sessions. */
export const CONNECT_MS = 20 * SECOND
export const PING_MS = 5 * SECOND
/** A connection counts as broken after this many pings in a row without a message. */
export const MISSED_PINGS = 2
/** `serve` ends after this long without input, as when the other machine fell asleep. */
export const SERVER_PATIENCE_MS = 30 * SECOND
/** How long a call waits for its link to come back, before it reports that the result is not known. */
export const RECONNECT_MS = 15 * SECOND
/** How long an open deck goes on asking for that result. The other side keeps it several times as long. */
export const SETTLE_MS = DAY
/** How long the output of an ssh that has ended is still read. */
export const LAST_WORDS_MS = SECOND
/** How long a command waits for other machines. With its own start, that stays within 3 seconds. */
export const COMMAND_MS = 2700
/** A connection that lasted this long starts the back-off afresh. */
export const STABLE_MS = 10 * SECOND

/** All links ping at the same moments, so that an idle deck wakes once for them all. */
export const untilPing = (now: number): number => PING_MS * 1.5 - ((now + PING_MS / 2) % PING_MS)

/** Timers stand still while a machine sleeps, but its clock does not. */
export const hasSlept = (plannedMs: number, passedMs: number): boolean => passedMs > plannedMs + 10 * SECOND

/** `chance`, from 0 to 1, keeps links that broke together from coming back together. */
export const backOffMs = (failures: number, isLasting: boolean, chance: number): number => {
  const [first, longest] = isLasting ? [10 * SECOND, 5 * MINUTE] : [SECOND / 2, 30 * SECOND]
  return Math.round(Math.min(longest, first * 2 ** failures) * (0.5 + chance / 2))
}

/** In units of `Framing.cost`: 4 MB, or 500 messages, a second. */
const COST_PER_MS = 4096
const BURST_MS = 2 * SECOND

/** The deck sorts, draws and announces what has changed, so a machine may change 500 rows or 50 requests a second. */
export const costOfChanging = (rows: ReadonlyArray<Pick<Row, "pending">>): number =>
  rows.reduce((ms, { pending }) => ms + 2 + 20 * pending.length, 0) * COST_PER_MS

/** Whatever a machine sends, handling it takes no more than a quarter of the time. */
const WORK_FACTOR = 4

/**
 * The time until which reading has used up its allowance, after a chunk that was handled from `start` to `end`.
 * Whatever lies in the future has to be waited for. The limits keep a clock that is set from causing a long wait.
 */
export const spend = (spentUntil: number, cost: number, start: number, end: number): number =>
  Math.max(Math.min(spentUntil, end), end - BURST_MS) +
  Math.max(cost / COST_PER_MS, WORK_FACTOR * Math.min(end - start, SECOND))
