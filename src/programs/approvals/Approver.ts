/** A person's answers in the deck. A classic hook can ask only once, so here the deck asks the second time. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Answer from "../../domain/approvals/Answer.ts"
import type { ApprovalRules } from "../../domain/approvals/ApprovalRules.ts"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as Outcome from "../../domain/approvals/Outcome.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import * as Receipt from "../../domain/guard/Receipt.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { PaneKeys } from "../../services/PaneKeys.ts"
import { State } from "../../services/State.ts"
import * as Gate from "../gate/Gate.ts"
import * as Receipts from "../guard/Receipts.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as Answering from "./Answering.ts"
import * as LinkedPath from "./LinkedPath.ts"
import * as RulesStore from "./RulesStore.ts"
import * as Yolo from "./Yolo.ts"

export type Answerer = (
  request: Request,
  answer: Answer.Answer,
) => Effect.Effect<Outcome.Outcome, never, Core | PaneKeys>

export const makeAnswerer: Effect.Effect<Answerer> = Effect.sync(() => {
  // One at a time: any other answer in between starts the count again.
  let begun: { readonly request: string; readonly state: Confirmation.Confirmation } | undefined

  return Effect.fnUntraced(function* (request, answer) {
    const before = begun?.request === request.id ? begun.state : undefined
    begun = undefined
    const { hold } = request
    const isYes = answer._tag === "Allow" && Outcome.misfit(request, answer) === undefined
    if (!isYes || !hold?.fingerprint) return yield* Answering.deliver(request, answer)
    if (!(yield* RequestFiles.stands(request))) return { _tag: "Gone" } as const

    const at = yield* Clock.currentTimeMillis
    // A fingerprint covers git's settings, which depend on the environment. So deck and hook each keep their own.
    const { lines, fingerprint: facts } = yield* Gate.forecast(request)
    const answered = Confirmation.step(before ?? Confirmation.begin(facts), { _tag: "Answered", isYes, at })
    const state = Confirmation.step(answered, { _tag: "Measured", facts })
    if (state._tag !== "Settled") {
      begun = { request: request.id, state }
      return { _tag: "AskAgain", lines, until: at + Confirmation.WINDOW_MS } as const
    }
    if (state.outcome === "confirmed") return yield* Answering.deliver(request, answer)
    return Outcome.refused(state.outcome === "expired" ? "too-late" : "facts-changed")
  })
})

// Approves what a rule or YOLO covers, if the gate has no objection.

export const approveByPolicy: (
  request: Request,
  rules: ApprovalRules,
  isYolo: boolean,
) => Effect.Effect<AutoApproval.Ruling, never, Core | PaneKeys> = Effect.fnUntraced(
  function* (request: Request, rules: ApprovalRules, isYolo: boolean) {
    const ruling = AutoApproval.rule(request, rules, isYolo, (yield* Environment).folders)
    if (!AutoApproval.approves(ruling)) return ruling
    const objection = yield* LinkedPath.objection(request, rules)
    if (objection !== undefined) return objection
    const [finding] = yield* Gate.findings(request)
    if (finding !== undefined) return AutoApproval.review(`the gate objects (${finding.rule})`)
    // Where no receipt could be written, nothing is approved.
    yield* State.use((state) => state.append(Receipt.FILE, ""))
    const receipt = Receipts.append({
      session: request.session,
      kind: ruling._tag === "ByRule" ? "rule" : "yolo",
      outcome: "auto-approved",
      tool: request.tool,
      subject: ToolCall.subject(request),
    })
    const outcome = yield* Answering.deliver(request, Answer.allow).pipe(
      Effect.tap(({ _tag }) => (_tag === "Delivered" ? receipt : Effect.void)),
      Effect.uninterruptible,
    )
    return outcome._tag === "Delivered" ? ruling : AutoApproval.undelivered(outcome)
  },
  Effect.catch(({ message }) => Effect.succeed(AutoApproval.review(message))),
)

// What only an open deck may do: answer for the person in front of it, and answer by rule.

export interface Ruled {
  readonly request: Request
  /** `Policy.approves` tells whether it was approved, and `Policy.describe` why. */
  readonly ruling: AutoApproval.Ruling
}

export interface Approver {
  /** A person's answer. It can take two seconds, so fork it. An outward call gives `AskAgain` first. */
  readonly answer: Answerer
  /**
   * Call with every new roster, and after YOLO is switched on; fork it. It reads the rules afresh, approves what
   * they or YOLO cover, and reports each request once. Without a new request it does nothing.
   */
  readonly autoAnswer: (roster: SessionList.SessionList) => Effect.Effect<ReadonlyArray<Ruled>, never, Core | PaneKeys>
  /** Off at first, and over when the scope closes. */
  readonly yolo: Yolo.Yolo
}

export const open: Effect.Effect<Approver, never, Core | PaneKeys | Scope.Scope> = Effect.gen(function* () {
  const yolo = yield* Yolo.make
  let seen: ReadonlySet<string> = new Set()

  const autoAnswer = Effect.fnUntraced(function* (roster: SessionList.SessionList) {
    const isYolo = yield* yolo.isOn
    const queue = SessionList.queue(roster)
    // A key is sent only to a session's sole dialog, so a request gets another try when it becomes that.
    const takesKey = ({ channel, session }: Request): boolean =>
      channel === "keys" && queue.filter((other) => other.session === session).length === 1
    const key = (request: Request): string => `${request.id} ${isYolo} ${takesKey(request)}`
    const fresh = queue.filter((request) => !seen.has(key(request)))
    seen = new Set(queue.map(key))
    if (fresh.length === 0) return []
    const rules = yield* RulesStore.load
    return yield* Effect.forEach(
      fresh,
      (request) => Effect.map(approveByPolicy(request, rules, isYolo), (ruling) => ({ request, ruling })),
      { concurrency: "unbounded" },
    )
  })

  return { answer: yield* makeAnswerer, autoAnswer, yolo }
})
