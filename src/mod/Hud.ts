import type { HudApi } from "../../plugin/contract/Hud.ts"
import type { Runtime } from "./Runtime.ts"

export const make = (_runtime: Runtime): HudApi => ({})
