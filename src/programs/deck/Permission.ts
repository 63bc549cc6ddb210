import * as Effect from "effect/Effect"
import type { Call } from "../../domain/session/Event.ts"
import type { InSession } from "../../services/Core.ts"

/** Runs while the host's dialog is open. Gives the hook's `decision`, or nothing to leave the dialog to the owner. */
export const decide = (_call: Omit<Call, "id">): Effect.Effect<object | undefined, never, InSession> => Effect.undefined
