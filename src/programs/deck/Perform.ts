/** Carries out the actions of an update, and reports their results as messages. */
import * as Effect from "effect/Effect"
import * as Match from "effect/Match"
import * as Result from "effect/Result"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import { MAX_LOG_ENTRIES, type Order, type Tone } from "../../domain/deck/Model.ts"
import * as Preferences from "../../domain/deck/Preferences.ts"
import type { Action, Message } from "../../domain/deck/Step.ts"
import * as StoredEvents from "../../domain/deck/StoredEvents.ts"
import * as Address from "../../domain/sessions/Address.ts"
import * as Request from "../../domain/sessions/Request.ts"
import type { SessionList, Row } from "../../domain/sessions/SessionList.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { PaneKeys } from "../../services/PaneKeys.ts"
import type { Processes } from "../../services/Processes.ts"
import { Screen } from "../../services/Screen.ts"
import type { Settings } from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import { Approver, type Ruled } from "../approvals/Approver.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import * as Everywhere from "../machines/Everywhere.ts"
import type { Machines } from "../machines/Machines.ts"
import * as Notify from "../notify/Notify.ts"
import { Conversations } from "../sessions/Conversations.ts"
import { History } from "../sessions/History.ts"
import type { SessionError } from "../sessions/SessionError.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as SettingsFile from "../settings/SettingsFile.ts"
import * as Sending from "../steering/Sending.ts"
import { Steering } from "../steering/Steering.ts"
import { Launcher } from "../terminal/Launcher.ts"
import * as DeckFeed from "./DeckFeed.ts"

type Needs =
  | Approver
  | Conversations
  | Environment
  | Files
  | Git
  | History
  | Launcher
  | Machines
  | PaneKeys
  | Processes
  | Screen
  | Sessions
  | Settings
  | State
  | Steering

type Report<E = never> = Effect.Effect<ReadonlyArray<Message>, E, Needs>

/** Reports the result of some work, or the reason why it failed. */
const attempt = <A, R>(
  work: Effect.Effect<A, SessionError, R>,
  report: (result: Result.Result<A, string>) => Message,
): Effect.Effect<ReadonlyArray<Message>, never, R> =>
  Effect.map(Effect.result(Effect.mapError(work, ({ message }) => message)), (result) => [report(result)])

const notice = (text: string, tone: Tone): Message => ({ _tag: "Notice", text, tone })

/** `FileRead` is sent first, so that a request already has its diff when it appears. */
const messagesOf = (ruled: Ruled): Report =>
  Effect.map(readReplaced(ruled.request), (text) => [
    ...(text === undefined ? [] : [{ _tag: "FileRead", request: ruled.request, text } as const]),
    { _tag: "Ruled", ...ruled },
  ])

const applyRules = (sessions: SessionList): Report =>
  Approver.use(({ autoAnswer }) => autoAnswer(sessions)).pipe(
    Effect.flatMap((rulings) => Effect.forEach(rulings, messagesOf)),
    Effect.map((messages) => messages.flat()),
  )

const jump = (row: Row, label: string, sessions: SessionList): Report<Error> =>
  Everywhere.jump(row, sessions).pipe(
    Effect.flatMap((arrival) =>
      arrival._tag === "Focused"
        ? Effect.succeed([notice(`${label}: ${arrival.where}`, "good")])
        : Screen.use((screen) => Effect.as(screen.lend(arrival.attach), [])),
    ),
    Effect.catch((error) =>
      Effect.succeed([
        notice(`Cannot jump to ${label}: ${error.message}.`, "warning"),
        ...(error._tag === "TerminalError" && error.reason === "gone"
          ? [{ _tag: "PaneGone", session: row.id } as const]
          : []),
      ]),
    ),
  )

const changeSetup = (
  change: Effect.Effect<void, Error, Environment | Files | Processes | Settings | State | PaneKeys>,
  done: string,
): Report<Error> =>
  Effect.map(Effect.andThen(change, DeckFeed.readSetup), (setup) => [
    { _tag: "SetupRead", setup },
    notice(done, "good"),
  ])

const send = Effect.fnUntraced(function* ({ recipient, text, isNow }: Extract<Action, { readonly _tag: "Send" }>) {
  const [id, steering] = [yield* Sending.newId, yield* Steering]
  const result = yield* Effect.result(steering.send(recipient.session, { id, text, isNow }))
  const message: Message =
    Result.isFailure(result) && result.failure.isUncertain
      ? { _tag: "MaybeSent", recipient, why: result.failure.message }
      : { _tag: "Sent", id, recipient, text, result: Result.mapError(result, (error) => error.message) }
  return [message]
})

/** Gives what to tell the user. */
const carryOut = Effect.fnUntraced(function* (session: string, order: Order) {
  const [steering, launcher] = [yield* Steering, yield* Launcher]
  switch (order._tag) {
    case "Interrupt":
      return yield* Effect.as(steering.interrupt(session), "interrupted")
    case "HandOff":
      return yield* Effect.as(steering.handOff(session), "the handoff has begun")
    case "End":
      return yield* Effect.as(steering.end(session), "ended")
    case "Undo":
      // The report repeats the plan that the user has confirmed, and ends with how to reverse it.
      return (yield* steering.undo(session, order.snapshot)).split("\n").at(-1) ?? ""
    case "Resume":
      return `reopened in ${yield* launcher.resume(session)}`
    case "Dismiss":
      return yield* Effect.as(launcher.dismiss(session), "dismissed")
  }
})

