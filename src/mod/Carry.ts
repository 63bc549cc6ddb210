import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { CarryApi, CarryHost } from "../../plugin/contract/Carry.ts"
import * as Bypass from "../programs/handoff/Bypass.ts"
import * as InPlace from "../programs/handoff/InPlace.ts"
import * as Manual from "../programs/handoff/Manual.ts"
import * as Pilot from "../programs/handoff/Pilot.ts"
import * as ModModel from "../services/mod/Model.ts"
import { Model } from "../services/Model.ts"
import { Surface } from "../services/Surface.ts"
import type { Runtime } from "./Runtime.ts"

export const make = ({ run, later, after }: Runtime, host: CarryHost): CarryApi => {
  const band: InPlace.Band = { countdown: undefined, touchedAt: 0 }
  const redraw = Surface.use((surface) => surface.redraw)
  const withModel = Effect.provideService(Model, ModModel.make(host))

  after(
    ["Tick"],
    Pilot.make(InPlace.driver(host, band)).pipe(withModel, Semaphore.makeUnsafe(1).withPermitsIfAvailable(1)),
  )

  return {
    handoff: (focus, signal) =>
      run(
        Manual.inSession(focus).pipe(
          withModel,
          Effect.tap(({ verify }) => Effect.sync(() => later(withModel(verify)))),
          Effect.map(({ text }) => text),
          Effect.tap(redraw),
        ),
        signal,
      ).catch(() => run(Manual.interrupted)),
    bypass: (args) => run(Effect.tap(Bypass.run(args.trim()), redraw)),
    countdown: () => band.countdown,
    cancel: () => run(InPlace.touch(band)),
  }
}
