/** A person's answers in the deck. A classic hook can ask only once, so here the deck asks the second time. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Answer } from "../../domain/deck/Answer.ts"
import * as Outcome from "../../domain/deck/Outcome.ts"
import type { Request } from "../../domain/deck/Request.ts"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import type { Core } from "../../services/Core.ts"
import * as Judge from "../gate/Judge.ts"
import * as Answering from "./Answering.ts"
import * as Pending from "./Pending.ts"

export type Answerer = (request: Request, answer: Answer) => Effect.Effect<Outcome.Outcome, never, Core>

export const make: Effect.Effect<Answerer> = Effect.sync(() => {
  // One at a time: any other answer in between starts the count again.
  let begun: { readonly request: string; readonly state: Confirmation.Confirmation } | undefined

  return Effect.fnUntraced(function* (request, answer) {
    const before = begun?.request === request.id ? begun.state : undefined
    begun = undefined
    const { hold } = request
    const isYes = answer._tag === "Allow" && Outcome.misfit(request, answer) === undefined
    if (!isYes || !hold?.fingerprint) return yield* Answering.deliver(request, answer)
    if (!(yield* Pending.stands(request))) return { _tag: "Gone" } as const

    const at = yield* Clock.currentTimeMillis
    // A fingerprint covers git's settings, which depend on the environment. So deck and hook each keep their own.
    const { lines, fingerprint: facts } = yield* Judge.forecast(request)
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