export const perform = (action: Action): Report => {
  const report: Report<Error> = Match.valueTags(action, {
    Answer: ({ card, answer }): Report =>
      Effect.map(
        Approver.use((approver) => approver.answer(card.request, answer)),
        (outcome) => [{ _tag: "Answered", card, answer, outcome }],
      ),
    ApplyRules: ({ sessions }) => applyRules(sessions),
    SetYolo: ({ isOn, sessions }) =>
      Effect.andThen(
        Approver.use(({ yolo }) => yolo.set(isOn)),
        applyRules(sessions),
      ),
    Jump: ({ row, label, sessions }) => jump(row, label, sessions),
    Launch: ({ task }) =>
      attempt(
        Launcher.use(({ start }) => start(task)),
        (result) => ({ _tag: "Started", task, result }),
      ),
    Suggest: ({ typed }): Report =>
      Launcher.use(({ suggest }) => suggest(typed)).pipe(
        Log.orElseQuietly("No folders were suggested.", []),
        Effect.map((folders) => [{ _tag: "Suggested", typed, folders }]),
      ),
    ReadHistory: (): Report<Error> =>
      Effect.map(
        History.use(({ since }) => since(0, MAX_LOG_ENTRIES)),
        ({ events }) => [{ _tag: "HistoryRead", events }],
      ),
    ReadAnswers: ({ since, afterMs }): Report =>
      History.use((history) => history.since(since, MAX_LOG_ENTRIES, StoredEvents.ANSWERS)).pipe(
        Effect.delay(afterMs),
        Effect.map(({ events }) => events),
        Log.orElseQuietly("The log lacks answers that were given elsewhere.", []),
        Effect.map((events) => [{ _tag: "AnswersRead", events }]),
      ),
    ReadOverview: ({ session }) =>
      attempt(
        Conversations.use(({ overview }) => overview(session)),
        (result) => ({ _tag: "OverviewRead", session, result }),
      ),
    ReadPage: ({ session, name }) =>
      attempt(
        Conversations.use(({ page }) => page(session, name)),
        (result) => ({ _tag: "PageRead", session, result }),
      ),
    ReadDiff: ({ session }) =>
      attempt(
        Conversations.use(({ diff }) => diff(session)),
        (result) => ({ _tag: "DiffRead", session, result }),
      ),
    MarkRead: ({ session }) =>
      Conversations.use(({ markRead }) => markRead(session)).pipe(Log.ignore("A reply stays unread."), Effect.as([])),
    PreviewUndo: ({ session }) =>
      attempt(
        Steering.use(({ previewUndo }) => previewUndo(session)),
        (result) => ({ _tag: "UndoPreviewed", session, result }),
      ),
    Send: send,
    AwaitStart: ({ prompt }) =>
      attempt(
        Steering.use(({ awaitStart }) => awaitStart(prompt.recipient.session, prompt.id)),
        (result) => ({ _tag: "Dequeued", prompt, result }),
      ),
    Order: ({ recipient, order }) =>
      attempt(carryOut(recipient.session, order), (result) => ({ _tag: "Ordered", recipient, result })),
    Notify: ({ alerts }) => Effect.as(Notify.send(alerts), []),
    Configure: ({ setting, value }) =>
      changeSetup(SettingsFile.set(setting, value), `Saved: ${setting.key} is ${Preferences.spell(value)}.`),
    Import: ({ offer }) =>
      changeSetup(RulesStore.accept(offer), `Wrote ${Text.count(offer.ruleCount, "rule")} to ${offer.to}.`),
    Wake: ({ afterMs }): Report => Effect.as(Effect.sleep(afterMs), [{ _tag: "Tick" }]),
    Reload: () => Sessions.use(({ reload }) => Effect.as(reload, [])),
    Suspend: () => Screen.use((screen) => Effect.as(screen.suspend, [])),
    Quit: () => Effect.succeed([]),
  })
  return Effect.catch(report, ({ message }) => Effect.succeed([notice(message, "bad")]))
}

/** The text that an edit would change. The deck reads it itself, so that no copy of the file is ever stored. */
export const readReplaced = Effect.fnUntraced(
  function* (request: Request.Request) {
    const call = ToolCall.decode(request)
    if (call._tag !== "Edit" || Address.machine(request.session) !== undefined) return undefined
    const path = Path.resolve(request.cwd, Path.expand(call.path, (yield* Environment).folders.home))
    const text = yield* Files.use((files) => files.read(path, Request.MAX_INPUT_BYTES))
    // Different secrets get the same mask, so a line that changes could look unchanged.
    return request.fidelity === "exact" && Shield.find(text ?? "").length === 0 ? text : undefined
  },
  Log.orElseQuietly("The file that a call replaces is not shown.", undefined),
)
