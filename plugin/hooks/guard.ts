import type { EngineInterface, On } from "claude-code"
import type { Call } from "../contract/Session.ts"
import { app } from "./app.ts"

// In English alone: this is said when the core, which knows the language, has failed.
const FAULT = "watchdeck's gate failed on this call, so it did not run. This is a fault and not the owner's no."
const INTERRUPTED = "The call was interrupted before it ran."

function finish($: EngineInterface, call: Call, isFailure: boolean, result?: unknown): void {
  app($).session.note({ _tag: "ToolEnded", call, isFailure, result })
}

/** Esc ends a question by aborting it, which the host would show as a fault of this hook. */
async function hold($: EngineInterface, call: Call, signal: AbortSignal): Promise<string | undefined> {
  try {
    return await app($).guard.hold(call, signal)
  } catch (error) {
    if (signal.aborted) return INTERRUPTED
    throw error
  }
}

export function guard(on: On): void {
  /** Calls at the host's dialog, by id. */
  const asked = new Map<unknown, Call>()

  on("tool.check", {}, async ($, e, next) => {
    const call = { id: e.tool_use_id ?? "", tool: e.tool, input: e.input, agent: e.agentId }
    const checked = await app($).guard.check(call)
    if (checked._tag === "Refused") return { decision: "deny", reason: checked.reason }
    const verdict = await next(e)
    if (verdict.decision !== "ask") return verdict
    // A third dialog would only teach people to press yes. One that a rule or a hook asked for stays.
    const isPlain = [verdict.rule, verdict.hook, verdict.setting, verdict.plugin].every((cause) => cause === undefined)
    if (e.tool_use_id !== undefined) asked.set(call.id, call)
    return checked.asksInFull && isPlain && e.tool_use_id !== undefined ? { decision: "allow" } : verdict
  }).catch(() => ({ decision: "deny", reason: FAULT }))

  on("tool.run", {}, async ($, e, next) => {
    const { tool, tool_use_id: id, agentId: agent, ...input } = e
    const call = { id, tool, input, agent }
    asked.delete(id)
    app($).session.note({ _tag: "ToolStarted", call })
    try {
      const refusal = await hold($, call, next.signal)
      const outcome = refusal === undefined ? await next(e) : { deny: refusal }
      finish($, call, outcome.deny !== undefined || outcome.isError === true, outcome.result)
      return outcome
    } catch (error) {
      finish($, call, true)
      throw error
    }
  }).catch((_$, e, next) => (next.called ? next(e) : { deny: FAULT }))

  // A result for a call that never ran is the only sign of a no in the host's dialog.
  on("session.append", { door: "tool-result", message: { content: { is_error: true } } }, ($, e, next) => {
    for (const { tool_use_id: id } of e.message.content) {
      const call = asked.get(id)
      if (asked.delete(id) && call !== undefined) app($).session.note({ _tag: "ToolRefused", call })
    }
    return next(e)
  })
}
