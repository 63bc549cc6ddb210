/** Reports the session's events to the engine, and keeps the classic hooks from doing the same work. */
import type { On } from "claude-code"
import { withNode } from "./child.ts"
import { connect, introduce, isRunning, note, tryRequest } from "./engine.ts"
import { type Argv, host } from "./host.ts"

const OUTCOMES = { answer: "answered", refusal: "answered", aborted: "interrupted", error: "failed" } as const

const isHeadless = async (): Promise<boolean> => (await host.hookVariables()).CLAUDE_CODE_SESSION_ATTENDED === "0"

let told: ReadonlyArray<string> = []

async function context(isPrompt: boolean): Promise<ReadonlyArray<string>> {
  return (told = (await tryRequest("context", { isPrompt })) ?? [])
}

/** Whether a text is just the engine's latest context, with the host's label. That needs no second masking. */
export const isOwnContext = (text: string): boolean =>
  /^[\w.]+ hook additional context: $/.test(text.replace(told.join("\n"), ""))

export function session(on: On): void {
  let owedContext: Promise<ReadonlyArray<string>> | undefined
  /** Who gave each prompt that has not started its turn yet, by its text. */
  const origins = new Map<string, string>()
  let failure: string | undefined
  let hasRemovedClassic = false

  // Claude Code 2.1.335 could load this mod but not start its engine. It rejects a mod that names this call in a hook.
  on("process.open", { cwd: "never" }, (_$, e, next) => next(e))

  on("plugin.register", { name: "watchdeck-classic" }, async (_$, e, next) => {
    connect()
    // While this hook waits, the host has nothing else to do and starts the engine at once.
    await Promise.all([host.findNode(), host.hookVariables()])
    const result = await next({ ...e, provides: { ...e.provides, hooks: [] } })
    // The host keeps hooks that it could not list, and all of them if this hook has run out of time.
    hasRemovedClassic = !e.unread.includes("hooks") && !next.signal.aborted
    return result
  })

  // Managed settings keep classic events from a mod. Command hooks then handle them.
  on("classic.SessionStart", {}, async (_$, e, next) => {
    const variables = await host.hookVariables()
    // A `-p` run goes on starting while the engine does, and gets the context with its prompt.
    const canWait = (await isHeadless()) && e.source !== "compact"
    note({ _tag: "Started", source: e.source }, true)
    if (canWait && e.source === "startup") {
      const [id, project, transcript] = [e.session_id, variables.CLAUDE_PROJECT_DIR ?? e.cwd, e.transcript_path]
      introduce({ variables, session: { id, cwd: e.cwd, project, transcript, isIdle: true, isAttended: false } })
    }
    if (canWait) owedContext = context(true)
    // If the classic hooks may still be there, the variable makes them exit at once.
    if (!hasRemovedClassic) await host.markLoaded()
    // The field tells our own command hook that it has nothing to do.
    const marked = { ...e, watchdeck_mod: true }
    const [result, ours] = await Promise.all([next(marked), canWait ? [] : context(false)])
    return { ...result, additionalContext: [...(result.additionalContext ?? []), ...ours] }
  })

  // A `-p` run skips this. It has no status line, and its next tool call or turn shows that a wait is over.
  on("session.start", { isInteractive: true }, (_$, e, next) => {
    note({ _tag: "Tick" })
    on("session.state", { status: ["busy", "idle"] }, (_$, state, proceed) => {
      note({ _tag: "Resumed", isBusy: state.status === "busy" })
      return proceed(state)
    })
    return next(e)
  })

  on("prompt.submit", {}, async (_$, e, next) => {
    await host.hookVariables()
    origins.set(e.text, e.origin.kind)
    if (e.turnId && !e.command) note({ _tag: "Queued", text: e.text, origin: e.origin.kind }, true)
    const ours = await (owedContext ?? (e.command ? [] : context(true)))
    owedContext = undefined
    return next(ours.length > 0 ? { ...e, context: [...(e.context ?? []), ...ours] } : e)
  })

  on("turn.start", {}, async (_$, e, next) => {
    const origin = origins.get(e.text)
    if (!e.agentId) origins.clear()
    note(
      e.agentId ? { _tag: "SubagentStarted", agent: e.agentId } : { _tag: "Prompted", text: e.text, origin },
      await isHeadless(),
    )
    return next(e)
  })

  // The end of a failed turn gives no reason. The host writes that as a reply of its own.
  on("session.append", { door: "response", origin: { model: "<synthetic>" } }, (_$, e, next) => {
    if (!e.agentId) failure = e.message.content.map(({ text }) => text).join("\n")
    return next(e)
  })

  on("turn.complete", {}, async ($, e, next) => {
    // A `-p` run exits after this event, so the rest of the chain runs while the cost is read.
    const result = next(e)
    const costUsd = (await isHeadless()) ? (await $.session.usage().catch(() => {}))?.cost?.usd : undefined
    const said = e.reason === "error" ? { failure } : { reply: e.answer }
    if (!e.agentId) failure = undefined
    const ended = { _tag: "TurnEnded", outcome: OUTCOMES[e.reason], ...said, costUsd } as const
    note(e.agentId ? { _tag: "SubagentStopped", agent: e.agentId } : ended)
    if (!e.agentId) host.turns.ended(ended)
    return result
  })

  // A menu that the user opened needs no attention.
  on("session.state", { status: "waiting" }, (_$, e, next) => {
    const what = e.waitingFor === "input needed" ? "answer" : "permission"
    if (e.waitingFor !== "dialog open") note({ _tag: "Waiting", on: what })
    return next(e)
  })

  on("session.compact", {}, (_$, e, next) => {
    if (!e.agentId && e.trigger !== "precompute") note({ _tag: "Compacting" })
    return next(e)
  })

  on("session.end", {}, async ($, e, next) => {
    if (e.reason === "unload")
      await Promise.all([$.env.set("WATCHDECK_MOD", undefined), $.env.set("WATCHDECK_MOD_CLASSIC", undefined)])
    // The host waits only 1.5 seconds for this hook. On a busy machine, that is too short to start Node.
    if (e.reason === "prompt_input_exit" || e.reason === "logout") await host.writeExitNote()
    const isSeen = isRunning() && (await tryRequest("observe", { _tag: "Ended", reason: e.reason })) === null
    // An exiting host has ended the engine already. In a `-p` run, the engine has taken that as the session's end.
    if (isSeen || (await isHeadless())) return next(e)
    const stdin = JSON.stringify({ hook_event_name: "SessionEnd", session_id: e.sessionId, cwd: "/", reason: e.reason })
    const init = { cwd: "/", env: await host.hookVariables(), stdin }
    const run = (node: Argv) => $.process.run([...node, `${host.root}/dist/main.cjs`, "hook", "SessionEnd"], init)
    await withNode(run).catch(() => {})
    return next(e)
  })
}
