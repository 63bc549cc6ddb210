/** What only an open deck may do: answer for the person who uses it, and answer by rule. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import type * as Scope from "effect/Scope"
import * as Answer from "../../domain/approvals/Answer.ts"
import type { ApprovalRules } from "../../domain/approvals/ApprovalRules.ts"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as Outcome from "../../domain/approvals/Outcome.ts"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import { PaneKeys } from "../../services/PaneKeys.ts"
import type { Processes } from "../../services/Processes.ts"
import type { Settings } from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as Gate from "../gate/Gate.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as AnswerHistory from "./AnswerHistory.ts"
import * as Answering from "./Answering.ts"
import * as RuleCheck from "./RuleCheck.ts"
import * as RulesStore from "./RulesStore.ts"
import * as Yolo from "./Yolo.ts"

export interface Ruled {
  readonly request: Request
  readonly ruling: AutoApproval.Ruling
}

export class Approver extends Context.Service<
  Approver,
  {
    /** Delivers a person's answer, which can take two seconds. The first yes to an outward call gives `AskAgain`. */
    readonly answer: (request: Request, answer: Answer.Answer) => Effect.Effect<Outcome.Outcome>
    /** Approves what the rules or YOLO cover, and reports each request once. Call it when the list or YOLO changes. */
    readonly autoAnswer: (
      list: SessionList.SessionList,
      /** In place of this machine's own rules. */
      rules?: ApprovalRules,
    ) => Effect.Effect<ReadonlyArray<Ruled>>
    /** YOLO is off at first, and ends with the layer. */
    readonly yolo: Yolo.Yolo
  }
>()("watchdeck/Approver") {}

/** The request that has had its first yes. Any other answer starts the confirmation again. */
type Confirming = { readonly request: string; readonly state: Confirmation.Confirmation } | undefined

/** A classic hook can ask only once, so the deck asks the second time. */
const confirm = Effect.fnUntraced(function* (begun: Ref.Ref<Confirming>, request: Request, answer: Answer.Answer) {
  const before = yield* Ref.getAndSet(begun, undefined)
  const isYes = answer._tag === "Allow" && Outcome.check(request, answer)._tag === "Fits"
  if (!isYes || !request.hold?.fingerprint) return yield* Answering.deliver(request, answer)
  if (!(yield* RequestFiles.stands(request))) return { _tag: "Gone" } as const

  const at = yield* Clock.currentTimeMillis
  // A fingerprint covers git's settings, which depend on the environment, so the deck measures its own.
  const { lines, fingerprint: facts } = yield* Gate.forecast(request)
  const first = before?.request === request.id ? before.state : Confirmation.begin(facts)
  const answered = Confirmation.step(first, { _tag: "Answered", isYes, at })
  const state = Confirmation.step(answered, { _tag: "Measured", facts })
  if (state._tag !== "Settled") {
    yield* Ref.set(begun, { request: request.id, state })
    return { _tag: "AskAgain", lines, until: at + Confirmation.WINDOW_MS } as const
  }
  if (state.outcome === "confirmed") return yield* Answering.deliver(request, answer)
  return Outcome.refused(state.outcome === "expired" ? "too-late" : "facts-changed")
})

const approveByRule = Effect.fnUntraced(
  function* (request: Request, rules: ApprovalRules, isYolo: boolean) {
    const ruling = yield* RuleCheck.judge(request, rules, isYolo)
    if (!AutoApproval.approves(ruling)) return ruling
    const outcome = yield* Answering.deliver(request, Answer.allow).pipe(
      Effect.tap(({ _tag }) => (_tag === "Delivered" ? RuleCheck.record(request, ruling) : Effect.void)),
      Effect.uninterruptible,
    )
    return outcome._tag === "Delivered" ? ruling : AutoApproval.undelivered(outcome)
  },
  Effect.catch(({ message }) => Effect.succeed(AutoApproval.review(message))),
)

export const make: Effect.Effect<
  Approver["Service"],
  never,
  Environment | Files | Git | Processes | Settings | State | PaneKeys | Scope.Scope
> = Effect.gen(function* () {
  const provide = Effect.provideContext(
    yield* Effect.context<Environment | Files | Git | Processes | Settings | State | PaneKeys>(),
  )
  const yolo = yield* Yolo.make
  const confirming = yield* Ref.make<Confirming>(undefined)
  const seen = yield* Ref.make(new Set<string>())

  const autoAnswer = Effect.fnUntraced(function* (list: SessionList.SessionList, given?: ApprovalRules) {
    const isYolo = yield* yolo.isOn
    const queue = SessionList.queue(list)
    // A key is sent only to a session's only dialog, so a request is tried again when the others have closed.
    const takesKey = ({ channel, session }: Request): boolean =>
      channel === "keys" && queue.filter((other) => other.session === session).length === 1
    const key = (request: Request): string => `${request.id} ${isYolo} ${takesKey(request)}`
    const before = yield* Ref.getAndSet(seen, new Set(queue.map(key)))
    const fresh = queue.filter((request) => !before.has(key(request)))
    if (fresh.length === 0) return []
    const rules = given ?? (yield* RulesStore.load)
    const rule = (request: Request) =>
      Effect.map(approveByRule(request, rules, isYolo), (ruling) => ({ request, ruling }))
    return yield* Effect.forEach(fresh, rule, { concurrency: "unbounded" })
  }, provide)

  const answer = (request: Request, given: Answer.Answer) =>
    provide(Effect.tap(confirm(confirming, request, given), AnswerHistory.note(request, given, "in the deck")))

  return { answer, autoAnswer, yolo }
})

export const layer: Layer.Layer<Approver, never, Environment | Files | Git | Processes | Settings | State | PaneKeys> =
  Layer.effect(Approver, make)
