import * as Context from "effect/Context"

/** The id of this process. The mod has none of its own. */
export const OwnPid: Context.Reference<number | null> = Context.Reference("watchdeck/OwnPid", {
  defaultValue: () => (typeof process === "undefined" ? null : process.pid),
})
