/** What only an open deck may do: answer for the person in front of it, and answer by rule. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Outcome from "../../domain/deck/Outcome.ts"
import * as Policy from "../../domain/deck/Policy.ts"
import type { Request } from "../../domain/deck/Request.ts"
import * as Roster from "../../domain/deck/Roster.ts"
import type { Core } from "../../services/Core.ts"
import * as Judge from "../gate/Judge.ts"
import * as Answering from "./Answering.ts"
import * as Rulebook from "./Rulebook.ts"
import * as Yolo from "./Yolo.ts"

export interface Ruled {
  readonly request: Request
  /** `Policy.approves` tells whether it was approved, and `Policy.describe` why. */
  readonly ruling: Policy.Ruling
}

export interface Desk {
  /** A person's answer. It can take two seconds, so fork it. An outward call gives `AskAgain` first. */
  readonly answer: (request: Request, answer: Answer.Answer) => Effect.Effect<Outcome.Outcome, never, Core>
  /**
   * Call with every new roster, and after YOLO is switched on; fork it. It reads the rules afresh, approves what
   * they or YOLO cover, and reports each request once. Without a new request it does nothing.
   */
  readonly autoAnswer: (roster: Roster.Roster) => Effect.Effect<ReadonlyArray<Ruled>, never, Core>
  /** Off at first, and over when the scope closes. */
  readonly yolo: Yolo.Yolo
}

export const open: Effect.Effect<Desk, never, Core | Scope.Scope> = Effect.gen(function* () {
  const yolo = yield* Yolo.make
  let seen: ReadonlySet<string> = new Set()

  const autoAnswer = Effect.fnUntraced(function* (roster: Roster.Roster) {
    const isYolo = yield* yolo.isOn
    const key = ({ id }: Request): string => `${id} ${isYolo}`
    const queue = Roster.queue(roster)
    const fresh = queue.filter((request) => !seen.has(key(request)))
    seen = new Set(queue.map(key))
    if (fresh.length === 0) return []
    const rules = yield* Rulebook.load
    return yield* Effect.forEach(
      fresh,
      Effect.fnUntraced(function* (request) {
        const ruling = Policy.rule(request, rules, isYolo)
        if (!Policy.approves(ruling)) return { request, ruling }
        const [finding] = yield* Judge.findings(request)
        if (finding !== undefined) return { request, ruling: Policy.review(finding.rule) }
        const outcome = yield* Answering.byScript(request, Answer.allow)
        return { request, ruling: outcome._tag === "Delivered" ? ruling : Policy.review(Outcome.describe(outcome)) }
      }),
      { concurrency: "unbounded" },
    )
  })

  return { answer: Answering.deliver, autoAnswer, yolo }
})
