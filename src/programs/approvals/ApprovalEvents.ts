/** Removes requests when the session's events show that their dialogs have closed. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as RequestEnd from "../../domain/approvals/RequestEnd.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as HostDialog from "../../domain/sessions/HostDialog.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as SessionDocument from "../../domain/sessions/SessionDocument.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import type { Listener } from "../sessions/Features.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"

/** The engine keeps this in memory, so a tool call reads the disk only after a dialog has opened. */
const dialogs = SessionDocument.make("dialogs", Schema.Struct({ mayBeOpen: Schema.Boolean }))

const remember = (mayBeOpen: boolean) =>
  Session.update(dialogs, (before) => (before?.mayBeOpen === mayBeOpen ? before : { mayBeOpen }))

const stored = Effect.fnUntraced(function* (session: string) {
  const state = yield* State
  const paths = yield* RequestFiles.paths(session)
  const requests = yield* Effect.forEach(paths, (path) => state.load(path, Request.Request))
  return requests.filter((request) => request !== undefined)
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag === "Waiting") return yield* remember(true)
  const beacon = yield* OwnBeacon.read
  if (beacon === undefined || (beacon.driver === "mod" && !(yield* Session.read(dialogs))?.mayBeOpen)) return
  const requests = yield* stored(beacon.id)
  // A hook stores its request a moment after its dialog opens, so none may be there yet while the session waits.
  if (requests.length === 0 && beacon.driver === "mod" && !Beacon.isWaiting(beacon)) yield* remember(false)
  if (requests.length === 0) return
  const host = yield* SessionFiles.read(beacon)
  const now = yield* Clock.currentTimeMillis
  const over = [
    ...RequestEnd.afterEvent(requests, event, beacon.driver),
    ...requests.filter((request) => HostDialog.isOver(request, host, now)),
  ]
  yield* Effect.forEach(over, RequestFiles.withdraw)
  if (beacon.driver === "classic" && requests.every((request) => over.includes(request))) yield* OwnBeacon.resume
})

/** Removes the requests that the previous engine was waiting on when it was killed. */
export const withdrawAbandoned: Effect.Effect<void, never, Session.Session | State> = Effect.gen(function* () {
  const beacon = yield* OwnBeacon.read
  if (beacon?.engine === undefined) return
  for (const request of yield* stored(beacon.id))
    if (request.waiter === beacon.engine.pid) yield* RequestFiles.withdraw(request)
})
