import type { CarryApi } from "../../plugin/contract/Carry.ts"
import type { Runtime } from "./Runtime.ts"

export const make = (_runtime: Runtime): CarryApi => ({})
