/** The guard's second step, just before a call runs: ask the owner if the ruling calls for it, and decide. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Match from "effect/Match"
import type { Decision, Question } from "../../bridge/protocol.d.ts"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import * as Held from "../../domain/guard/Held.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import { asks, type Ruling } from "../../domain/guard/Ruling.ts"
import * as Say from "../../domain/messages/Guard.ts"
import type * as Receipt from "../../domain/receipt/Receipt.ts"
import type { Call } from "../../domain/session/Event.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import * as Session from "../../services/Session.ts"
import { type Denied, Surface } from "../../services/Surface.ts"
import * as Check from "./Check.ts"
import * as Collisions from "./Collisions.ts"
import * as Ledger from "./Ledger.ts"

type Answer = Confirmation.Outcome | "worktree"

/** Makes a call wait until no other is being asked about. */
export type InTurn = <A, E, R>(asking: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

const run: Decision = { _tag: "Run" }
const refuse = (reason: string): Decision => ({ _tag: "Refuse", reason })

const ask = (question: Question) =>
  Surface.use((surface) => surface.ask(question)).pipe(
    Effect.tapErrorTag("NoDialog", ({ reason }) => Effect.logWarning("A question could not be shown.", reason)),
  )

const put = (question: Question): Effect.Effect<Confirmation.Input, Denied, Surface> =>
  ask(question).pipe(
    Effect.zipWith(Clock.currentTimeMillis, (picked, at): Confirmation.Input => ({
      _tag: "Answered",
      isYes: picked === Questions.YES,
      at,
    })),
    Effect.catchTag("NoDialog", () => Effect.succeed<Confirmation.Input>({ _tag: "DialogFailed" })),
  )

const askTwice = Effect.fnUntraced(function* (call: Call, ruling: Ruling): Effect.fn.Return<Answer, Denied, InSession> {
  const matter = yield* Check.measure(call, ruling)
  const nextInput = (
    state: Exclude<Confirmation.Confirmation, { _tag: "Settled" }>,
  ): Effect.Effect<Confirmation.Input, Denied, InSession> =>
    Match.valueTags(state, {
      AskingFirst: () => put(Questions.first(matter)),
      Measuring: () =>
        Effect.map(
          Check.measure(call, ruling),
          ({ fingerprint }) => ({ _tag: "Measured", facts: fingerprint }) as const,
        ),
      AskingSecond: ({ firstYesAt }) =>
        Effect.flatMap(Clock.currentTimeMillis, (now) =>
          Effect.timeoutOrElse(put(Questions.second(matter)), {
            // The window's last millisecond still counts.
            duration: Confirmation.timeLeft(firstYesAt, now) + 1,
            orElse: () => Effect.succeed<Confirmation.Input>({ _tag: "TimedOut" }),
          }),
        ),
    })
  let state = Confirmation.begin(matter.fingerprint)
  while (state._tag !== "Settled") state = Confirmation.step(state, yield* nextInput(state))
  return state.outcome
})

const askOnce = Effect.fnUntraced(
  function* (call: Call, ruling: Ruling) {
    const picked = yield* ask(Questions.single(yield* Check.measure(call, ruling)))
    if (picked === Questions.YES) return "confirmed"
    return picked === Questions.SUGGEST_WORKTREE ? "worktree" : "declined"
  },
  Effect.catchTag("NoDialog", () => Effect.succeed("error" as const)),
)

const flush = Session.Session.use((session) => session.flush)

const close = (entry: Held.Held, outcome: Receipt.Outcome): Effect.Effect<void, never, InSession> =>
  Ledger.record(entry, outcome).pipe(
    Effect.andThen(Session.modify(Held.asking, (ledger) => Held.take(ledger, entry))),
    Effect.andThen(flush),
    Effect.uninterruptible,
  )

const settle = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
  inTurn: InTurn,
): Effect.fn.Return<Decision, never, InSession> {
  const entry = Held.of(call, ruling.findings)
  const asking: Effect.Effect<Answer, Denied, InSession> =
    ruling._tag === "Confirm" ? askTwice(call, ruling) : askOnce(call, ruling)
  const answer = yield* Session.update(Held.asking, (ledger) => Held.add(ledger, entry)).pipe(
    Effect.andThen(flush),
    Effect.andThen(inTurn(asking)),
    Effect.catchTag("Denied", Effect.succeed),
    Effect.catchDefect((defect) => Effect.as(Effect.logError("A question failed.", defect), "error" as const)),
    Effect.onInterrupt(() => close(entry, "declined")),
  )
  if (typeof answer !== "string") return yield* Effect.as(close(entry, "declined"), refuse(answer.denial))
  yield* close(entry, answer === "worktree" ? "declined" : answer)
  const language = yield* Config.language
  if (answer === "expired" || answer === "changed" || answer === "error")
    yield* Surface.use((surface) => surface.toast(Say.notRun[language][answer]))
  if (answer !== "confirmed") return refuse(Refusal.explain(answer, [], language))
  if (ruling.findings.some((finding) => finding.class === "collision")) yield* Collisions.allow(call)
  return run
})

/** A yes is stored nowhere, so it serves this call alone. */
export const hold = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
  inTurn: InTurn = (asking) => asking,
): Effect.fn.Return<Decision, never, InSession> {
  const refusal = yield* Check.refusal(call, ruling)
  if (refusal !== undefined) return refuse(refusal)
  const decision = asks(ruling) ? yield* settle(call, ruling, inTurn) : run
  if (decision._tag === "Refuse") return decision
  if (ruling._tag === "RunHeadless") yield* Ledger.record(Held.of(call, ruling.findings), "headless-ran")
  yield* Check.warn(ruling)
  return run
})

/** Writes the receipts for the questions that were open when the engine before this one was killed. */
export const closeAbandoned: Effect.Effect<void, never, InSession> = Effect.flatMap(
  Session.read(Held.asking),
  (ledger) => Effect.forEach(ledger?.calls ?? [], (entry) => close(entry, "error"), { discard: true }),
)
