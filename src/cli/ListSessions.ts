/** What `ls` prints, and the deck where it has no terminal. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as SessionsView from "../domain/approvals/SessionsView.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as Output from "./Output.ts"

export const print = Effect.fnUntraced(function* (form: "table" | "json" | "short") {
  const roster = yield* Sessions.snapshot
  if (form === "short") return yield* Output.print(SessionsView.short(roster))
  yield* form === "json"
    ? Output.printJson(SessionsView.json(roster))
    : Output.print(SessionsView.table(roster, yield* Clock.currentTimeMillis))
  if (roster.skipped > 0) yield* Output.warn(SessionsView.skipped(roster.skipped))
})
