/** Takes requests off the deck when the session's events show that their dialogs have closed. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Dialog from "../../domain/deck/Dialog.ts"
import * as Request from "../../domain/deck/Request.ts"
import * as Withdrawal from "../../domain/deck/Withdrawal.ts"
import * as Document from "../../domain/session/Document.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import * as Own from "../beacon/Own.ts"
import type { Listener } from "../session/Listener.ts"
import * as Host from "./Host.ts"
import * as Pending from "./Pending.ts"

/** The engine keeps this in memory, which spares a tool call a look at the disk unless a dialog has opened. */
const dialogs = Document.make("dialogs", Schema.Struct({ mayBeOpen: Schema.Boolean }))

const remember = (mayBeOpen: boolean) =>
  Session.update(dialogs, (before) => (before?.mayBeOpen === mayBeOpen ? before : { mayBeOpen }))

const stored = Effect.fnUntraced(function* (session: string) {
  const state = yield* State
  const requests = yield* Effect.forEach(yield* Pending.paths(session), (path) => state.load(path, Request.Request))
  return requests.filter((request) => request !== undefined)
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  const session = yield* Session.Session
  if (event._tag === "Waiting") return yield* remember(true)
  const beacon = yield* Own.read
  if (beacon === undefined || (beacon.driver === "mod" && !(yield* session.read(dialogs))?.mayBeOpen)) return
  const requests = yield* stored(beacon.id)
  // A hook stores its request a moment after its dialog opens, so none may be there yet while the session waits.
  if (requests.length === 0 && beacon.driver === "mod" && !Beacon.isWaiting(beacon)) yield* remember(false)
  if (requests.length === 0) return
  const host = yield* Host.read(beacon.pid)
  const now = yield* Clock.currentTimeMillis
  const over = [
    ...Withdrawal.after(requests, event, beacon.driver),
    ...requests.filter((request) => Dialog.isOver(request, host, now)),
  ]
  yield* Effect.forEach(over, Pending.withdraw)
  if (beacon.driver === "classic" && requests.every((request) => over.includes(request))) yield* Own.resume
})

/** Removes the requests that the engine before this one was waiting on when it was killed. */
export const withdrawAbandoned: Effect.Effect<void, never, Session.Session | State> = Effect.gen(function* () {
  const beacon = yield* Own.read
  if (beacon?.engine === undefined) return
  for (const request of yield* stored(beacon.id))
    if (request.waiter === beacon.engine.pid) yield* Pending.withdraw(request)
})
