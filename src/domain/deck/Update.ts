/** The deck's one way to change: a message in, the next model and some actions out. */
import * as Match from "effect/Match"
import * as Time from "../base/Time.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"
import * as Selection from "./Selection.ts"
import * as SessionChanges from "./SessionChanges.ts"
import type { Message, Step } from "./Step.ts"
import * as DialogKeys from "./tui/DialogKeys.ts"
import * as KeyBindings from "./tui/KeyBindings.ts"

const press = (model: Model.Model, key: string): Step => {
  if (key === "ctrl-c") return [model, { _tag: "Quit" }]
  if (key === "ctrl-z") return [model, { _tag: "Suspend" }]
  const quiet = { ...model, flash: undefined }
  return model.dialog === undefined ? KeyBindings.press(quiet, key) : DialogKeys.press(quiet, model.dialog, key)
}

const react = (model: Model.Model, message: Message): Step =>
  Match.valueTags(message, {
    Key: ({ key }) => press(model, key),
    Paste: ({ text }): Step => [DialogKeys.paste(model, text)],
    // It also comes when the deck gets its terminal back, after a time in which nothing was seen.
    Resized: ({ size }): Step => [RequestQueue.disarm({ ...model, size })],
    Closed: (): Step => [model, { _tag: "Quit" }],
    Tick: () => SessionChanges.tick(model),
    Surveyed: ({ roster }) => SessionChanges.surveyed(model, roster),
    SetupRead: ({ setup }): Step => [{ ...model, setup }],
    Ruled: ({ request, ruling }): Step => [SessionChanges.ruled(model, request, ruling)],
    FileRead: ({ request, text }): Step => [RequestQueue.compare(model, request, text)],
    Answered: ({ card, answer, outcome }): Step => [SessionChanges.answered(model, card, answer, outcome)],
    Lost: ({ session }): Step => [Model.changeTrace(model, session, { isLost: true })],
    Told: ({ text, tone }): Step => [Model.say(model, Label.of(text), tone)],
  })

/** Whether anything changes by the second. If not, the regular survey keeps the clocks right, and the deck sleeps. */
export const countsSeconds = (model: Model.Model): boolean =>
  model.cards.length > 0 ||
  [
    model.steadyUntil,
    model.flash?.until,
    model.log.at(-1)?.at,
    ...Selection.inView(model).map(({ since }) => since),
  ].some((time) => time !== undefined && model.now - time < Time.MINUTE)

export const update = (model: Model.Model, message: Message, now: number): Step => {
  const [next, ...actions] = react({ ...model, now }, message)
  return [Selection.settle(RequestQueue.settle(next)), ...actions]
}
