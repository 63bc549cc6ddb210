/** What `ls` prints, and the deck where it has no terminal. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Listing from "../domain/deck/Listing.ts"
import * as Tracker from "../programs/deck/Tracker.ts"
import * as Output from "./Output.ts"

export const print = Effect.fnUntraced(function* (form: "table" | "json" | "short") {
  const roster = yield* Tracker.snapshot
  if (form === "short") return yield* Output.print(Listing.short(roster))
  yield* form === "json"
    ? Output.printJson(Listing.json(roster))
    : Output.print(Listing.table(roster, yield* Clock.currentTimeMillis))
  if (roster.skipped > 0) yield* Output.warn(Listing.skipped(roster.skipped))
})
