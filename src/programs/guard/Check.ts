/** The guard's first step, the same on both drivers: rule on a call. */
import * as Effect from "effect/Effect"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import * as HeldCalls from "../../domain/guard/HeldCalls.ts"
import type * as Questions from "../../domain/guard/Questions.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import * as Ruling from "../../domain/guard/Ruling.ts"
import type { InSession } from "../../services/Core.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Gate from "../gate/Gate.ts"
import * as Collisions from "./Collisions.ts"
import * as Receipts from "./Receipts.ts"
import * as Redact from "./Redact.ts"

const request = (call: Call): Effect.Effect<Request, never, Session.Session> =>
  Effect.map(Session.identity, ({ cwd, project }) => ({ tool: call.tool, input: call.input, cwd, project }))

export const rule = Effect.fnUntraced(function* (call: Call): Effect.fn.Return<Ruling.Ruling, never, InSession> {
  const findings = [
    ...(yield* Gate.findings(yield* request(call))),
    ...(yield* Redact.overwriteFindings(call)),
    ...(yield* Collisions.findings(call)),
  ]
  if (findings.length === 0) return Ruling.pass
  return Ruling.make(findings, {
    profile: yield* Settings.get(GateSettings.profile),
    outwardHeadless: yield* Settings.get(GateSettings.outwardHeadless),
    isAttended: yield* SessionUi.use((surface) => surface.isAttended),
  })
})

/** The text that refuses the call, if the ruling does. */
export const refusal = Effect.fnUntraced(function* (
  call: Call,
  { _tag, findings }: Ruling.Ruling,
): Effect.fn.Return<string | undefined, never, InSession> {
  if (_tag !== "Refuse" && _tag !== "RefuseHeadless") return undefined
  if (_tag === "RefuseHeadless") yield* Receipts.record(HeldCalls.of(call, findings), "headless-refused")
  return Refusal.explain(_tag === "Refuse" ? "rule" : "headless", findings, yield* Settings.language)
})

export const warn = Effect.fnUntraced(function* ({
  warnings,
}: Ruling.Ruling): Effect.fn.Return<void, never, InSession> {
  for (const finding of warnings) {
    const language = yield* Settings.language
    yield* SessionUi.use((surface) => surface.toast(GuardMessages.warning[language](Refusal.line(finding, language))))
  }
})

/** What the owner is asked about, as measured now, with a fingerprint of it. */
export const measure = Effect.fnUntraced(function* (
  call: Call,
  { _tag, findings }: Ruling.Ruling,
): Effect.fn.Return<Questions.Matter & { readonly fingerprint: string }, never, InSession> {
  const { lines, fingerprint } =
    _tag === "Confirm" ? yield* Gate.forecast(yield* request(call)) : { lines: [], fingerprint: "" }
  return { subject: ToolCall.subject(call), findings, facts: lines, fingerprint, language: yield* Settings.language }
})
