/** Messages for the user and the model, kept until a hook's reply can carry them. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { NoDialog, SessionUi } from "./SessionUi.ts"

type Channel = "owner" | "model"

export class Outbox extends Context.Service<
  Outbox,
  {
    readonly put: (to: Channel, text: string) => Effect.Effect<void>
    readonly take: (to: Channel) => Effect.Effect<ReadonlyArray<string>>
  }
>()("watchdeck/Outbox") {}

export const layer: Layer.Layer<Outbox> = Layer.sync(Outbox, () => {
  const held: Record<Channel, Array<string>> = { owner: [], model: [] }
  return {
    put: (to, text) => Effect.sync(() => void held[to].push(text)),
    take: (to) => Effect.sync(() => held[to].splice(0)),
  }
})

/** `SessionUi` for a command hook, whose only output is its reply. */
export const layerSurface = (isAttended: boolean): Layer.Layer<SessionUi | Outbox> =>
  Layer.effect(
    SessionUi,
    Outbox.useSync(({ put }) => ({
      isAttended: Effect.succeed(isAttended),
      ask: () => new NoDialog({ reason: "a command hook cannot open a dialog" }),
      toast: (text) => put("owner", text),
      tell: (text) => put("model", text),
      redraw: Effect.void,
    })),
  ).pipe(Layer.provideMerge(layer))
