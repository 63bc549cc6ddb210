import type { On } from "claude-code"
import { app } from "./app.ts"

export function hud(on: On): void {
  on("session.start", {}, async ($, e, next) => {
    await app($).hud.connect({
      usage: (withBreakdown) => $.session.usage(withBreakdown ? { breakdown: "summary" } : {}),
      model: () => $.session.model(),
    })
    return next(e)
  })

  on("prompt.submit", {}, async ($, e, next) => {
    if (e.command) return next(e)
    await app($).hud.beforePrompt()
    const context = await app($).session.takeContext()
    return next(context.length === 0 ? e : { ...e, context: [...(e.context ?? []), ...context] })
  })
}
