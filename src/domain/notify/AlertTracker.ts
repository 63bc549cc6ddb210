/** Watches one session for the moments that deserve an alert. */
import * as Beacon from "../sessions/Beacon.ts"
import type { Row } from "../sessions/SessionList.ts"
import type { Kind } from "./Alert.ts"

/** What is over within this time, such as a request that a rule approves, alerts nobody. */
export const GRACE_MS = 600

export interface AlertTracker {
  readonly status: Beacon.Status
  /** When the turn began, across the waits in it. */
  readonly busySince: number
  /** The last request seen in this wait. */
  readonly request: string | undefined
  readonly due: { readonly kind: Kind; readonly at: number } | undefined
}

/** What was so before the deck opened is no event. */
export const begin = ({ status, since, pending }: Row): AlertTracker => ({
  status,
  busySince: since,
  request: pending[0]?.id,
  due: undefined,
})

const isBusy = (status: Beacon.Status): boolean => status === "working" || Beacon.isWaiting({ status })

const occasion = (before: AlertTracker, row: Row, longTurnMs: number): Kind | undefined => {
  if (Beacon.isWaiting(row)) {
    // A status and its request lie in two files. Whichever is seen second is no second event.
    const isNew = !Beacon.isWaiting(before) || (before.request !== undefined && row.pending.length > 0)
    return isNew ? (row.status === "waiting-answer" ? "question" : "permission") : before.due?.kind
  }
  if (row.status === "error") return "failed"
  const isLong = row.status === "idle" && before.status === "working" && row.since - before.busySince >= longTurnMs
  return isLong ? "finished" : undefined
}

/** Gives `before` back when nothing happened. */
export const observe = (before: AlertTracker, row: Row, now: number, longTurnMs: number): AlertTracker => {
  const request = Beacon.isWaiting(row) ? (row.pending[0]?.id ?? before.request) : undefined
  if (row.status === before.status && request === before.request) return before
  const kind = occasion(before, row, longTurnMs)
  return {
    status: row.status,
    busySince: isBusy(before.status) ? before.busySince : row.since,
    request,
    due: kind && { kind, at: now + GRACE_MS },
  }
}
