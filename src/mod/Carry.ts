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

const withModel = (host: CarryHost) => Effect.provideService(Model, ModModel.make(host))

export const make = ({ run, later, listeners }: Runtime): CarryApi => {
  const band: InPlace.Band = { countdown: undefined, touchedAt: 0 }
  const redraw = Surface.use((surface) => surface.redraw)
  let isConnected = false

  return {
    connect: (host) => {
      if (isConnected) return
      isConnected = true
      const tick = Pilot.make(InPlace.driver(host, band)).pipe(
        withModel(host),
        Semaphore.makeUnsafe(1).withPermitsIfAvailable(1),
      )
      // A tick can be heard inside a hook, and what it starts must outlive that hook.
      listeners.push(({ _tag }) => (_tag === "Tick" ? Effect.sync(() => later(tick)) : Effect.void))
    },
    handoff: (host, focus, signal) =>
      run(
        Manual.inSession(focus).pipe(
          withModel(host),
          Effect.tap(({ verify }) => Effect.sync(() => later(withModel(host)(verify)))),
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
