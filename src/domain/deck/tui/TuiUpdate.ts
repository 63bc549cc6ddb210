/** Turns a terminal's events into intents for the model, and keeps the view in step with it. */
import * as Match from "effect/Match"
import * as Time from "../../base/Time.ts"
import * as Model from "../Model.ts"
import type { Message, Step } from "../Step.ts"
import * as Update from "../Update.ts"
import * as DialogKeys from "./DialogKeys.ts"
import * as Editor from "./Editor.ts"
import * as FormKeys from "./FormKeys.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as Mouse from "./Mouse.ts"
import * as Tui from "./Tui.ts"

const page = (topic: Tui.Topic): Tui.Dialog => ({ _tag: "Page", topic, scroll: 0 })

const dialogFor: (prompt: Model.Prompt) => Tui.Dialog = Match.typeTags<Model.Prompt, Tui.Dialog>()({
  Yolo: () => page("yolo"),
  Confirm: () => page("confirm"),
  Diff: () => page("diff"),
  Choice: (prompt) => ({ ...prompt, answered: [], ticked: [], cursor: 0 }),
  Ways: (prompt) => ({ ...prompt, cursor: 0 }),
  Compose: ({ recipients, text }) => ({ _tag: "Compose", recipients, editor: Editor.of(text), isNow: false }),
  Task: ({ task: { folder, prompt, inWorktree } }) => ({
    _tag: "Task",
    folder: Editor.of(folder),
    prompt: Editor.of(prompt),
    inWorktree,
    field: "folder",
    picked: -1,
  }),
  Reason: (purpose) => ({ _tag: "Prompt", purpose, text: purpose.text }),
  LateReason: (purpose) => ({ _tag: "Prompt", purpose, text: purpose.text }),
})

const dispatch = ([tui, ...actions]: Step<Tui.Tui>, message: Message): Step<Tui.Tui> => {
  const [model, ...more] = Update.update(tui, message, tui.now)
  const dialog = model.prompt && model.prompt !== tui.prompt ? dialogFor(model.prompt) : tui.dialog
  const scrolledBack = model.reading?.isPaused ? tui.scrolledBack : 0
  return [{ ...tui, ...model, dialog, scrolledBack }, ...actions, ...more]
}

const isWriting = ({ dialog }: Tui.Tui): boolean => dialog?._tag === "Compose" || dialog?._tag === "Task"

const press = (tui: Tui.Tui, typed: string): KeyBindings.Change => {
  const key = FormKeys.NEW_LINE_KEYS.includes(typed) && !isWriting(tui) ? "enter" : typed
  return tui.dialog ? DialogKeys.press(tui, tui.dialog, key) : KeyBindings.press(tui, key)
}

/** A prompt that is being written is first kept as a draft, so that it is printed when the deck closes. */
const quit = (tui: Tui.Tui): KeyBindings.Change => [
  ...(isWriting(tui) ? press(tui, "escape") : ([tui] as const)),
  { _tag: "Quit" },
]

const translate = (tui: Tui.Tui, event: Tui.Event | Message): KeyBindings.Change => {
  if (event._tag === "Paste") return DialogKeys.paste(tui, event.text)
  if (event._tag === "Resized") return [{ ...tui, size: event.size }]
  if (event._tag === "Mouse") return Mouse.act(tui, event)
  if (event._tag === "Quit" || (event._tag === "Key" && event.key === "ctrl-c")) return quit(tui)
  return event._tag === "Key" ? press({ ...tui, flash: undefined }, event.key) : [tui, event]
}

/** A reply counts as read once the user acts while it is on screen. An open deck alone proves nothing. */
const markSeen = (step: Step<Tui.Tui>, event: Tui.Event | Message): Step<Tui.Tui> => {
  const [tui] = step
  const isPresent = event._tag === "Key" || event._tag === "Mouse"
  const isInView = () => Layout.of(tui).session.rows > 0 && (tui.dialog === undefined || tui.dialog._tag === "Reader")
  return isPresent && Model.selectedRow(tui)?.isUnread && isInView() ? dispatch(step, { _tag: "Seen" }) : step
}

/** Whether the focused request is somewhere else on screen than before, or was covered by a dialog. */
const hasMoved = (before: Tui.Tui, after: Tui.Tui): boolean =>
  (["size", "body", "scroll", "enlarged"] as const).some((field) => before[field] !== after[field]) ||
  (before.dialog !== undefined && after.dialog === undefined)

export const update = (before: Tui.Tui, event: Tui.Event | Message, now: number): Step<Tui.Tui> => {
  if (event._tag === "Key" && event.key === "ctrl-z") return [before, { _tag: "Suspend" }]
  const [seen, ...marks] = markSeen([{ ...before, now }], event)
  const [changed, ...messages] = translate(seen, event)
  const [updated, ...actions] = messages.reduce(dispatch, [changed, ...marks])
  const tui = Tui.settle(updated)
  const step: Step<Tui.Tui> = hasMoved(before, tui) ? dispatch([tui, ...actions], { _tag: "Moved" }) : [tui, ...actions]
  return tui.selected === before.selected ? step : markSeen(step, event)
}

/** Call this after each frame. It tells the model once the end of the focused request is on screen. */
export const drawn = (tui: Tui.Tui, now: number): Step<Tui.Tui> =>
  tui.focus && tui.focus.armedAt === undefined && Layout.requestRoom(tui).rows > 0 && Layout.isReadToEnd(tui)
    ? update(tui, { _tag: "Shown", serial: tui.focus.serial }, now)
    : [tui]

/** Whether anything on screen changes each second. If not, the regular reading of the sessions is often enough. */
export const countsSeconds = (tui: Tui.Tui): boolean => {
  const times = [
    tui.steadyUntil,
    tui.flash?.until,
    tui.log.at(-1)?.at,
    ...Layout.rowsInView(tui).flatMap((it) => [it.since, it.staleSince, it.handoffAt]),
  ]
  return tui.cards.length > 0 || times.some((time) => time !== undefined && tui.now - time < Time.MINUTE)
}
