/** Carries out the actions of an update, and reports their results as messages. */
import * as Effect from "effect/Effect"
import * as Match from "effect/Match"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Tone } from "../../domain/deck/Model.ts"
import * as Preferences from "../../domain/deck/Preferences.ts"
import type { Action, Message } from "../../domain/deck/Step.ts"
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
import type { Approver, Ruled } from "../approvals/Approver.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import * as Notify from "../notify/Notify.ts"
import * as SettingsFile from "../settings/SettingsFile.ts"
import * as Jump from "../terminal/Jump.ts"
import * as NewSession from "../terminal/NewSession.ts"
import * as DeckFeed from "./DeckFeed.ts"

type Report<E = never> = Effect.Effect<
  ReadonlyArray<Message>,
  E,
  Environment | Files | Git | Processes | Settings | State | PaneKeys | Screen
>

export interface Tools {
  readonly approver: Approver["Service"]
  readonly reload: Effect.Effect<void>
}

const notice = (text: string, tone: Tone): Message => ({ _tag: "Notice", text, tone })

/** `FileRead` is sent first, so that a request already has its diff when it appears. */
const messagesOf = (ruled: Ruled): Report =>
  Effect.map(readReplaced(ruled.request), (text) => [
    ...(text === undefined ? [] : [{ _tag: "FileRead", request: ruled.request, text } as const]),
    { _tag: "Ruled", ...ruled },
  ])

const applyRules = (approver: Approver["Service"], sessions: SessionList): Report =>
  approver.autoAnswer(sessions).pipe(
    Effect.flatMap((rulings) => Effect.forEach(rulings, messagesOf)),
    Effect.map((messages) => messages.flat()),
  )

const jump = (row: Row, label: string, sessions: SessionList): Report<Error> =>
  Jump.toSession(row, sessions).pipe(
    Effect.flatMap((arrival) =>
      arrival._tag === "Focused"
        ? Effect.succeed([notice(`${label}: ${arrival.where}`, "good")])
        : Screen.use((screen) => Effect.as(screen.lend(arrival.attach), [])),
    ),
    Effect.catch((error) =>
      Effect.succeed([
        notice(`Cannot jump to ${label}: ${error.message}.`, "warning"),
        ...(error._tag === "TerminalError" && error.reason === "gone"
          ? [{ _tag: "Lost", session: row.id } as const]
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

export const perform = (action: Action, { approver, reload }: Tools): Report => {
  const report: Report<Error> = Match.valueTags(action, {
    Answer: ({ card, answer }): Report =>
      Effect.map(approver.answer(card.request, answer), (outcome) => [{ _tag: "Answered", card, answer, outcome }]),
    ApplyRules: ({ sessions }) => applyRules(approver, sessions),
    SetYolo: ({ isOn, sessions }) => Effect.andThen(approver.yolo.set(isOn), applyRules(approver, sessions)),
    Jump: ({ row, label, sessions }) => jump(row, label, sessions),
    Launch: ({ folder }) =>
      Effect.map(NewSession.start({ folder, prompt: "", inWorktree: false }), (place) => [
        notice(`Started in ${place}.`, "good"),
      ]),
    Notify: ({ alerts }) => Effect.as(Notify.send(alerts), []),
    Configure: ({ setting, value }) =>
      changeSetup(SettingsFile.set(setting, value), `Saved: ${setting.key} is ${Preferences.spell(value)}.`),
    Import: ({ offer }) =>
      changeSetup(RulesStore.accept(offer), `Wrote ${Text.count(offer.ruleCount, "rule")} to ${offer.to}.`),
    Wake: ({ afterMs }): Report => Effect.as(Effect.sleep(afterMs), [{ _tag: "Tick" }]),
    Reload: () => Effect.as(reload, []),
    Suspend: () => Screen.use((screen) => Effect.as(screen.suspend, [])),
    Quit: () => Effect.succeed([]),
  })
  return Effect.catch(report, ({ message }) => Effect.succeed([notice(message, "bad")]))
}

/** The text that a `Write` would replace. The deck reads it itself, so that no copy of the file is ever stored. */
export const readReplaced = Effect.fnUntraced(
  function* (request: Request.Request) {
    const call = ToolCall.decode(request)
    if (call._tag !== "Edit" || call.replaced !== undefined) return undefined
    const path = Path.resolve(request.cwd, Path.expand(call.path, (yield* Environment).folders.home))
    const text = yield* Files.use((files) => files.read(path, Request.MAX_INPUT_BYTES))
    // Different secrets get the same mask, so a line that changes could look unchanged.
    return request.fidelity === "exact" && Shield.find(text ?? "").length === 0 ? text : undefined
  },
  Log.orElseQuietly("The file that a call replaces is not shown.", undefined),
)
