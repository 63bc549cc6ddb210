/** What only an open deck may do: answer for the person in front of it, and answer by rule. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Policy from "../../domain/deck/Policy.ts"
import type { Request } from "../../domain/deck/Request.ts"
import * as Roster from "../../domain/deck/Roster.ts"
import type { Core } from "../../services/Core.ts"
import * as Automatic from "./Automatic.ts"
import * as Confirming from "./Confirming.ts"
import * as Rulebook from "./Rulebook.ts"
import * as Yolo from "./Yolo.ts"

export interface Ruled {
  readonly request: Request
  /** `Policy.approves` tells whether it was approved, and `Policy.describe` why. */
  readonly ruling: Policy.Ruling
}

export interface Desk {
  /** A person's answer. It can take two seconds, so fork it. An outward call gives `AskAgain` first. */
  readonly answer: Confirming.Answerer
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
    const queue = Roster.queue(roster)
    // A key is sent only to a session's sole dialog, so a request gets another try when it becomes that.
    const takesKey = ({ channel, session }: Request): boolean =>
      channel === "keys" && queue.filter((other) => other.session === session).length === 1
    const key = (request: Request): string => `${request.id} ${isYolo} ${takesKey(request)}`
    const fresh = queue.filter((request) => !seen.has(key(request)))
    seen = new Set(queue.map(key))
    if (fresh.length === 0) return []
    const rules = yield* Rulebook.load
    return yield* Effect.forEach(
      fresh,
      (request) => Effect.map(Automatic.answer(request, rules, isYolo), (ruling) => ({ request, ruling })),
      { concurrency: "unbounded" },
    )
  })

  return { answer: yield* Confirming.make, autoAnswer, yolo }
})
