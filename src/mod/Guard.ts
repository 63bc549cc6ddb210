import type { GuardApi } from "../../plugin/contract/Guard.ts"
import type { Runtime } from "./Runtime.ts"

export const make = (_runtime: Runtime): GuardApi => ({})
