/** Carries out what an update asks for, and says what came of it. */
import * as Effect from "effect/Effect"
import * as Match from "effect/Match"
import type { Tone } from "../../domain/dashboard/Model.ts"
import * as Preferences from "../../domain/dashboard/Preferences.ts"
import type { Action, Message } from "../../domain/dashboard/Step.ts"
import type { Roster, Row } from "../../domain/deck/Roster.ts"
import * as Count from "../../domain/screen/Count.ts"
import type { Core } from "../../services/Core.ts"
import { Screen } from "../../services/Screen.ts"
import * as Write from "../config/Write.ts"
import type { Desk, Ruled } from "../deck/Desk.ts"
import * as Rulebook from "../deck/Rulebook.ts"
import * as Notify from "../notify/Notify.ts"
import * as Jump from "../terminal/Jump.ts"
import * as Launch from "../terminal/Launch.ts"
import * as Feed from "./Feed.ts"
import * as Replaced from "./Replaced.ts"

type Report<E = never> = Effect.Effect<ReadonlyArray<Message>, E, Core | Screen>

export interface Tools {
  readonly desk: Desk
  readonly reload: Effect.Effect<void>
}

const told = (text: string, tone: Tone): Message => ({ _tag: "Told", text, tone })

/** The file comes first, so that a request is whole when it appears. */
const newsOf = (ruled: Ruled): Report =>
  Effect.map(Replaced.read(ruled.request), (text) => [
    ...(text === undefined ? [] : [{ _tag: "FileRead", request: ruled.request, text } as const]),
    { _tag: "Ruled", ...ruled },
  ])

const applyRules = (desk: Desk, roster: Roster): Report =>
  desk.autoAnswer(roster).pipe(
    Effect.flatMap((rulings) => Effect.forEach(rulings, newsOf)),
    Effect.map((news) => news.flat()),
  )

const jump = (row: Row, label: string, roster: Roster): Report<Error> =>
  Jump.toSession(row, roster).pipe(
    Effect.flatMap((arrival) =>
      arrival._tag === "Focused"
        ? Effect.succeed([told(`${label}: ${arrival.where}`, "good")])
        : Screen.use((screen) => Effect.as(screen.lend(arrival.attach), [])),
    ),
    Effect.catchTag("TerminalError", ({ message, isGone }) =>
      Effect.succeed([
        told(`No jump to ${label}: ${message}.`, "warning"),
        ...(isGone ? [{ _tag: "Lost", session: row.id } as const] : []),
      ]),
    ),
  )

const changeSetup = (change: Effect.Effect<void, Error, Core>, done: string): Report<Error> =>
  Effect.map(Effect.andThen(change, Feed.readSetup), (setup) => [{ _tag: "SetupRead", setup }, told(done, "good")])

export const perform = (action: Action, { desk, reload }: Tools): Report => {
  const report: Report<Error> = Match.valueTags(action, {
    Answer: ({ card, answer }): Report =>
      Effect.map(desk.answer(card.request, answer), (outcome) => [{ _tag: "Answered", card, answer, outcome }]),
    ApplyRules: ({ roster }) => applyRules(desk, roster),
    SetYolo: ({ isOn, roster }) => Effect.andThen(desk.yolo.set(isOn), applyRules(desk, roster)),
    Jump: ({ row, label, roster }) => jump(row, label, roster),
    Launch: ({ folder }) => Effect.map(Launch.inFolder(folder), (place) => [told(`Started in ${place}.`, "good")]),
    Notify: ({ alerts }) => Effect.as(Notify.send(alerts), []),
    Configure: ({ setting, value }) =>
      changeSetup(Write.set(setting, value), `Saved: ${setting.key} is ${Preferences.spell(value)}.`),
    Import: ({ offer }) =>
      changeSetup(Rulebook.accept(offer), `Wrote ${Count.of(offer.ruleCount, "rule")} to ${offer.to}.`),
    Wake: ({ afterMs }): Report => Effect.as(Effect.sleep(afterMs), [{ _tag: "Tick" }]),
    Reload: () => Effect.as(reload, []),
    Suspend: () => Screen.use((screen) => Effect.as(screen.suspend, [])),
    Quit: () => Effect.succeed([]),
  })
  return Effect.catch(report, ({ message }) => Effect.succeed([told(message, "bad")]))
}
