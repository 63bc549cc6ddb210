/** The automatic handoff with the mod: it clears the conversation, and no process ends. */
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
>()("watchdeck/InPlaceHandoff") {}

export const layer: Layer.Layer<InPlaceHandoff, never, Bridge | SessionUi> = Layer.unwrap(
  Effect.gen(function* () {
    const [{ call }, ui] = [yield* Bridge, yield* SessionUi]
    const rows = yield* Ref.make<ReadonlyArray<Row>>([])
    const touchedAt = yield* Ref.make(0)
    const touch = Effect.flatMap(Clock.currentTimeMillis, (now) => Ref.set(touchedAt, now))

    const isBusy = Effect.gen(function* () {
      // A prompt that is half typed is meant for this conversation.
      if ((yield* call("draft", null)) !== "") yield* touch
      return !(yield* call("session", null)).isIdle
    }).pipe(Log.orElse("The handoff waits, because the session may be busy.", true))

    const driver = Layer.succeed(AutoHandoffRunner.HandoffDriver, {
      activity: Effect.all({ isBusy, touchedAt: Ref.get(touchedAt) }),
      countdown: Effect.fnUntraced(function* (text) {
        const buttons = [{ key: CANCEL_KEY, label: yield* Settings.say(HandoffMessages.cancel) }]
        const before = yield* Ref.getAndSet(rows, text === undefined ? [] : [{ text, bold: true, buttons }])
        // The band may be collapsed or show a question, so the first line is also a toast.
        if (before.length === 0 && text !== undefined) yield* ui.toast(text)
        yield* ui.redraw
      }),
      say: ui.toast,
      switchOver: Effect.fnUntraced(function* (prompt) {
        const refusal = yield* call("clear", null)
        yield* refusal === null ? call("submit", prompt) : Effect.fail({ message: refusal })
      }),
    })

    const service = AutoHandoffRunner.AutoHandoffRunner.useSync(({ tick }) => ({
      tick,
      rows: Ref.get(rows),
      cancel: touch,
    }))
    const runner = Layer.provide(AutoHandoffRunner.layer, [driver, CaptureInCli.layer])
    return Layer.provide(Layer.effect(InPlaceHandoff, service), runner)
  }),
)
