/** Hands a session's event to every feature. The mod and the classic hooks both come through here. */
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

/** What differs between the mod and the classic hooks. */
export interface Driver {
  /** Brings the context number up to date, before the features that read it. */
  readonly measure: Listener
  /** These hear an event last. */
  readonly listeners: ReadonlyArray<Listener>
}

/** Never fails: a feature that does breaks neither the session nor the others. */
export const observe = Effect.fnUntraced(function* (
  event: SessionEvent,
  { measure, listeners }: Driver,
): Effect.fn.Return<void, never, InSession> {
  const shared = [OwnBeacon.observe, Guard.observe, Deck.observe, measure, Hud.observe, Handoff.observe, Memory.observe]
  for (const listen of [...shared, ...listeners]) yield* Effect.exit(Effect.suspend(() => listen(event)))
  if (event._tag !== "Ended") return
  const session = yield* Session
  yield* session.forget
  yield* Sweep.session((yield* session.identity).id)
})
