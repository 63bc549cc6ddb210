/** Follows the work that a prompt began to its real end, which a background subagent can put off. */
import * as Schema from "effect/Schema"
import type { SessionEvent } from "../claude/Protocol.ts"
import type { Status } from "./Beacon.ts"
import * as SessionDocument from "./SessionDocument.ts"

const Turn = Schema.Struct({
  startedAt: Schema.Number,
  /** The model has replied, but the session still works. */
  hasReplied: Schema.Boolean,
  endedAt: Schema.NullOr(Schema.Number),
})
export type Turn = typeof Turn.Type

/** A session that has this document announces its own events. */
export const document: SessionDocument.SessionDocument<Turn> = SessionDocument.make("turn", Turn)

/** Whether the host wrote this prompt, to bring the result of background work or to go on. */
const isContinuation = (prompt: string): boolean => prompt === "" || prompt.startsWith("<task-notification>")

export const isChangedBy = (event: SessionEvent): boolean =>
  event._tag === "Started"
    ? event.source === "resume"
    : ["Prompted", "TurnEnded", "SubagentStopped", "Tick"].includes(event._tag)

/** Whether the work that seemed to end at that time has gone on. It may have come to a later end already. */
export const wentOnAfter = ({ startedAt, endedAt }: Turn, time: number): boolean =>
  startedAt <= time && (endedAt === null || endedAt > time)

export interface End {
  readonly outcome: "finished" | "failed"
  readonly afterMs: number
}

/** `status` is the one after the event. A prompt within `graceMs` of an end was queued, and continues the same work. */
export const step = (
  turn: Turn | undefined,
  event: SessionEvent,
  status: Status,
  now: number,
  graceMs: number,
): readonly [End | undefined, Turn | undefined] => {
  if (event._tag === "Prompted") {
    const goesOn = turn?.endedAt === null ? isContinuation(event.text) : now - (turn?.endedAt ?? -Infinity) < graceMs
    return [undefined, { startedAt: turn && goesOn ? turn.startedAt : now, hasReplied: false, endedAt: null }]
  }
  if (turn === undefined || turn.endedAt !== null) return [undefined, turn]
  const [afterMs, ended] = [now - turn.startedAt, { ...turn, endedAt: now }]
  // A session that was killed in a turn has that turn's document when it is resumed.
  if (event._tag === "Started") return [undefined, { ...turn, endedAt: 0 }]
  if (event._tag === "TurnEnded" && event.outcome === "interrupted") return [undefined, ended]
  if (event._tag === "TurnEnded" && event.outcome === "failed") return [{ outcome: "failed", afterMs }, ended]
  if (event._tag !== "TurnEnded" && !turn.hasReplied) return [undefined, turn]
  if (status === "idle") return [{ outcome: "finished", afterMs }, ended]
  return [undefined, turn.hasReplied ? turn : { ...turn, hasReplied: true }]
}
