/** The guard's second step, just before a call runs: ask the owner if the ruling calls for it, and decide. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Match from "effect/Match"
import type { Decision, Question } from "../../bridge/protocol.d.ts"
import type { Call, SessionEvent } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import * as HeldCalls from "../../domain/guard/HeldCalls.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Receipt from "../../domain/guard/Receipt.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import { asks, type Ruling } from "../../domain/guard/Ruling.ts"
import type { InSession } from "../../services/Core.ts"
import { readTail } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { type Denied, SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Check from "./Check.ts"
import * as Collisions from "./Collisions.ts"
import * as Receipts from "./Receipts.ts"

type Answer = Confirmation.Outcome | "worktree"

/** Makes a call wait until no other is being asked about. */
export type InTurn = <A, E, R>(asking: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

const run: Decision = { _tag: "Run" }
const refuse = (reason: string): Decision => ({ _tag: "Refuse", reason })

const ask = (question: Question) =>
  SessionUi.use((surface) => surface.ask(question)).pipe(
    Effect.tapErrorTag("NoDialog", ({ reason }) => Effect.logWarning("A question could not be shown.", reason)),
  )

const put = (question: Question): Effect.Effect<Confirmation.Input, Denied, SessionUi> =>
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

const close = (entry: HeldCalls.HeldCalls, outcome: Receipt.Outcome): Effect.Effect<void, never, InSession> =>
  Receipts.record(entry, outcome).pipe(
    Effect.andThen(Session.modify(HeldCalls.asking, (ledger) => HeldCalls.take(ledger, entry))),
    Effect.andThen(flush),
    Effect.uninterruptible,
  )

const askOwner = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
  inTurn: InTurn,
): Effect.fn.Return<Decision, never, InSession> {
  const entry = HeldCalls.of(call, ruling.findings)
  const asking: Effect.Effect<Answer, Denied, InSession> =
    ruling._tag === "Confirm" ? askTwice(call, ruling) : askOnce(call, ruling)
  const answer = yield* Session.update(HeldCalls.asking, (ledger) => HeldCalls.add(ledger, entry)).pipe(
    Effect.andThen(flush),
    Effect.andThen(inTurn(asking)),
    Effect.catchTag("Denied", Effect.succeed),
    Effect.catchDefect((defect) => Effect.as(Effect.logError("A question failed.", defect), "error" as const)),
    Effect.onInterrupt(() => close(entry, "declined")),
  )
  if (typeof answer !== "string") return yield* Effect.as(close(entry, "declined"), refuse(answer.denial))
  yield* close(entry, answer === "worktree" ? "declined" : answer)
  const language = yield* Settings.language
  if (answer === "expired" || answer === "changed" || answer === "error")
    yield* SessionUi.use((surface) => surface.toast(GuardMessages.notRun[language][answer]))
  if (answer !== "confirmed") return refuse(Refusal.explain(answer, [], language))
  if (ruling.findings.some((finding) => finding.class === "collision")) yield* Collisions.allow(call)
  return run
})

/** A yes is stored nowhere, so it serves this call alone. */
export const decide = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
  inTurn: InTurn = (asking) => asking,
): Effect.fn.Return<Decision, never, InSession> {
  const refusal = yield* Check.refusal(call, ruling)
  if (refusal !== undefined) return refuse(refusal)
  const decision = asks(ruling) ? yield* askOwner(call, ruling, inTurn) : run
  if (decision._tag === "Refuse") return decision
  if (ruling._tag === "RunHeadless") yield* Receipts.record(HeldCalls.of(call, ruling.findings), "headless-ran")
  yield* Check.warn(ruling)
  return run
})

/** Writes the receipts for the questions that were open when the engine before this one was killed. */
export const closeAbandoned: Effect.Effect<void, never, InSession> = Effect.flatMap(
  Session.read(HeldCalls.asking),
  (ledger) => Effect.forEach(ledger?.calls ?? [], (entry) => close(entry, "error"), { discard: true }),
)

// The guard's second step in a classic hook, which can only have the host ask, once.

const TAIL_BYTES = 1024 * 1024

const all = Effect.map(Session.read(HeldCalls.document), (ledger) => ledger?.calls ?? [])

/** Notes the call as held, and gives the text for the host's dialog. */
export const leaveToHostDialog = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
): Effect.fn.Return<string, never, InSession> {
  yield* Session.update(HeldCalls.document, (ledger) => HeldCalls.add(ledger, HeldCalls.of(call, ruling.findings)))
  yield* Check.warn(ruling)
  return Questions.forHostDialog(yield* Check.measure(call, ruling))
})

/** Whether the host's dialog for this call is open because watchdeck asked for it. */
export const isHeld = (call: Omit<Call, "id">): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(all, (calls) => calls.some(({ sha256 }) => sha256 === Receipt.hash(call.tool, ToolCall.subject(call))))

const isInFlight = Effect.fnUntraced(
  function* (held: HeldCalls.HeldCalls) {
    const { transcript } = yield* Session.identity
    return transcript !== undefined && HeldCalls.isInFlight(held, yield* readTail(transcript, TAIL_BYTES))
  },
  Log.orElse("The transcript could not be read.", false),
)

/** Writes the receipt of each held call whose end this event shows. */
export const writeReceipts = Effect.fnUntraced(function* (
  event: SessionEvent,
): Effect.fn.Return<void, never, InSession> {
  for (const held of yield* all) {
    const fate = HeldCalls.fate(held, event)
    if (fate === "open" || (fate === "if-over" && (yield* isInFlight(held)))) continue
    // Hooks run side by side: only the one that takes the call out writes its receipt.
    if (!(yield* Session.modify(HeldCalls.document, (ledger) => HeldCalls.take(ledger, held)))) continue
    yield* Receipts.record(held, fate === "confirmed" ? fate : "declined")
    if (event._tag === "ToolEnded" && held.actions.some((action) => action.class === "collision"))
      yield* Collisions.allow(event.call)
  }
})
