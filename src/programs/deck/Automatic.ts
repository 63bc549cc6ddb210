/** Approves what a rule or YOLO covers, if the gate has no objection. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Policy from "../../domain/deck/Policy.ts"
import type { Request } from "../../domain/deck/Request.ts"
import type { Rules } from "../../domain/deck/Rules.ts"
import * as ToolInput from "../../domain/guard/ToolInput.ts"
import * as Receipt from "../../domain/receipt/Receipt.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"
import * as Judge from "../gate/Judge.ts"
import * as Receipts from "../receipt/Receipts.ts"
import * as Answering from "./Answering.ts"

export const answer: (request: Request, rules: Rules, isYolo: boolean) => Effect.Effect<Policy.Ruling, never, Core> =
  Effect.fnUntraced(
    function* (request: Request, rules: Rules, isYolo: boolean) {
      const ruling = Policy.rule(request, rules, isYolo, (yield* Environment).folders)
      if (!Policy.approves(ruling)) return ruling
      const [finding] = yield* Judge.findings(request)
      if (finding !== undefined) return Policy.review(`the gate objects (${finding.rule})`)
      // Where no receipt could be written, nothing is approved.
      yield* State.use((state) => state.append(Receipt.FILE, ""))
      const receipt = Receipts.append({
        session: request.session,
        kind: ruling._tag === "ByRule" ? "rule" : "yolo",
        outcome: "auto-approved",
        tool: request.tool,
        subject: ToolInput.subject(request),
      })
      const outcome = yield* Answering.deliver(request, Answer.allow).pipe(
        Effect.tap(({ _tag }) => (_tag === "Delivered" ? receipt : Effect.void)),
        Effect.uninterruptible,
      )
      return outcome._tag === "Delivered" ? ruling : Policy.undelivered(outcome)
    },
    Effect.catch(({ message }) => Effect.succeed(Policy.review(message))),
  )
