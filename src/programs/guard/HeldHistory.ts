/** Puts the outcome of a held call in the history. Unlike its receipt, that entry names the call. */
import * as Effect from "effect/Effect"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as CallText from "../../domain/gate/mcp/CallText.ts"
import type { Outcome } from "../../domain/guard/Receipt.ts"
import * as Asked from "../../domain/sessions/Asked.ts"
import type { Kind } from "../../domain/sessions/History.ts"
import * as OneLine from "../../domain/sessions/OneLine.ts"
import * as Session from "../../services/Session.ts"
import type { Settings } from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as AskedFiles from "../sessions/AskedFiles.ts"
import * as HistoryLog from "../sessions/HistoryLog.ts"

type Unanswered = Exclude<Outcome, "confirmed" | "declined" | "auto-approved">

const WITHOUT_ANSWER: Readonly<Record<Unanswered, readonly [Kind, string]>> = {
  trusted: ["auto-approved", "Let through in a trusted repository"],
  "headless-ran": ["auto-approved", "Let through by outwardHeadless"],
  "headless-refused": ["denied", "Refused with nobody to ask"],
  expired: ["denied", "Not confirmed in time"],
  changed: ["denied", "Refused because its effect had changed"],
  error: ["denied", "Refused because the question failed"],
}

const headline = (call: Call): string => {
  const decoded = ToolCall.decode(call)
  return decoded._tag === "External" ? CallText.of(decoded, "en") : `${call.tool}: ${ToolCall.subject(call)}`
}

export const record = Effect.fnUntraced(function* (
  call: Call,
  outcome: Unanswered | "confirmed" | "declined",
): Effect.fn.Return<void, never, Session.Session | Settings | State> {
  const [state, { id }] = [yield* State, yield* Session.identity]
  const wasAsked = outcome !== "trusted" && !outcome.startsWith("headless")
  const asked = wasAsked ? yield* state.load(Asked.ownPath(id), Asked.schema()) : undefined
  // If the question is no longer stored, it was answered from outside, and the sender has recorded that.
  if (outcome === "confirmed" || outcome === "declined")
    return asked && (yield* AskedFiles.settle(asked, { _tag: outcome === "confirmed" ? "Approved" : "Denied" }))
  if (asked !== undefined) yield* AskedFiles.remove(asked.request)
  const [kind, what] = WITHOUT_ANSWER[outcome]
  yield* HistoryLog.recordOwn({ kind, summary: OneLine.start(`${what}: ${headline(call)}`) })
})
