/** The deck's one way to change: a message in, the next model and some actions out. */
import * as Match from "effect/Match"
import * as Time from "../text/Time.ts"
import * as Commands from "./Commands.ts"
import * as Dialogs from "./Dialogs.ts"
import * as Events from "./Events.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as Queue from "./Queue.ts"
import * as Sessions from "./Sessions.ts"
import type { Message, Step } from "./Step.ts"

const press = (model: Model.Model, key: string): Step => {
  if (key === "ctrl-c") return [model, { _tag: "Quit" }]
  if (key === "ctrl-z") return [model, { _tag: "Suspend" }]
  const quiet = { ...model, flash: undefined }
  return model.dialog === undefined ? Commands.press(quiet, key) : Dialogs.press(quiet, model.dialog, key)
}

const react = (model: Model.Model, message: Message): Step =>
  Match.valueTags(message, {
    Key: ({ key }) => press(model, key),
    Paste: ({ text }): Step => [Dialogs.paste(model, text)],
    // It also comes when the deck gets its terminal back, after a time in which nothing was seen.
    Resized: ({ size }): Step => [Queue.disarm({ ...model, size })],
    Closed: (): Step => [model, { _tag: "Quit" }],
    Tick: () => Events.tick(model),
    Surveyed: ({ roster }) => Events.surveyed(model, roster),
    SetupRead: ({ setup }): Step => [{ ...model, setup }],
    Ruled: ({ request, ruling }): Step => [Events.ruled(model, request, ruling)],
    FileRead: ({ request, text }): Step => [Queue.compare(model, request, text)],
    Answered: ({ card, answer, outcome }): Step => [Events.answered(model, card, answer, outcome)],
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
    ...Sessions.inView(model).map(({ since }) => since),
  ].some((time) => time !== undefined && model.now - time < Time.MINUTE)

export const update = (model: Model.Model, message: Message, now: number): Step => {
  const [next, ...actions] = react({ ...model, now }, message)
  return [Sessions.settle(Queue.settle(next)), ...actions]
}
