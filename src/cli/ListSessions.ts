/** What `ls` prints, and the deck where it has no terminal. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as SessionsView from "../domain/approvals/SessionsView.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as Output from "./Output.ts"

export const print = Effect.fnUntraced(function* (form: "table" | "json" | "short", withLost = false) {
  const list = yield* withLost ? Sessions.snapshotWithLost : Sessions.snapshot
  if (form === "short") return yield* Output.print(SessionsView.short(list))
  yield* form === "json"
    ? Output.printJson(SessionsView.json(list))
    : Output.print(SessionsView.table(list, yield* Clock.currentTimeMillis))
  if (list.skipped > 0) yield* Output.warn(SessionsView.skipped(list.skipped))
})
