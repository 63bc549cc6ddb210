/** The engine as a driver of the automatic handoff: it clears the conversation, and no process ends. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import type { Row } from "../../bridge/protocol.d.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import { Bridge } from "../../services/Bridge.ts"
import type { InSession } from "../../services/Core.ts"
import * as Log from "../../services/Log.ts"
import type { ModelCalls } from "../../services/ModelCalls.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as AutoHandoffRunner from "./AutoHandoffRunner.ts"
import * as CaptureInCli from "./CaptureInCli.ts"

export const CANCEL_KEY = "cancel-handoff"

export class InPlaceHandoff extends Context.Service<
  InPlaceHandoff,
  {
    readonly tick: Effect.Effect<void, never, InSession | ModelCalls>
    /** The countdown with its button, while it runs. */
    readonly rows: Effect.Effect<ReadonlyArray<Row>>
    readonly cancel: Effect.Effect<void>
  }
>()("watchdeck/InPlace") {}

export const layer: Layer.Layer<InPlaceHandoff, never, Bridge | Settings.Settings | SessionUi> = Layer.effect(
  InPlaceHandoff,
  Effect.gen(function* () {
    const [{ call }, surface, scope] = [yield* Bridge, yield* SessionUi, yield* Effect.scope]
    const rows = yield* Ref.make<ReadonlyArray<Row>>([])
    const touchedAt = yield* Ref.make(0)
    const touch = Effect.flatMap(Clock.currentTimeMillis, (now) => Ref.set(touchedAt, now))

    const isBusy = Effect.gen(function* () {
      // A prompt that is half typed is meant for this conversation.
      if ((yield* call("draft", null)) !== "") yield* touch
      return !(yield* call("session", null)).isIdle
    }).pipe(Log.orElse("The handoff waits, because the session may be busy.", true))

    const tick = AutoHandoffRunner.make({
      gather: CaptureInCli.gather,
      fork: (work) => Effect.forkIn(work, scope),
      glance: Effect.all({ isBusy, touchedAt: Ref.get(touchedAt) }),
      countdown: Effect.fnUntraced(function* (text) {
        const buttons = [{ key: CANCEL_KEY, label: yield* Settings.say(HandoffMessages.cancel) }]
        const before = yield* Ref.getAndSet(rows, text === undefined ? [] : [{ text, bold: true, buttons }])
        // The band can be folded away, or taken by a question.
        if (before.length === 0 && text !== undefined) yield* surface.toast(text)
        yield* surface.redraw
      }),
      say: surface.toast,
      switchOver: Effect.fnUntraced(function* (prompt) {
        const refusal = yield* call("clear", null)
        yield* refusal === null ? call("submit", prompt) : Effect.fail({ message: refusal })
      }),
    })

    return { tick, rows: Ref.get(rows), cancel: touch }
  }),
)
