/** Which requests are approved without a person. The gate can still object afterwards. */
import * as Match from "effect/Match"
import type { Folders } from "../base/System.ts"
import * as Request from "../sessions/Request.ts"
import * as ApprovalRules from "./ApprovalRules.ts"
import type { Outcome } from "./Outcome.ts"

export type Ruling =
  | { readonly _tag: "ByRule"; readonly rule: ApprovalRules.Rule }
  | { readonly _tag: "ByYolo" }
  /** Left to a person, even in YOLO. */
  | { readonly _tag: "Review"; readonly why: string }
  | { readonly _tag: "Unmatched" }

export const review = (why: string): Ruling => ({ _tag: "Review", why })

export const undelivered = (outcome: Outcome): Ruling =>
  review(
    outcome._tag === "Refused" && (outcome.why === "no-pane" || outcome.why === "unsure-dialog")
      ? "it can be answered only in the session"
      : "the session did not accept the answer",
  )

export const approves = ({ _tag }: Ruling): boolean => _tag === "ByRule" || _tag === "ByYolo"

export const rule = (
  request: Request.Request,
  rules: ApprovalRules.ApprovalRules,
  isYolo: boolean,
  folders: Folders,
): Ruling => {
  if (request.hold !== null) return review("watchdeck's own question")
  if (Request.kind(request) !== "permission") return review(`a ${Request.kind(request)}`)
  // Rules and the gate cannot judge input that is masked or missing.
  if (request.fidelity !== "exact") return review(request.fidelity === "omitted" ? "too large" : "holds a secret")
  if (rules._tag === "Broken") return review(`rules.yaml is broken in line ${rules.problem.line}`)
  const match = ApprovalRules.firstMatch(rules.rules, request, folders)
  if (match === undefined) return { _tag: isYolo ? "ByYolo" : "Unmatched" }
  const { action, line } = match
  return action === "approve" ? { _tag: "ByRule", rule: match } : review(`the ${action} rule in line ${line}`)
}

export const describe = (ruling: Ruling): string =>
  Match.valueTags(ruling, {
    ByRule: ({ rule }) => `approved by the rule in line ${rule.line}`,
    ByYolo: () => "approved by YOLO",
    Review: ({ why }) => `left to you: ${why}`,
    Unmatched: () => "no rule matches",
  })
