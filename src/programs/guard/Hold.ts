/** The guard's second step where it has dialogs of its own: ask the owner, just before the call runs. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import * as Held from "../../domain/guard/Held.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import { asks, type Ruling } from "../../domain/guard/Ruling.ts"
import * as Say from "../../domain/messages/Guard.ts"
import type { Call } from "../../domain/session/Event.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { type Question, Surface } from "../../services/Surface.ts"
import * as Check from "./Check.ts"
import * as Collisions from "./Collisions.ts"
import * as Ledger from "./Ledger.ts"

type Answer = Confirmation.Outcome | "worktree"

const put = (question: Question): Effect.Effect<Confirmation.Input, never, Surface> =>
  Surface.use((surface) => surface.ask(question)).pipe(
    Effect.zipWith(Clock.currentTimeMillis, (picked, at): Confirmation.Input => ({
      _tag: "Answered",
      isYes: picked === Questions.YES,
      at,
    })),
    Effect.orElseSucceed((): Confirmation.Input => ({ _tag: "DialogFailed" })),
  )

const askTwice = Effect.fnUntraced(function* (call: Call, ruling: Ruling): Effect.fn.Return<Answer, never, InSession> {
  const matter = yield* Check.measure(call, ruling)

  const awaited = (
    state: Exclude<Confirmation.Confirmation, { _tag: "Settled" }>,
  ): Effect.Effect<Confirmation.Input, never, InSession> => {
    switch (state._tag) {
      case "AskingFirst":
        return put(Questions.first(matter))
      case "Measuring":
        return Effect.map(Check.measure(call, ruling), ({ fingerprint }) => ({ _tag: "Measured", facts: fingerprint }))
      case "AskingSecond":
        return Effect.flatMap(Clock.currentTimeMillis, (now) =>
          Effect.timeoutOrElse(put(Questions.second(matter)), {
            // The window's last millisecond still counts.
            duration: Confirmation.timeLeft(state.firstYesAt, now) + 1,
            orElse: () => Effect.succeed<Confirmation.Input>({ _tag: "TimedOut" }),
          }),
        )
    }
  }

  let state = Confirmation.begin(matter.fingerprint)
  while (state._tag !== "Settled") state = Confirmation.step(state, yield* awaited(state))
  return state.outcome
})

const askOnce = Effect.fnUntraced(
  function* (call: Call, ruling: Ruling) {
    const question = Questions.single(yield* Check.measure(call, ruling))
    const picked = yield* Surface.use((surface) => surface.ask(question))
    return picked === Questions.YES ? "confirmed" : picked === Questions.SUGGEST_WORKTREE ? "worktree" : "declined"
  },
  Effect.orElseSucceed(() => "error" as const),
)

const settle = Effect.fnUntraced(function* (call: Call, ruling: Ruling) {
  const entry = Held.of(call, ruling.findings)
  const asking: Effect.Effect<Answer, never, InSession> =
    ruling._tag === "Confirm" ? askTwice(call, ruling) : askOnce(call, ruling)
  const answer = yield* asking.pipe(
    Effect.catchDefect(() => Effect.succeed("error" as const)),
    Effect.onInterrupt(() => Ledger.record(entry, "declined")),
  )
  yield* Ledger.record(entry, answer === "worktree" ? "declined" : answer)
  const language = yield* Config.language
  if (answer === "expired" || answer === "changed" || answer === "error")
    yield* Surface.use((surface) => surface.toast(Say.notRun[language][answer]))
  if (answer !== "confirmed") return Refusal.explain(answer, [], language)
  if (ruling.findings.some((finding) => finding.class === "collision")) yield* Collisions.allow(call)
  return undefined
})

/** The text that refuses the call, or nothing if it may run. A yes is stored nowhere, so it serves this call alone. */
export const hold = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
): Effect.fn.Return<string | undefined, never, InSession> {
  const refusal = yield* asks(ruling) ? settle(call, ruling) : Check.refusal(call, ruling)
  if (refusal !== undefined) return refusal
  if (ruling._tag === "RunHeadless") yield* Ledger.record(Held.of(call, ruling.findings), "headless-ran")
  yield* Check.warn(ruling)
  return undefined
})
