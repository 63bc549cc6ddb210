/** Follows the turns of an interactive session, so that the engine can act on it for someone outside. */
import type { On } from "claude-code"
import { keepRunning } from "./engine.ts"
import { host } from "./host.ts"

export function steering(on: On): void {
  on("session.start", { isInteractive: true }, (_$, start, begin) => {
    keepRunning(true)
    on("turn.start", {}, async (_$, e, next) => {
      if (!e.agentId) await host.turns.started(e.turnId, e.text)
      return next(e)
    })
    on("session.end", {}, (_$, e, next) => {
      host.turns.left()
      keepRunning(e.reason === "clear" || e.reason === "resume")
      return next(e)
    })
    return begin(start)
  })
}
