/** Turns a terminal's events into intents for the model, and keeps the view in step with it. */
import * as Time from "../../base/Time.ts"
import type { Prompt } from "../Model.ts"
import type { Message, Step } from "../Step.ts"
import * as Update from "../Update.ts"
import * as DialogKeys from "./DialogKeys.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as Tui from "./Tui.ts"

const dialogFor = (prompt: Prompt): Tui.Dialog => {
  if (prompt._tag === "Yolo") return { _tag: "Page", topic: "yolo", scroll: 0 }
  if (prompt._tag === "Choice") return { ...prompt, answered: [], ticked: [], cursor: 0 }
  return { _tag: "Prompt", purpose: prompt, text: prompt.text }
}

const dispatch = ([tui, ...actions]: Step<Tui.Tui>, message: Message): Step<Tui.Tui> => {
  const [model, ...more] = Update.update(tui, message, tui.now)
  const dialog = model.prompt && model.prompt !== tui.prompt ? dialogFor(model.prompt) : tui.dialog
  return [{ ...tui, ...model, dialog }, ...actions, ...more]
}

const translate = (tui: Tui.Tui, event: Tui.Event | Message): KeyBindings.Change => {
  if (event._tag === "Paste") return DialogKeys.paste(tui, event.text)
  if (event._tag === "Resized") return [{ ...tui, size: event.size }]
  if (event._tag !== "Key") return [tui, event]
  if (event.key === "ctrl-c") return [tui, { _tag: "Quit" }]
  const quiet = { ...tui, flash: undefined }
  return tui.dialog ? DialogKeys.press(quiet, tui.dialog, event.key) : KeyBindings.press(quiet, event.key)
}

/** Whether the focused request is somewhere else on screen than before, or was covered by a dialog. */
const hasMoved = (before: Tui.Tui, after: Tui.Tui): boolean =>
  (["size", "body", "scroll", "enlarged"] as const).some((field) => before[field] !== after[field]) ||
  (before.dialog !== undefined && after.dialog === undefined)

export const update = (before: Tui.Tui, event: Tui.Event | Message, now: number): Step<Tui.Tui> => {
  if (event._tag === "Key" && event.key === "ctrl-z") return [before, { _tag: "Suspend" }]
  const [changed, ...messages] = translate({ ...before, now }, event)
  const [updated, ...actions] = messages.reduce(dispatch, [changed])
  const tui = Tui.settle(updated)
  return hasMoved(before, tui) ? dispatch([tui, ...actions], { _tag: "Moved" }) : [tui, ...actions]
}

/** Call this after each frame. It tells the model once the end of the focused request is on screen. */
export const drawn = (tui: Tui.Tui, now: number): Tui.Tui =>
  tui.focus && tui.focus.armedAt === undefined && Layout.requestRoom(tui).rows > 0 && Layout.isReadToEnd(tui)
    ? update(tui, { _tag: "Shown", serial: tui.focus.serial }, now)[0]
    : tui

/** Whether anything on screen changes each second. If not, the regular reading of the sessions is often enough. */
export const countsSeconds = (tui: Tui.Tui): boolean => {
  const times = [tui.steadyUntil, tui.flash?.until, tui.log.at(-1)?.at, ...Layout.rowsInView(tui).map((it) => it.since)]
  return tui.cards.length > 0 || times.some((time) => time !== undefined && tui.now - time < Time.MINUTE)
}
