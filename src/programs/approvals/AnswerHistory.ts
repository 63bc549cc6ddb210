/** Puts an answer from outside a session in the history. The sender does so, since only it knows who answered. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/approvals/Answer.ts"
import type { Ruling } from "../../domain/approvals/AutoApproval.ts"
import * as Headline from "../../domain/approvals/Headline.ts"
import type { Outcome } from "../../domain/approvals/Outcome.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import type { Event } from "../../domain/sessions/History.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import type { Settings } from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as HistoryLog from "../sessions/HistoryLog.ts"

const record = Effect.fnUntraced(function* (request: Request, what: Pick<Event, "kind" | "summary">) {
  const beacon = yield* State.use((state) => state.load(Beacon.document.path(request.session), Beacon.Beacon))
  const session = beacon ?? { id: request.session, cwd: request.project, workingCopy: null }
  yield* HistoryLog.record(session, { ...what, request: request.id })
})

/** Records the answer if it was delivered. */
export const note =
  (request: Request, answer: Answer.Answer, who: "in the deck" | "by a script") =>
  ({ _tag }: Outcome): Effect.Effect<void, never, Settings | State> =>
    _tag === "Delivered" ? record(request, Headline.ofAnswer(request, answer, who)) : Effect.void

export const automatic = (request: Request, ruling: Ruling): Effect.Effect<void, never, Settings | State> => {
  const who = ruling._tag === "ByRule" ? `by the rule in line ${ruling.rule.line}` : "by YOLO"
  return record(request, { ...Headline.ofAnswer(request, Answer.allow, who), kind: "auto-approved" })
}
