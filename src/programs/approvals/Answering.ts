/** Delivers an answer to a request, through its hook or else by a key in its tmux pane. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/approvals/Answer.ts"
import * as Outcome from "../../domain/approvals/Outcome.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files, FileError } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import { PaneKeys } from "../../services/PaneKeys.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as Sessions from "../sessions/Sessions.ts"
import * as AnswerFiles from "./AnswerFiles.ts"

type Delivery = Effect.Effect<
  Outcome.Outcome,
  never,
  Environment | Files | Git | Processes | Settings.Settings | State | PaneKeys
>

const attempt = Effect.fnUntraced(function* (
  request: Request,
  answer: Answer.Answer,
): Effect.fn.Return<
  Outcome.Outcome,
  FileError,
  Environment | Files | Git | Processes | Settings.Settings | State | PaneKeys
> {
  const checked = Outcome.check(request, answer)
  if (checked._tag !== "Fits") return checked
  const language = yield* Settings.language
  const masked = Answer.mapTexts(answer, (text) => Shield.mask(text, language))
  const isQueued = (yield* RequestFiles.paths(request.session)).length > 1
  if (yield* AnswerFiles.send(request, masked)) return { _tag: "Delivered", channel: "hook", isQueued }
  const row = (yield* Sessions.snapshot).rows.find(({ id }) => id === request.session)
  const current = row?.pending.find(({ id, sha256 }) => id === request.id && sha256 === request.sha256)
  if (row === undefined || current === undefined) return { _tag: row?.pending.length ? "Changed" : "Gone" }
  if (current.channel === "hook") return Outcome.refused("no-response")
  if (Answer.isRich(answer)) return Outcome.refused("not-offered")
  return yield* (yield* PaneKeys).send(row, current, answer)
})

/** The caller must make sure that only a person says yes to watchdeck's own questions. */
export const deliver = (request: Request, answer: Answer.Answer): Delivery =>
  Effect.catch(attempt(request, answer), ({ message }) => Effect.succeed({ _tag: "Failed", cause: message } as const))

export const byScript = (request: Request, answer: Answer.Answer): Delivery =>
  request.hold !== null && answer._tag !== "Deny"
    ? Effect.succeed(Outcome.refused("needs-a-person"))
    : deliver(request, answer)
