import type { Register } from "claude-code"
import { api } from "./api.ts"
import { questionBand } from "./ask.tsx"
import { carry } from "./carry.tsx"
import { deck } from "./deck.ts"
import { doctor } from "./doctor.ts"
import { guard } from "./guard.ts"
import { hud } from "./hud.tsx"
import { profile } from "./profile.tsx"
import { session } from "./session.ts"
import { shield } from "./shield.ts"

// Hooks run in this order. The host allows one hook per event without a matcher, so all of them pass at least `{}`.
export const register: Register = (on) => {
  api(on)
  session(on)
  guard(on)
  questionBand(on)
  shield(on)
  profile(on)
  deck(on)
  hud(on)
  carry(on)
  doctor(on)
}
