import type { Register } from "claude-code"
import { carry } from "./carry.tsx"
import { deck } from "./deck.tsx"
import { doctor } from "./doctor.ts"
import { guard } from "./guard.tsx"
import { hud } from "./hud.tsx"
import { session } from "./session.ts"

// Hooks run in this order. The host allows one hook per event without a matcher, so all of them pass at least `{}`.
export const register: Register = (on) => {
  session(on)
  guard(on)
  deck(on)
  hud(on)
  carry(on)
  doctor(on)
}
