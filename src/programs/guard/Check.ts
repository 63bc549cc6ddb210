/** The guard's first step, the same on both drivers: rule on a call. */
import * as Effect from "effect/Effect"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as Held from "../../domain/guard/Held.ts"
import type * as Questions from "../../domain/guard/Questions.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import * as Ruling from "../../domain/guard/Ruling.ts"
import * as ToolInput from "../../domain/guard/ToolInput.ts"
import * as Say from "../../domain/messages/Guard.ts"
import type { Call } from "../../domain/session/Event.ts"
import * as General from "../../domain/settings/General.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"
import * as Judge from "../gate/Judge.ts"
import * as Collisions from "./Collisions.ts"
import * as Ledger from "./Ledger.ts"
import * as Overwrites from "./Overwrites.ts"

const request = (call: Call): Effect.Effect<Request, never, Session.Session> =>
  Effect.map(Session.identity, ({ cwd, project }) => ({ tool: call.tool, input: call.input, cwd, project }))

export const rule = Effect.fnUntraced(function* (call: Call): Effect.fn.Return<Ruling.Ruling, never, InSession> {
  const findings = [
    ...(yield* Judge.findings(yield* request(call))),
    ...(yield* Overwrites.findings(call)),
    ...(yield* Collisions.findings(call)),
  ]
  if (findings.length === 0) return Ruling.pass
  return Ruling.make(findings, {
    profile: yield* Config.get(General.profile),
    outwardHeadless: yield* Config.get(General.outwardHeadless),
    isAttended: yield* Surface.use((surface) => surface.isAttended),
  })
})

/** The text that refuses the call, if the ruling does. */
export const refusal = Effect.fnUntraced(function* (
  call: Call,
  { _tag, findings }: Ruling.Ruling,
): Effect.fn.Return<string | undefined, never, InSession> {
  if (_tag !== "Refuse" && _tag !== "RefuseHeadless") return undefined
  if (_tag === "RefuseHeadless") yield* Ledger.record(Held.of(call, findings), "headless-refused")
  return Refusal.explain(_tag === "Refuse" ? "rule" : "headless", findings, yield* Config.language)
})

export const warn = Effect.fnUntraced(function* ({
  warnings,
}: Ruling.Ruling): Effect.fn.Return<void, never, InSession> {
  for (const finding of warnings) {
    const language = yield* Config.language
    yield* Surface.use((surface) => surface.toast(Say.warning[language](Refusal.line(finding, language))))
  }
})

/** What the owner is asked about, as measured now, with a fingerprint of it. */
export const measure = Effect.fnUntraced(function* (
  call: Call,
  { _tag, findings }: Ruling.Ruling,
): Effect.fn.Return<Questions.Matter & { readonly fingerprint: string }, never, InSession> {
  const { lines, fingerprint } =
    _tag === "Confirm" ? yield* Judge.forecast(yield* request(call)) : { lines: [], fingerprint: "" }
  return { subject: ToolInput.subject(call), findings, facts: lines, fingerprint, language: yield* Config.language }
})
