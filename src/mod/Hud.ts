import type { HudApi, Meter } from "../../plugin/contract/Hud.ts"
import * as Display from "../programs/hud/Display.ts"
import * as Monitor from "../programs/hud/Monitor.ts"
import type { Runtime } from "./Runtime.ts"

export const make = ({ run, after }: Runtime, meter: Meter): HudApi => {
  const display = Display.make()
  after(["Tick", "TurnEnded"], display.refresh(meter))
  return {
    beforePrompt: () => run(Monitor.tellModel),
    statusLine: (columns, theirs) => run(display.statusLine(columns, theirs)),
    band: (columns) => run(display.band(columns)),
  }
}
