/**
 * The guard's second step, just before a call runs. If the ruling needs an answer, the call is stored in `HeldCalls`
 * until it has a receipt. The engine asks the owner itself. A classic hook can only have the host ask, once.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Decision, Question } from "../../bridge/protocol.d.ts"
import * as Text from "../../domain/base/Text.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as Trust from "../../domain/gate/trust/Trust.ts"
import * as Confirmation from "../../domain/guard/Confirmation.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import * as HeldCalls from "../../domain/guard/HeldCalls.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Refusal from "../../domain/guard/Refusal.ts"
import { asks, repositoryToTrust, type Ruling } from "../../domain/guard/Ruling.ts"
import * as Protection from "../../domain/snapshots/Protection.ts"
import * as UndoMessages from "../../domain/snapshots/UndoMessages.ts"
import type { Environment } from "../../services/Environment.ts"
import { type Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { type Denied, SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import { Snapshots } from "../snapshots/Snapshots.ts"
import * as CallEdits from "./CallEdits.ts"
import * as Check from "./Check.ts"
import * as HeldReceipts from "./HeldReceipts.ts"
import * as Receipts from "./Receipts.ts"
import * as TrustStore from "./TrustStore.ts"

type Answer = Confirmation.Outcome | "worktree"

/** Makes a call wait until no other is being asked about. */
export type InTurn = <A, E, R>(asking: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

const refuse = (reason: string): Decision => ({ _tag: "Refuse", reason })

const ask = (question: Question) =>
  SessionUi.use((ui) => ui.ask(question)).pipe(
    Effect.tapErrorTag("NoDialog", ({ reason }) => Effect.logWarning("A question could not be shown.", reason)),
  )

const askForYes = Effect.fnUntraced(
  function* (question: Question) {
    const picked = yield* ask(question)
    const grantsTrust = picked === Questions.TRUST && picked < question.options.length
    const isYes = picked === Questions.YES || grantsTrust
    return { _tag: "Answered", isYes, grantsTrust, at: yield* Clock.currentTimeMillis } satisfies Confirmation.Input
  },
  Effect.catchTag("NoDialog", () => Effect.succeed<Confirmation.Input>({ _tag: "DialogFailed" })),
)

type Measure = ReturnType<typeof Check.measure>

const grantTrust = Effect.fnUntraced(function* (repository: string) {
  const language = yield* Settings.language
  const text = yield* TrustStore.update((trust) => Trust.add(trust, repository)).pipe(
    Effect.as(GuardMessages.trusted[language](repository)),
    Effect.tapError((error) => Effect.logWarning("Trust was not stored.", error)),
    Effect.catch(({ message }) => Effect.succeed(GuardMessages.trustFailed[language](message))),
  )
  yield* SessionUi.use((ui) => ui.toast(Text.plain(text)))
})

const askTwice = Effect.fnUntraced(function* (
  measure: Measure,
  ruling: Ruling,
): Effect.fn.Return<
  Answer,
  Denied,
  Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State
> {
  const details = yield* measure
  const repository = repositoryToTrust(ruling, yield* Settings.get(GateSettings.profile))
  const nextInput = Effect.fnUntraced(function* (state: Exclude<Confirmation.Confirmation, { _tag: "Settled" }>) {
    if (state._tag === "AskingFirst") return yield* askForYes(Questions.first(details))
    if (state._tag === "Measuring") return { _tag: "Measured", facts: (yield* measure).fingerprint } as const
    return yield* Effect.timeoutOrElse(askForYes(Questions.second(details, repository !== undefined)), {
      // The window's last millisecond still counts.
      duration: Confirmation.timeLeft(state.firstYesAt, yield* Clock.currentTimeMillis) + 1,
      orElse: () => Effect.succeed<Confirmation.Input>({ _tag: "TimedOut" }),
    })
  })
  let state = Confirmation.begin(details.fingerprint)
  let grantsTrust = false
  while (state._tag !== "Settled") {
    const input: Confirmation.Input = yield* nextInput(state)
    if (input._tag === "Answered") grantsTrust = input.grantsTrust === true
    state = Confirmation.step(state, input)
  }
  if (state.outcome === "confirmed" && grantsTrust && repository !== undefined) yield* grantTrust(repository)
  return state.outcome
})

const askOnce = Effect.fnUntraced(
  function* (measure: Measure) {
    const picked = yield* ask(Questions.single(yield* measure))
    if (picked === Questions.YES) return "confirmed"
    return picked === Questions.SUGGEST_WORKTREE ? "worktree" : "declined"
  },
  Effect.catchTag("NoDialog", () => Effect.succeed("error" as const)),
)

/** Saves what the call puts at risk. If that fails, the call still runs. */
const protect = Effect.fnUntraced(function* (call: Call, { exposure, findings }: Ruling) {
  const protection = yield* Snapshots.use((snapshots) => snapshots.protect(call, exposure, findings.length > 0))
  if (Protection.isLacking(protection))
    yield* Effect.logWarning(UndoMessages.notSaved.en(Protection.describe(protection, "en")))
  return protection
})

const askOwner = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
  inTurn: InTurn,
): Effect.fn.Return<
  Decision,
  never,
  Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State | Snapshots
