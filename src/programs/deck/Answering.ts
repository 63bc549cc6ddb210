/** Gets an answer to the one request that it names. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Outcome from "../../domain/deck/Outcome.ts"
import type { Request } from "../../domain/deck/Request.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Config from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import type { FileError } from "../../services/Files.ts"
import * as Courier from "./Courier.ts"
import * as Keys from "./Keys.ts"
import * as Pending from "./Pending.ts"
import * as Tracker from "./Tracker.ts"

const attempt = Effect.fnUntraced(function* (
  request: Request,
  answer: Answer.Answer,
): Effect.fn.Return<Outcome.Outcome, FileError, Core> {
  const misfit = Outcome.misfit(request, answer)
  if (misfit !== undefined) return Outcome.refused(misfit)
  const masked = answer._tag === "Deny" ? Answer.deny(Shield.mask(answer.reason, yield* Config.language)) : answer
  const isQueued = (yield* Pending.paths(request.session)).length > 1
  if (yield* Courier.send(request, masked)) return { _tag: "Delivered", channel: "hook", isQueued }
  const row = (yield* Tracker.snapshot).rows.find(({ id }) => id === request.session)
  const current = row?.pending.find(({ id, sha256 }) => id === request.id && sha256 === request.sha256)
  if (row === undefined || current === undefined) return { _tag: row?.pending.length ? "Changed" : "Gone" }
  return current.channel === "keys" ? yield* Keys.send(row, current, answer) : Outcome.refused("no-response")
})

/** It does not ask who answers: callers see to it that only a person says yes to watchdeck's own questions. */
export const deliver = (request: Request, answer: Answer.Answer): Effect.Effect<Outcome.Outcome, never, Core> =>
  Effect.catch(attempt(request, answer), ({ message }) => Effect.succeed({ _tag: "Failed", cause: message } as const))

export const byScript = (request: Request, answer: Answer.Answer): Effect.Effect<Outcome.Outcome, never, Core> =>
  request.hold !== null && answer._tag !== "Deny"
    ? Effect.succeed(Outcome.refused("needs-a-person"))
    : deliver(request, answer)
