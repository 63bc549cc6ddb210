/** Tool calls and their results. If the engine fails, a call is refused and a result is withheld. */
import type {
  ApiContentBlock,
  EngineInterface,
  Next,
  On,
  PermissionRequestDecision,
  SessionAppendInput as Row,
} from "claude-code"
import { causeOf, note, request, requestTwice, tryRequest, whenSent } from "./engine.ts"
import { host } from "./host.ts"
import type { Call, Decision } from "./protocol.d.ts"

/** Calls that the engine has cleared to run unchanged until a certain time, by id. */
const cleared = new Map<string, { readonly call: Call; readonly until: number }>()
/** Calls at the host's dialog, by id. */
const asked = new Map<unknown, Call>()
/** Calls that were refused because of a fault, by id. Their result is our own text, which needs no masking. */
const faulted = new Set<unknown>()
/** The latest result's text. The engine scans it while the host builds its row, which then usually needs no request. */
let scan: { readonly text: string; readonly isClean: Promise<boolean | undefined> } | undefined

// These texts are in English only, because it is the engine that knows the language.
function fault(id: string | undefined, cause: string | undefined): string {
  faulted.add(id)
  return `watchdeck could not check this call, so it did not run: ${cause ?? "it took too long."} This is a fault; the user did not refuse the call.`
}

export const withheld = (cause = "it took too long."): string =>
  `[watchdeck could not check this output for secrets, and withheld it: ${cause}]`

function withhold(block: ApiContentBlock, cause?: string): ApiContentBlock {
  const text = withheld(cause)
  if (block.type !== "tool_result") return { type: "text", text }
  return faulted.delete(block.tool_use_id) ? block : { ...block, content: text }
}

/** The two events give a call's fields in different orders. */
const spell = ({ tool, input }: Call): string =>
  JSON.stringify([tool, Object.entries(input ?? {}).sort(([one], [other]) => (one < other ? -1 : 1))])

async function hold($: EngineInterface, call: Call, signal: AbortSignal): Promise<Decision> {
  const earlier = cleared.get(call.id)
  cleared.delete(call.id)
  if (earlier !== undefined && Date.now() < earlier.until && spell(earlier.call) === spell(call)) return { _tag: "Run" }
  return request("hold", { call, cwd: await $.session.cwd() }, signal).catch((error) => ({
    _tag: "Refuse",
    reason: signal.aborted ? "The call was interrupted before it ran." : fault(call.id, causeOf(error)),
  }))
}

async function mask(_$: EngineInterface, e: Row, next: Next<"session.append">) {
  const blocks = e.message.content
  for (const { tool_use_id: id } of blocks) {
    // No event reports a refusal in the host's dialog. It shows only as a result for a call that never ran.
    const call = asked.get(id)
    if (call !== undefined && asked.delete(id)) note({ _tag: "ToolRefused", call }, true)
  }
  const { text, isClean } = scan ?? {}
  const wasScanned = blocks.every(({ type, content }) => type === "tool_result" && content === text)
  if (wasScanned && (await isClean)) return next(e)
  const content = await requestTwice("mask", blocks).catch((error) => blocks.map((it) => withhold(it, causeOf(error))))
  return next(content === null ? e : { ...e, message: { ...e.message, content: content as ApiContentBlock[] } })
}

function withholdAll(_$: EngineInterface, e: Row, next: Next<"session.append"> & { called: boolean }) {
  return next(
    next.called ? e : { ...e, message: { ...e.message, content: e.message.content.map((it) => withhold(it)) } },
  )
}

export function guard(on: On): void {
  on("tool.check", {}, async ($, e, next) => {
    const call = { id: e.tool_use_id ?? "", tool: e.tool, input: e.input, agent: e.agentId }
    const ours = request("check", { call, cwd: await $.session.cwd() }, next.signal).catch(
      (error) => ({ _tag: "Refuse", reason: fault(call.id, causeOf(error)) }) as const,
    )
    // The host's own check has no effects, so it can run meanwhile. It starts after our send, which it would delay.
    await Promise.race([whenSent(), ours])
    const [checked, verdict] = await Promise.all([ours, next(e)])
    if (checked._tag === "Refuse") return { decision: "deny", reason: checked.reason }
    for (const [id, { until }] of cleared) if (until < Date.now() || id === call.id) cleared.delete(id)
    if (checked.clearedMs > 0) cleared.set(call.id, { call, until: Date.now() + checked.clearedMs })
    if (verdict.decision !== "ask" || e.tool_use_id === undefined) return verdict
    asked.set(call.id, call)
    // After our two questions, skip the host's own dialog, unless a permission rule or a hook asked for it.
    const isPlain = [verdict.rule, verdict.hook, verdict.setting, verdict.plugin].every((cause) => cause === undefined)
    return checked.asksInFull && isPlain ? { decision: "allow" } : verdict
  }).catch((_$, e, next) => ({ decision: "deny", reason: fault(e.tool_use_id, next.error.message) }))

  on("tool.run", {}, async ($, e, next) => {
    const { tool, tool_use_id: id, agentId: agent, ...input } = e
    const call = { id, tool, input, agent }
    // After a dialog, the deck must learn at once that its request is over.
    note({ _tag: "ToolStarted", call }, !asked.delete(id))
    let ending: { isFailure: boolean; result?: unknown } = { isFailure: true }
    let text: string | undefined
    try {
      const decision = await hold($, call, next.signal)
      if (decision._tag === "Refuse") return { deny: decision.reason }
      const outcome = await (agent ? next(e) : host.turns.during(next(e)))
      ending = { isFailure: outcome.deny !== undefined || outcome.isError === true, result: outcome.result }
      text = outcome.text
      return outcome
    } finally {
      note({ _tag: "ToolEnded", call, ...ending }, true)
      if (text) scan = { text, isClean: tryRequest("isClean", text) }
    }
  }).catch((_$, e, next) => (next.called ? next(e) : { deny: fault(e.tool_use_id, next.error.message) }))

  on("classic.PermissionRequest", {}, async ($, e, next) => {
    // With WATCHDECK_MOD set, our command hook would handle this event too. WATCHDECK_MOD_CLASSIC stops it.
    await host.hookVariables()
    const pid = await $.env.get("WATCHDECK_MOD")
    if (pid) await $.env.set("WATCHDECK_MOD_CLASSIC", pid)
    // The owner's own hooks go first, so that a quick approval of ours cannot overtake their denial.
    const theirs = await next(e)
    if (theirs.decision !== undefined) return theirs
    const call = { id: "", tool: e.tool_name, input: e.tool_input, agent: e.agent_id }
    const params = { call, cwd: e.cwd, suggestions: e.permission_suggestions }
    const decision = await requestTwice("permission", params, next.signal).catch(() => null)
    return decision === null ? theirs : { ...theirs, decision: decision as PermissionRequestDecision }
  })

  const doors = ["tool-result", "tool-message", "delivery", "command", "note"] as const
  on("session.append", { door: doors, message: { content: { type: ["text", "tool_result"] } } }, mask).catch(
    withholdAll,
  )
  on("session.append", { door: "prompt", origin: { kind: "task-notification" } }, mask).catch(withholdAll)
  // Most text from hooks is an attachment, which attachments.ts masks.
  on("session.append", { door: "hook-context", message: { type: ["user", "system"] } }, mask).catch(withholdAll)
}
