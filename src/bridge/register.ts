/** The bridge. It forwards Claude Code's events to the engine, draws what it is given, and decides nothing. */
import type { Register } from "claude-code"
import { api } from "./api.ts"
import { attachments } from "./attachments.ts"
import { connect } from "./engine.ts"
import { guard } from "./guard.ts"
import { captureHost, host } from "./host.ts"
import { session } from "./session.ts"
import { steering } from "./steering.ts"
import { ui } from "./ui.tsx"

// The host allows only one hook per event without a matcher, so all of them pass at least `{}`.
export const register: Register = (on) => {
  // The host refuses these calls until all plugins have been admitted, hence the timer. If it is still too early,
  // the first hook that needs them repeats them.
  captureHost(on, () => host.after(1, () => host.hookVariables().then(connect, () => {})))
  session(on)
  steering(on)
  api(on)
  guard(on)
  attachments(on)
  ui(on)
}
