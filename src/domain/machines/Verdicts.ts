/** What became of an answer, and what the rules made of a request, as one machine tells another. */
import * as Schema from "effect/Schema"
import type { ApprovalRules } from "../approvals/ApprovalRules.ts"
import * as AutoApproval from "../approvals/AutoApproval.ts"
import * as Outcome from "../approvals/Outcome.ts"
import * as Text from "../base/Text.ts"
import { Instant } from "../base/Time.ts"
import { Request } from "../sessions/Request.ts"
import * as ClockOffset from "./ClockOffset.ts"
import * as Problem from "./Problem.ts"

const MAX_LINES = 200

export const SentOutcome = Schema.TaggedUnion({
  Delivered: { channel: Request.fields.channel, isQueued: Schema.Boolean },
  AskAgain: { lines: Schema.Array(Schema.String).check(Schema.isMaxLength(MAX_LINES)), until: Instant },
  Changed: {},
  Gone: {},
  /** `text` is for a client that does not know this reason. */
  Refused: { why: Schema.String, text: Schema.String },
})
export type SentOutcome = typeof SentOutcome.Type

export const sendOutcome = (outcome: Outcome.Outcome): SentOutcome => {
  switch (outcome._tag) {
    case "Delivered":
    case "AskAgain":
    case "Changed":
    case "Gone":
      return outcome
    default:
      return { _tag: "Refused", why: outcome._tag === "Refused" ? outcome.why : "", text: Outcome.describe(outcome) }
  }
}

export const receiveOutcome = (sent: SentOutcome, offsetMs: number): Outcome.Outcome => {
  if (sent._tag === "AskAgain")
    return { ...sent, lines: sent.lines.map(Text.visible), until: ClockOffset.toHere(sent.until, offsetMs) }
  if (sent._tag !== "Refused") return sent
  return Outcome.isRefusal(sent.why) ? Outcome.refused(sent.why) : { _tag: "NotApplied", why: Problem.quote(sent.text) }
}

export const SentRuling = Schema.TaggedUnion({
  ByRule: { line: Schema.Int },
  ByYolo: {},
  Review: { why: Schema.String },
  Unmatched: {},
})
export type SentRuling = typeof SentRuling.Type

export const sendRuling = (ruling: AutoApproval.Ruling): SentRuling =>
  ruling._tag === "ByRule" ? { _tag: "ByRule", line: ruling.rule.line } : ruling

export const receiveRuling = (sent: SentRuling, rules: ApprovalRules): AutoApproval.Ruling => {
  if (sent._tag === "Review") return AutoApproval.review(Problem.quote(sent.why))
  if (sent._tag !== "ByRule") return sent
  const rule = rules._tag === "Broken" ? undefined : rules.rules.find(({ line }) => line === sent.line)
  return rule === undefined ? AutoApproval.review("its machine names an unknown rule") : { _tag: "ByRule", rule }
}

/** A client's rules, behind those of this machine's own rules that leave a request to a person. */
export const underOwnRules = (sent: ApprovalRules, own: ApprovalRules): ApprovalRules => {
  if (sent._tag === "Broken") return sent
  if (own._tag === "Broken") return own
  return { ...sent, rules: [...own.rules.filter(({ action }) => action !== "approve"), ...sent.rules] }
}
