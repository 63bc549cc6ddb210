/** What a session does about a request besides waiting: it applies the rules, writes the history and has it announced. */
import * as Effect from "effect/Effect"
import * as ApprovalSettings from "../../domain/approvals/ApprovalSettings.ts"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as Headline from "../../domain/approvals/Headline.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import type { Core } from "../../services/Core.ts"
import * as Log from "../../services/Log.ts"
import { RequestListener } from "../../services/RequestListener.ts"
import type { Session } from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as AskedFiles from "../sessions/AskedFiles.ts"
import * as HistoryLog from "../sessions/HistoryLog.ts"
import * as RuleCheck from "./RuleCheck.ts"
import * as RulesStore from "./RulesStore.ts"

/**
 * Whether `rulesWithoutDeck` approves the request, in which case it has its receipt. This comes before the request is
 * stored, so no deck can approve it too.
 */
export const isApprovedByRule = <R>(
  describe: Effect.Effect<Request, never, R>,
): Effect.Effect<boolean, never, R | Core | Session> =>
  Effect.gen(function* () {
    if (!(yield* Settings.get(ApprovalSettings.rulesWithoutDeck))) return false
    const request = yield* describe
    const ruling = yield* RuleCheck.judge(request, yield* RulesStore.load, false)
    if (!AutoApproval.approves(ruling)) return false
    yield* HistoryLog.recordOwn({ kind: "request", summary: Headline.of(request), request: request.id })
    yield* RuleCheck.record(request, ruling)
    return true
  }).pipe(Log.orElse("The approve rules were not applied.", false))

/** Wraps the wait for a stored request. Any ending other than `Closed` and `Unanswered` is an answer from outside. */
export const during = Effect.fnUntraced(function* <Ending extends { readonly _tag: string }, E, R>(
  request: Request,
  waiting: Effect.Effect<Ending, E, R>,
): Effect.fn.Return<Ending, E, R | Session | Settings.Settings | State> {
  if (yield* HistoryLog.isOn) {
    const summary = Headline.of(request)
    yield* HistoryLog.recordOwn({ kind: "request", summary, request: request.id })
    yield* AskedFiles.add(request, summary)
  }
  const announce = (yield* RequestListener)(request).pipe(Log.isolate("A request was not announced."))
  const ending = yield* Effect.raceFirst(waiting, Effect.andThen(announce, Effect.never))
  if (ending._tag !== "Closed" && ending._tag !== "Unanswered") yield* AskedFiles.remove(request)
  return ending
})