> {
  // Saved before the question, so that it can say whether there is a copy.
  const protection = yield* protect(call, ruling)
  const held = HeldCalls.of(call, ruling.findings, Protection.snapshotOf(protection))
  const measure = Check.measure(call, ruling, protection)
  const asking: Effect.Effect<
    Answer,
    Denied,
    Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State
  > = ruling._tag === "Confirm" ? askTwice(measure, ruling) : askOnce(measure)
  const answer = yield* Session.update(HeldCalls.inOwnDialog, (list) => HeldCalls.add(list, held)).pipe(
    Effect.andThen(HeldReceipts.flush),
    Effect.andThen(inTurn(asking)),
    Effect.catchTag("Denied", Effect.succeed),
    Effect.catchDefect((defect) => Effect.as(Effect.logError("A question failed.", defect), "error" as const)),
    Effect.onInterrupt(() => HeldReceipts.close(held, "declined")),
  )
  if (answer !== "confirmed" && answer !== "changed" && answer !== "error")
    yield* OwnBeacon.refuse(call, answer === "expired" ? answer : "declined")
  if (typeof answer !== "string") return yield* Effect.as(HeldReceipts.close(held, "declined"), refuse(answer.denial))
  yield* HeldReceipts.close(held, answer === "worktree" ? "declined" : answer)
  const language = yield* Settings.language
  if (answer === "expired" || answer === "changed" || answer === "error")
    yield* SessionUi.use((ui) => ui.toast(GuardMessages.notRun[language][answer]))
  if (answer !== "confirmed") return refuse(Refusal.explain(answer, [], language))
  if (ruling.findings.some((finding) => finding.class === "collision")) yield* CallEdits.allow(call)
  return { _tag: "Run" }
})

const warn = Effect.fnUntraced(function* ({ warnings }: Ruling) {
  for (const finding of warnings) {
    const language = yield* Settings.language
    yield* SessionUi.use((ui) => ui.toast(GuardMessages.warning[language](Refusal.line(finding, language))))
  }
})

/** A yes is not stored, so it applies to this one call only. */
export const decide = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
  inTurn: InTurn = (asking) => asking,
): Effect.fn.Return<
  Decision,
  never,
  Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State | Snapshots
> {
  const decision = yield* asks(ruling) ? askOwner(call, ruling, inTurn) : Check.decide(call, ruling)
  if (decision._tag === "Refuse") return decision
  // After a question this saves again, since files may have changed while it was open.
  const protection = yield* protect(call, ruling)
  if (!asks(ruling) && Protection.isLacking(protection)) {
    const language = yield* Settings.language
    yield* SessionUi.use((ui) => ui.toast(UndoMessages.notSaved[language](Protection.describe(protection, language))))
  }
  if (ruling._tag === "RunHeadless")
    yield* Receipts.record(HeldCalls.of(call, ruling.findings, Protection.snapshotOf(protection)), "headless-ran")
  if (ruling._tag === "RunTrusted")
    yield* Receipts.record(HeldCalls.of(call, ruling.findings, Protection.snapshotOf(protection)), "trusted")
  yield* warn(ruling)
  return decision
})

/** Stores the call as held, and gives the text for the host's dialog. */
export const leaveToHostDialog = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
): Effect.fn.Return<
  string,
  never,
  Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State | Snapshots
> {
  const protection = yield* protect(call, ruling)
  const held = HeldCalls.of(call, ruling.findings, Protection.snapshotOf(protection))
  yield* Session.update(HeldCalls.inHostDialog, (list) => HeldCalls.add(list, held))
  yield* warn(ruling)
  return Questions.forHostDialog(yield* Check.measure(call, ruling, protection))
})
