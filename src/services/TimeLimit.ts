import * as Context from "effect/Context"

/** Runs a pure computation, and gives nothing if it has not ended after that many milliseconds. */
export type TimeLimit = <A>(ms: number, compute: () => A) => { readonly value: A } | undefined

/** Only the engine sets a limit, because there one long computation holds up every other call of the session. */
export const TimeLimit: Context.Reference<TimeLimit> = Context.Reference("watchdeck/TimeLimit", {
  defaultValue: (): TimeLimit => (_ms, compute) => ({ value: compute() }),
})
