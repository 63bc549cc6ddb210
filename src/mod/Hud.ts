import type { HudApi } from "../../plugin/contract/Hud.ts"
import * as Meter from "../programs/hud/Meter.ts"
import * as Monitor from "../programs/hud/Monitor.ts"
import type { Runtime } from "./Runtime.ts"

export const make = ({ run }: Runtime): HudApi => ({
  connect: (meter) => run(Meter.Socket.useSync((socket) => void (socket.listener = Meter.listener(meter)))),
  beforePrompt: () => run(Monitor.tellModel),
})
