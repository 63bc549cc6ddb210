/** Gets an answer to the one request that it names. */
import * as Effect from "effect/Effect"
import type { Answer } from "../../domain/deck/Answer.ts"
import * as Outcome from "../../domain/deck/Outcome.ts"
import type * as Request from "../../domain/deck/Request.ts"
import type { Core } from "../../services/Core.ts"
import * as Mailbox from "./Mailbox.ts"
import * as Tracker from "./Tracker.ts"

/** It does not ask who answers: callers see to it that only a person says yes to watchdeck's own questions. */
export const deliver = Effect.fnUntraced(
  function* (request: Request.Request, answer: Answer) {
    const misfit = Outcome.misfit(request, answer)
    if (misfit !== undefined) return Outcome.refused(misfit)
    if (yield* Mailbox.send(request, answer)) return { _tag: "Delivered", channel: "hook" } as const
    const pending = (yield* Tracker.snapshot).rows.find(({ id }) => id === request.session)?.pending ?? []
    if (pending.some(({ id }) => id === request.id)) return Outcome.refused("no-response")
    return { _tag: pending.length > 0 ? "Changed" : "Gone" } as const
  },
  Effect.catch(({ message }) => Effect.succeed<Outcome.Outcome>({ _tag: "Failed", cause: message })),
)

export const byScript = (request: Request.Request, answer: Answer): Effect.Effect<Outcome.Outcome, never, Core> =>
  request.hold !== null && answer._tag !== "Deny"
    ? Effect.succeed(Outcome.refused("needs-a-person"))
    : deliver(request, answer)
