/** Follows one session's status, and decides when an alert is due. */
import * as Beacon from "../sessions/Beacon.ts"
import type { Row } from "../sessions/SessionList.ts"
import type { SessionKind } from "./SessionAlert.ts"

/** A wait that ends within this time, such as for a request that a rule approves, causes no alert. */
export const GRACE_MS = 600

export interface AlertTracker {
  readonly status: Row["status"]
  /** When the turn began. A wait within the turn does not reset it. */
  readonly busySince: number
  /** The last request seen in this wait. */
  readonly request: string | undefined
  /** The session has stopped working, and no reply has come. */
  readonly awaitsReply: boolean
  readonly due: { readonly kind: SessionKind; readonly at: number } | undefined
}

/** The status that a session already has when the deck opens causes no alert. */
export const begin = ({ status, since, pending }: Row): AlertTracker => ({
  status,
  busySince: since,
  request: pending[0]?.id,
  awaitsReply: false,
  due: undefined,
})

const isBusy = (status: Row["status"]): boolean => status === "working" || Beacon.isWaiting({ status })

const hasStopped = (before: AlertTracker, row: Row): boolean =>
  row.status === "idle" && (before.status === "working" || before.awaitsReply)

/** A session without a task is unguarded or runs an older watchdeck, and reports no replies. */
const lacksReply = ({ task, repliedAt }: Row): boolean => task !== undefined && repliedAt === undefined

/** A turn has finished only if it replied, since Claude Code is also idle after an interrupt and just before a failure. */
export const finishes = (before: AlertTracker, row: Row): boolean => hasStopped(before, row) && !lacksReply(row)

/** Until a new turn has reached the beacon, the failure of the turn before it can show again. */
export const fails = (before: AlertTracker, row: Row): boolean =>
  row.status === "error" && before.status !== "error" && row.since >= before.busySince

const kindOf = (before: AlertTracker, row: Row, longTurnMs: number): SessionKind | undefined => {
  if (Beacon.isWaiting(row)) {
    // A status and its request are in two files. The one that is read second must not alert again.
    const isNew = !Beacon.isWaiting(before) || (before.request !== undefined && row.pending.length > 0)
    if (!isNew) return before.due?.kind
    return row.status === "waiting-answer" ? "question" : "permission"
  }
  if (row.status === "lost") return "lost"
  if (fails(before, row)) return "failed"
  const isLong = finishes(before, row) && row.since - before.busySince >= longTurnMs
  return isLong ? "finished" : undefined
}

/** Returns `before` itself if nothing has changed. */
export const observe = (before: AlertTracker, row: Row, now: number, longTurnMs: number): AlertTracker => {
  const request = Beacon.isWaiting(row) ? (row.pending[0]?.id ?? before.request) : undefined
  const awaitsReply = hasStopped(before, row) && lacksReply(row)
  if (row.status === before.status && request === before.request && awaitsReply === before.awaitsReply) return before
  const kind = kindOf(before, row, longTurnMs)
  return {
    status: row.status,
    busySince: isBusy(before.status) ? before.busySince : row.since,
    request,
    awaitsReply,
    due: kind && { kind, at: now + GRACE_MS },
  }
}
