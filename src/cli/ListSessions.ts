/** What `ls` prints, and the deck where it has no terminal. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as SessionsView from "../domain/approvals/SessionsView.ts"
import * as SessionList from "../domain/sessions/SessionList.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as OtherMachines from "./OtherMachines.ts"
import * as Output from "./Output.ts"

export const print = Effect.fnUntraced(function* (form: "table" | "json" | "short", withLost = false) {
  const local = yield* withLost ? Sessions.snapshotWithLost : Sessions.snapshot
  // A status bar calls this every few seconds, so it starts no ssh.
  if (form === "short") return yield* Output.print(SessionsView.short(local))
  const all = yield* Effect.provide(OtherMachines.add(local), OtherMachines.layer)
  const list = withLost ? all : SessionList.withoutLost(all)
  yield* form === "json"
    ? Output.printJson(SessionsView.json(list))
    : Output.print(SessionsView.table(list, yield* Clock.currentTimeMillis))
  if (list.skipped > 0) yield* Output.warn(SessionsView.skipped(list.skipped))
})
