/** What the engine shows in a session, and what the owner operates there. A `-p` run usually does without this module. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as AllSettings from "../features/AllSettings.ts"
import * as BandQuestion from "../programs/approvals/BandQuestion.ts"
import * as InPlaceHandoff from "../programs/handoff/InPlaceHandoff.ts"
import * as Display from "../programs/status-line/Display.ts"
import * as Controls from "./Controls.ts"

export const make = Effect.gen(function* () {
  const services = yield* Layer.build(Layer.mergeAll(Display.layer, InPlaceHandoff.layer, BandQuestion.layer))
  const display = Context.get(services, Display.Display)
  return {
    ...(yield* Effect.provide(Controls.make, services)),
    statusLine: display.statusLine,
    refresh: Effect.provide(display.refresh, AllSettings.layer),
    tickHandoff: Context.get(services, InPlaceHandoff.InPlaceHandoff).tick,
    askInBand: Context.get(services, BandQuestion.BandQuestion).ask,
  }
})

export type Screen = Effect.Success<typeof make>
