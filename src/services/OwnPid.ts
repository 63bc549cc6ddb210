import * as Context from "effect/Context"

/** The id of this process. */
export const OwnPid: Context.Reference<number> = Context.Reference("watchdeck/OwnPid", {
  defaultValue: () => process.pid,
})
