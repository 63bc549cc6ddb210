/** Reports the session's life to the engine, and keeps the classic hooks from doing the same work. */
import type { On } from "claude-code"
import { isRunning, note, tryRequest } from "./engine.ts"
import { host } from "./host.ts"

const OUTCOMES = { answer: "answered", refusal: "answered", aborted: "interrupted", error: "failed" } as const

export function session(on: On): void {
  on("plugin.register", { name: "watchdeck-classic" }, async (_$, e, next) => {
    await host.announce()
    return next({ ...e, provides: { ...e.provides, hooks: [] } })
  })

  // Managed settings keep classic events from a mod. The variable then stays unset, and command hooks handle them.
  on("classic.SessionStart", {}, async ($, e, next) => {
    note({ _tag: "Started", source: e.source }, true)
    const ours = tryRequest("context", { isPrompt: false })
    await $.env.set("WATCHDECK_MOD_CLASSIC", (await $.process.hookEnv()).CLAUDE_PID)
    const result = await next(e)
    return { ...result, additionalContext: [...(result.additionalContext ?? []), ...((await ours) ?? [])] }
  })

  on("session.start", {}, async ($, e, next) => {
    // Only a status line needs the first tick at once.
    if (e.isInteractive) note({ _tag: "Tick" }, true)
    const description = (await tryRequest("labels", null))?.command ?? "watchdeck's profile"
    await $.command.register({ name: "profile", description, argumentHint: "[relaxed|balanced|strict]" })
    return next(e)
  })

  on("prompt.submit", {}, async (_$, e, next) => {
    const ours = e.command ? undefined : await tryRequest("context", { isPrompt: true })
    return next(ours?.length ? { ...e, context: [...(e.context ?? []), ...ours] } : e)
  })

  on("turn.start", {}, (_$, e, next) => {
    note(e.agentId ? { _tag: "SubagentStarted", agent: e.agentId } : { _tag: "Prompted", text: e.text })
    return next(e)
  })

  on("turn.complete", {}, (_$, e, next) => {
    note(e.agentId ? { _tag: "SubagentStopped", agent: e.agentId } : { _tag: "TurnEnded", outcome: OUTCOMES[e.reason] })
    return next(e)
  })

  on("session.state", {}, (_$, e, next) => {
    if (e.status !== "waiting") note({ _tag: "Resumed", isBusy: e.status === "busy" })
    // A menu that the user opened needs no attention.
    else if (e.waitingFor !== "dialog open")
      note({ _tag: "Waiting", on: e.waitingFor === "input needed" ? "answer" : "permission" })
    return next(e)
  })

  on("session.compact", {}, (_$, e, next) => {
    if (!e.agentId && e.trigger !== "precompute") note({ _tag: "Compacting" })
    return next(e)
  })

  on("session.end", {}, async ($, e, next) => {
    if (e.reason === "unload")
      await Promise.all([$.env.set("WATCHDECK_MOD", undefined), $.env.set("WATCHDECK_MOD_CLASSIC", undefined)])
    if (isRunning() && (await tryRequest("observe", { _tag: "Ended", reason: e.reason })) === null) return next(e)
    // An exiting host has ended the engine already. In a `-p` run, the engine has taken that as the session's end.
    const env = await $.process.hookEnv()
    if (env.CLAUDE_CODE_SESSION_ATTENDED === "0") return next(e)
    const stdin = JSON.stringify({ hook_event_name: "SessionEnd", session_id: e.sessionId, cwd: "/", reason: e.reason })
    const run = (node: string) =>
      $.process.run([node, `${host.root}/dist/main.cjs`, "hook", "SessionEnd"], { cwd: "/", env, stdin })
    await host.withNode(run).catch(() => {})
    return next(e)
  })
}
