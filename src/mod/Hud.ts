import * as Effect from "effect/Effect"
import type { HudApi } from "../../plugin/contract/Hud.ts"
import * as Display from "../programs/hud/Display.ts"
import * as Meter from "../programs/hud/Meter.ts"
import * as Monitor from "../programs/hud/Monitor.ts"
import type { Runtime } from "./Runtime.ts"

export const make = ({ run, later, listeners }: Runtime): HudApi => {
  const display = Display.make()
  return {
    connect: (meter) => {
      listeners.push(({ _tag }) =>
        _tag === "Tick" || _tag === "TurnEnded" ? Effect.sync(() => later(display.refresh(meter))) : Effect.void,
      )
      later(display.refresh(meter))
      return run(Meter.Socket.useSync((socket) => void (socket.listener = Meter.listener(meter))))
    },
    beforePrompt: () => run(Monitor.tellModel),
    statusLine: (columns, theirs) => run(display.statusLine(columns, theirs)),
    band: (columns) => run(display.band(columns)),
  }
}
