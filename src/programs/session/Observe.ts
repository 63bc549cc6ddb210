/** Hands a session's event to every feature. The engine and the classic hooks both come through here. */
import * as Effect from "effect/Effect"
import type { SessionEvent } from "../../domain/session/Event.ts"
import type { InSession } from "../../services/Core.ts"
import { Session } from "../../services/Session.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Sweep from "../beacon/Sweep.ts"
import * as Deck from "../deck/Observe.ts"
import * as Guard from "../guard/Observe.ts"
import * as Handoff from "../handoff/Observe.ts"
import * as Hud from "../hud/Observe.ts"
import * as Memory from "../memory/Observe.ts"
import type { Listener } from "./Listener.ts"
import * as Log from "../../services/Log.ts"
import * as Leftover from "../install/Leftover.ts"

/** Listeners by name, in the order in which they hear an event. */
export type Features<R> = Readonly<Record<string, Listener<R>>>

/** The features that both drivers have. `measure` brings the context number up to date, and `last` are the driver's own. */
export const features = <R>(measure: Listener<R>, last: Features<R>): Features<R | InSession> => ({
  beacon: OwnBeacon.observe,
  guard: Guard.observe,
  approvals: Deck.observe,
  context: measure,
  "status line": Hud.observe,
  handoff: Handoff.observe,
  memory: Memory.observe,
  uninstall: Leftover.observe,
  ...last,
})

/** Never fails: a feature that does is logged, and breaks neither the session nor the others. */
export const observe = Effect.fnUntraced(function* <R>(event: SessionEvent, listeners: Features<R>) {
  for (const [name, listen] of Object.entries(listeners))
    yield* Effect.suspend(() => listen(event)).pipe(Log.isolate(`The feature "${name}" failed on ${event._tag}.`))
  if (event._tag !== "Ended") return
  const session = yield* Session
  yield* session.forget
  yield* Sweep.session((yield* session.identity).id)
})
