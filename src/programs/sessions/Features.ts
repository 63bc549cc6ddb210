/** Hands a session's event to every feature. The engine and the classic hooks both come through here. */
import * as Effect from "effect/Effect"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import type { InSession } from "../../services/Core.ts"
import * as Log from "../../services/Log.ts"
import * as LostSessions from "./LostSessions.ts"

/** Handles a session event. It runs for every tool call, so it must be quick and start no process for one. */
export type Listener<R = InSession> = (event: SessionEvent) => Effect.Effect<void, unknown, R>

/** Listeners by name, in the order in which they are called. */
export type Features<R> = Readonly<Record<string, Listener<R>>>

/** A feature that fails is logged, and affects neither the session nor the other features. */
export const observe = Effect.fnUntraced(function* <R>(event: SessionEvent, listeners: Features<R>) {
  for (const [name, listen] of Object.entries(listeners))
    yield* Effect.suspend(() => listen(event)).pipe(Log.isolate(`The feature "${name}" failed on ${event._tag}.`))
  if (event._tag === "Ended") yield* LostSessions.afterEnd(event.reason)
})
