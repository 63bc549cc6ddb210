/** A handoff in place that the owner has asked for. It needs no threshold and has no countdown. */
import * as Effect from "effect/Effect"
import { hostId } from "../../domain/claude/Identity.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as SteeringMessages from "../../domain/steering/SteeringMessages.ts"
import * as Bridge from "../../services/Bridge.ts"
import type { InSession } from "../../services/Core.ts"
import type { ModelCalls } from "../../services/ModelCalls.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Capture from "../handoff/Capture.ts"
import * as CaptureInCli from "../handoff/CaptureInCli.ts"
import * as HandoffSession from "../handoff/HandoffSession.ts"
import * as Verifier from "../handoff/Verifier.ts"
import { SessionError } from "../sessions/SessionError.ts"

const VERIFIER_GRACE = "10 seconds"

const turns = Effect.map(Session.read(HandoffDocuments.turns), (document) => document?.count)

export const run: Effect.Effect<void, never, InSession | Bridge.Bridge | ModelCalls> = Effect.gen(function* () {
  const [subject, covered] = [yield* HandoffSession.subject, yield* turns]
  yield* (yield* SessionUi).toast(yield* Settings.say(SteeringMessages.writingBrief))
  const saved = yield* Capture.write({ subject, kind: "automatic" })
  if (saved._tag === "Incomplete") return yield* new SessionError({ message: saved.shortfall })
  yield* Effect.timeoutOption(Verifier.verify(saved), VERIFIER_GRACE)

  const [{ id, isIdle }, draft] = [yield* Bridge.call("session", null), yield* Bridge.call("draft", null)]
  if (id !== hostId(subject.session) || !isIdle || draft !== "" || (yield* turns) !== covered)
    return yield* new SessionError({ message: yield* Settings.say(SteeringMessages.movedOn) })
  const refusal = yield* Bridge.call("clear", null)
  if (refusal !== null) return yield* new SessionError({ message: refusal })
  yield* Bridge.call("submit", Prompts.continueFrom(saved.path))
}).pipe(
  Effect.catch(({ message }) =>
    Effect.flatMap(Settings.say(SteeringMessages.noHandoff), (say) => HandoffSession.warn(say(message))),
  ),
  Effect.provide(CaptureInCli.layer),
)
