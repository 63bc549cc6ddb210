/** Calls that a classic hook sent to the host's dialog. No hook hears the answer, so it is worked out afterwards. */
import * as Schema from "effect/Schema"
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Finding } from "../gate/Finding.ts"
import * as Profile from "../gate/Profile.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"
import * as Receipt from "./Receipt.ts"

export const HeldCalls = Schema.Struct({
  id: Schema.String,
  agent: Schema.NullOr(Schema.String),
  sha256: Schema.String,
  actions: Schema.Array(Schema.Struct({ class: Schema.Literals(Profile.CLASSES), kind: Schema.String })),
})
export type HeldCalls = typeof HeldCalls.Type

const Ledger = Schema.Struct({ calls: Schema.Array(HeldCalls) })
type Ledger = typeof Ledger.Type

export const document: SessionDocument.SessionDocument<Ledger> = SessionDocument.make("held", Ledger)

/** The calls that the engine is asking about. An engine that is killed leaves them for the next one. */
export const asking: SessionDocument.SessionDocument<Ledger> = SessionDocument.make("asking", Ledger)

export const add = (ledger: Ledger | undefined, held: HeldCalls): Ledger => ({
  calls: [...(ledger?.calls ?? []), held],
})

export const of = (call: Call, findings: ReadonlyArray<Finding>): HeldCalls => ({
  id: call.id,
  agent: call.agent ?? null,
  sha256: Receipt.hash(call.tool, ToolCall.subject(call)),
  actions: findings.map((finding) => ({ class: finding.class, kind: finding.kind })),
})

/** `if-over` means declined, unless the call may still be waiting or running. */
export type Fate = "confirmed" | "declined" | "if-over" | "open"

export const fate = (held: HeldCalls, event: SessionEvent): Fate => {
  const ownThread = (agent: string | undefined, then: Fate): Fate => (held.agent === (agent ?? null) ? then : "open")
  switch (event._tag) {
    case "ToolEnded":
      return event.call.id === held.id ? "confirmed" : "open"
    // Calls run side by side, and a prompt can be typed while a tool runs.
    case "ToolStarted":
      return ownThread(event.call.agent, "if-over")
    case "Prompted":
      return ownThread(undefined, "if-over")
    case "TurnEnded":
    case "Compacting":
      return ownThread(undefined, "declined")
    case "SubagentStopped":
      return ownThread(event.agent, "declined")
    case "Started":
      return event.source === "compact" ? "open" : "declined"
    case "Ended":
      return "declined"
    default:
      return "open"
  }
}

/** Whether the end of a transcript shows the call without its result. */
export const isInFlight = ({ id }: HeldCalls, transcriptTail: string): boolean =>
  transcriptTail.includes(`"id":"${id}"`) && !transcriptTail.includes(`"tool_use_id":"${id}"`)

/** Whether the call was still in the ledger, and the ledger without it. */
export const take = (ledger: Ledger | undefined, { id, sha256 }: HeldCalls): readonly [boolean, Ledger | undefined] => {
  const index = ledger?.calls.findIndex((held) => held.id === id && held.sha256 === sha256) ?? -1
  return ledger === undefined || index < 0 ? [false, ledger] : [true, { calls: ledger.calls.toSpliced(index, 1) }]
}
