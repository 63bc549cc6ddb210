import type * as Effect from "effect/Effect"
import type { SessionEvent } from "../../domain/session/Event.ts"
import type { InSession } from "../../services/Core.ts"

/** A feature's answer to a session event. It runs for every tool call, so it must be quick and start no process there. */
export type Listener<R = InSession> = (event: SessionEvent) => Effect.Effect<void, unknown, R>
