/** The calls that wait for the owner's answer. They are stored, so that a later process can write their receipts. */
import * as Schema from "effect/Schema"
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Finding } from "../gate/Finding.ts"
import * as Profile from "../gate/Profile.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"
import * as Receipt from "./Receipt.ts"

const HeldCall = Schema.Struct({
  id: Schema.String,
  agent: Schema.NullOr(Schema.String),
  sha256: Schema.String,
  actions: Schema.Array(Schema.Struct({ class: Schema.Literals(Profile.CLASSES), kind: Schema.String })),
  snapshot: Schema.optional(Schema.String),
})
export type HeldCall = typeof HeldCall.Type

const HeldCalls = Schema.Struct({ calls: Schema.Array(HeldCall) })
type HeldCalls = typeof HeldCalls.Type

/** The calls that a classic hook has sent to the host's dialog. */
export const inHostDialog: SessionDocument.SessionDocument<HeldCalls> = SessionDocument.make("held", HeldCalls)

/** The calls that the engine is asking about. An engine that is killed leaves them for the next one. */
export const inOwnDialog: SessionDocument.SessionDocument<HeldCalls> = SessionDocument.make("asking", HeldCalls)

export const add = (list: HeldCalls | undefined, held: HeldCall): HeldCalls => ({
  calls: [...(list?.calls ?? []), held],
})

export const of = (call: Call, findings: ReadonlyArray<Finding>, snapshot?: string): HeldCall => ({
  snapshot,
  id: call.id,
  agent: call.agent ?? null,
  sha256: Receipt.hash(call.tool, ToolCall.subject(call)),
  actions: findings.map((finding) => ({ class: finding.class, kind: finding.kind })),
})

type Answer = "confirmed" | "declined" | "declined-unless-running" | "unknown"

/** No hook is told the answer to the host's dialog, so it is inferred from the session's later events. */
export const inferAnswer = (held: HeldCall, event: SessionEvent): Answer => {
  const inThread = (agent: string | undefined, then: Answer) => (held.agent === (agent ?? null) ? then : "unknown")
  switch (event._tag) {
    case "ToolEnded":
      return event.call.id === held.id ? "confirmed" : "unknown"
    // Calls can run in parallel, and a prompt can be typed while a tool runs.
    case "ToolStarted":
      return inThread(event.call.agent, "declined-unless-running")
    case "Prompted":
      return inThread(undefined, "declined-unless-running")
    case "TurnEnded":
    case "Compacting":
      return inThread(undefined, "declined")
    case "SubagentStopped":
      return inThread(event.agent, "declined")
    case "Started":
      return event.source === "compact" ? "unknown" : "declined"
    case "Ended":
      return "declined"
    default:
      return "unknown"
  }
}

/** Whether the end of a transcript shows the call without its result. */
export const isInFlight = ({ id }: HeldCall, transcriptTail: string): boolean =>
  transcriptTail.includes(`"id":"${id}"`) && !transcriptTail.includes(`"tool_use_id":"${id}"`)

/** Removes the call from the list, and says whether it was still there. */
export const take = (
  list: HeldCalls | undefined,
  { id, sha256 }: HeldCall,
): readonly [boolean, HeldCalls | undefined] => {
  const index = list?.calls.findIndex((held) => held.id === id && held.sha256 === sha256) ?? -1
  return list === undefined || index < 0 ? [false, list] : [true, { calls: list.calls.toSpliced(index, 1) }]
}
