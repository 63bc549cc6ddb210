/** Reports the session's life to the core, and tells the classic hooks which jobs the mod has taken. */
import type { EngineInterface, On } from "claude-code"
import { app } from "./app.ts"

const OUTCOMES = { answer: "answered", refusal: "answered", aborted: "interrupted", error: "failed" } as const

// A nested Claude Code inherits the variables, so they name the process that they are true for.
async function hostPid($: EngineInterface): Promise<string | undefined> {
  return (await $.process.hookEnv()).CLAUDE_PID
}

export function session(on: On): void {
  on("session.start", {}, async ($, e, next) => {
    await app($).session.begin(e.isInteractive)
    await $.env.set("WATCHDECK_MOD", await hostPid($))
    return next(e)
  })

  // Managed settings keep classic events from a mod. There this variable stays unset, and command hooks keep them.
  on("classic.SessionStart", {}, async ($, e, next) => {
    await app($).session.observe({ _tag: "Started", source: e.source })
    await $.env.set("WATCHDECK_MOD_CLASSIC", await hostPid($))
    const result = await next(e)
    return {
      ...result,
      additionalContext: [...(result.additionalContext ?? []), ...(await app($).session.takeContext())],
    }
  })

  on("prompt.submit", {}, async ($, e, next) => {
    if (e.command) return next(e)
    await app($).hud.beforePrompt()
    const context = await app($).session.takeContext()
    return next(context.length === 0 ? e : { ...e, context: [...(e.context ?? []), ...context] })
  })

  on("turn.start", {}, async ($, e, next) => {
    await app($).session.observe(
      e.agentId ? { _tag: "SubagentStarted", agent: e.agentId } : { _tag: "Prompted", text: e.text },
    )
    return next(e)
  })

  on("turn.complete", {}, ($, e, next) => {
    app($).session.note(
      e.agentId ? { _tag: "SubagentStopped", agent: e.agentId } : { _tag: "TurnEnded", outcome: OUTCOMES[e.reason] },
    )
    return next(e)
  })

  on("session.state", {}, ($, e, next) => {
    if (e.status !== "waiting") app($).session.note({ _tag: "Resumed", isBusy: e.status === "busy" })
    // A menu that the user opened needs no attention.
    else if (e.waitingFor !== "dialog open")
      app($).session.note({ _tag: "Waiting", on: e.waitingFor === "input needed" ? "answer" : "permission" })
    return next(e)
  })

  on("session.compact", {}, ($, e, next) => {
    if (!e.agentId && e.trigger !== "precompute") app($).session.note({ _tag: "Compacting" })
    return next(e)
  })

  on("session.end", {}, async ($, e, next) => {
    if (e.reason === "unload")
      await Promise.all([$.env.set("WATCHDECK_MOD", undefined), $.env.set("WATCHDECK_MOD_CLASSIC", undefined)])
    else await app($).session.observe({ _tag: "Ended", reason: e.reason })
    return next(e)
  })
}
