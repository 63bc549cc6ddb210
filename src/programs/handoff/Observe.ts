import * as Effect from "effect/Effect"
import type { Listener } from "../session/Listener.ts"

export const observe: Listener = () => Effect.void
