/**
 * Which sessions count as lost, and for how long. The record of a lost session is its last beacon, in another folder
 * and with `since` set to the time of the loss.
 */
import * as Schema from "effect/Schema"
import * as Time from "../base/Time.ts"
import type { Beacon } from "./Beacon.ts"
import * as SessionDocument from "./SessionDocument.ts"

export const FOLDER = "lost"
export const KEPT_MS = 7 * Time.DAY
/** Claude Code still adds to the transcript while it shuts down. */
const SHUTDOWN_MS = Time.MINUTE

export const path = (session: string): string => `${FOLDER}/${session}.json`

/** Names a process that ends on purpose: the owner has exited it, or watchdeck is about to send it a signal. */
export const intendedEnd = (): SessionDocument.SessionDocument<{ readonly pid: number | null }> =>
  SessionDocument.make("intended-end", Schema.Struct({ pid: Schema.NullOr(Schema.Int) }))

type Process = Pick<Beacon, "pid" | "processStart">

export const isSameProcess = (one: Process, other: Process): boolean =>
  one.pid === other.pid && one.processStart === other.processStart

/** Whether the session was ever asked anything. */
export const wasUsed = ({ task, toolCount, status }: Beacon): boolean =>
  task !== undefined || toolCount > 0 || status !== "idle"

/** For a session whose process is gone. A `-p` run that is between turns has finished its work. */
export const isLostByDeath = ({ attended, status }: Beacon): boolean =>
  attended || (status !== "idle" && status !== "error")

/** Claude Code gives this reason after a signal, and also at the ordinary end of a `-p` run or a background session. */
export const mayBeSignal = (reason: string): boolean => reason === "other"

export const hasExpired = (record: Beacon, now: number): boolean => now - record.since > KEPT_MS

/** Whether the conversation went on after the loss, in a process that watchdeck did not see. */
export const wasContinued = (record: Beacon, transcriptChangedAt: number): boolean =>
  transcriptChangedAt > record.since + SHUTDOWN_MS
