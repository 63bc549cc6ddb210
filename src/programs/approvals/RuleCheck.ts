/** The checks before an automatic approval and the records after it. A deck and a session without one share them. */
import * as Effect from "effect/Effect"
import type { ApprovalRules } from "../../domain/approvals/ApprovalRules.ts"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Receipt from "../../domain/guard/Receipt.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import type { FileError } from "../../services/Files.ts"
import type { Settings } from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Gate from "../gate/Gate.ts"
import * as Receipts from "../guard/Receipts.ts"
import * as AnswerHistory from "./AnswerHistory.ts"
import * as LinkedPath from "./LinkedPath.ts"

/** Approves what a rule or YOLO covers, unless the gate has a finding. */
export const judge = Effect.fnUntraced(function* (
  request: Request,
  rules: ApprovalRules,
  isYolo: boolean,
): Effect.fn.Return<AutoApproval.Ruling, FileError, Core> {
  const ruling = AutoApproval.rule(request, rules, isYolo, (yield* Environment).folders)
  if (!AutoApproval.approves(ruling)) return ruling
  const objection = yield* LinkedPath.objection(request, rules)
  if (objection !== undefined) return objection
  // A server may act elsewhere than where the gate has measured, so a waiver does not count for its calls.
  const isExternal = ToolCall.decode(request)._tag === "External"
  const [finding] = yield* isExternal ? Gate.findings(request) : Gate.objections(request)
  if (finding !== undefined) return AutoApproval.review(`the gate objects (${finding.rule})`)
  // Nothing is approved if its receipt could not be written.
  yield* State.use((state) => state.append(Receipt.FILE, ""))
  return ruling
})

export const record = (
  request: Request,
  ruling: AutoApproval.Ruling,
): Effect.Effect<void, FileError, Settings | State> =>
  Effect.andThen(
    Receipts.append({
      session: request.session,
      kind: ruling._tag === "ByRule" ? "rule" : "yolo",
      outcome: "auto-approved",
      tool: request.tool,
      subject: ToolCall.subject(request),
    }),
    AnswerHistory.automatic(request, ruling),
  )
