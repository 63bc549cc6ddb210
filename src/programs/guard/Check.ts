/** The guard's first step, which is the same on both drivers: collect a call's findings and make a ruling. */
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import type { Decision } from "../../bridge/protocol.d.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Request } from "../../domain/gate/Evaluation.ts"
import type { Finding } from "../../domain/gate/Finding.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as CallText from "../../domain/gate/mcp/CallText.ts"
import * as HeldCalls from "../../domain/guard/HeldCalls.ts"
import type * as Questions from "../../domain/guard/Questions.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import * as Ruling from "../../domain/guard/Ruling.ts"
import * as Protection from "../../domain/snapshots/Protection.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as Gate from "../gate/Gate.ts"
import * as ScratchRepositories from "../gate/ScratchRepositories.ts"
import * as Edits from "../sessions/Edits.ts"
import * as Collisions from "./Collisions.ts"
import * as HeldHistory from "./HeldHistory.ts"
import * as Overwrite from "./Overwrite.ts"
import * as Receipts from "./Receipts.ts"

const request = (call: Call): Effect.Effect<Request, never, Session.Session> =>
  Effect.map(Session.identity, ({ cwd, project }) => ({ tool: call.tool, input: call.input, cwd, project }))

/** Other sessions' edits are read only for a call that stages everything. */
const judge = Effect.fnUntraced(function* (call: Call) {
  const asked = yield* request(call)
  const verdict = yield* ScratchRepositories.judge(asked)
  if (!verdict.findings.some(({ kind }) => kind === "git-add-all")) return verdict
  const peerEdits = yield* Edits.ofPeersSince(0)
  return peerEdits.size === 0 ? verdict : yield* ScratchRepositories.judge({ ...asked, peerEdits })
})

export const rule = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<
  Ruling.Ruling,
  never,
  Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State
> {
  const judged = yield* judge(call)
  const { exposure, findings: byRules } = judged
  const findings = [...byRules, ...(yield* Overwrite.findings(call)), ...(yield* Collisions.findings(call, judged))]
  if (findings.length === 0) return { ...Ruling.pass, exposure }
  return Ruling.make(
    findings,
    {
      profile: yield* Settings.get(GateSettings.profile),
      outwardHeadless: yield* Settings.get(GateSettings.outwardHeadless),
      isAttended: yield* SessionUi.use((ui) => ui.isAttended),
    },
    exposure,
  )
})

/** Refuses the call if the ruling does so without a question. `Run` means that it goes on to the `Hold` step. */
export const decide = Effect.fnUntraced(function* (
  call: Call,
  { _tag, findings }: Ruling.Ruling,
): Effect.fn.Return<Decision, never, Session.Session | SessionUi | Settings.Settings | State> {
  if (_tag !== "Refuse" && _tag !== "RefuseHeadless") return { _tag: "Run" }
  if (_tag === "RefuseHeadless") {
    yield* Receipts.record(HeldCalls.of(call, findings), "headless-refused")
    yield* HeldHistory.record(call, "headless-refused")
  }
  const cause = _tag === "Refuse" ? "rule" : "headless"
  return { _tag: "Refuse", reason: Refusal.explain(cause, findings, yield* Settings.language) }
})

/** What a destructive call would lose, and whether there is a copy. */
const describeLoss = Effect.fnUntraced(function* (call: Call, protection: Protection.Protection) {
  const { lines, isComplete } = yield* Gate.stake(yield* request(call))
  return [...lines, Protection.describe(protection, yield* Settings.language, isComplete)]
})

/** The reason of a push counts its commits, and there may be more by the time that its question is asked. */
const withCurrentReasons = Effect.fnUntraced(function* (call: Call, findings: ReadonlyArray<Finding>) {
  if (!findings.some(({ rule }) => rule === "outward.push")) return findings
  const current = yield* Gate.findings(yield* request(call))
  return findings.map((finding) => {
    const [same, another] = current.filter((it) => it.rule === finding.rule && Equal.equals(it.words, finding.words))
    return same === undefined || another !== undefined ? finding : same
  })
})

/** Measures what the call would do now. The fingerprint shows whether that has changed later. */
export const measure = Effect.fnUntraced(function* (
  call: Call,
  { _tag, findings }: Ruling.Ruling,
  protection: Protection.Protection,
): Effect.fn.Return<
  Questions.Details & { readonly fingerprint: string },
  never,
  Environment | Files | Git | Processes | Session.Session | Settings.Settings | State
> {
  const { lines, fingerprint } =
    _tag === "Confirm" ? yield* Gate.forecast(yield* request(call)) : { lines: [], fingerprint: "" }
  const mayLose = protection._tag !== "Unneeded" || findings.some((finding) => finding.class === "destructive")
  const facts = [...lines, ...(mayLose ? yield* describeLoss(call, protection) : [])]
  const [decoded, language] = [ToolCall.decode(call), yield* Settings.language]
  const subject = decoded._tag === "External" ? CallText.of(decoded, language) : ToolCall.subject(call)
  return { subject, findings: yield* withCurrentReasons(call, findings), facts, fingerprint, language }
})
