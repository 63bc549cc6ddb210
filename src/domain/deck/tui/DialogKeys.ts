/** What each key does while a dialog is open. */
import * as Match from "effect/Match"
import * as Text from "../../base/Text.ts"
import * as Card from "../Card.ts"
import type { Intent } from "../Intent.ts"
import * as Preferences from "../Preferences.ts"
import * as Box from "./Box.ts"
import * as Editor from "./Editor.ts"
import * as FormKeys from "./FormKeys.ts"
import type { Change } from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as Pages from "./Pages.ts"
import * as SessionPane from "./SessionPane.ts"
import type { Dialog, DialogOf, Tui } from "./Tui.ts"

const MAX_TYPED = 2000

const STEPS: Readonly<Record<string, number>> = { j: 1, down: 1, k: -1, up: -1, G: Infinity, g: -Infinity }
const PAGES: Readonly<Record<string, number>> = { " ": 1, pagedown: 1, pageup: -1, end: Infinity, home: -Infinity }
const CHANGES: Readonly<Record<string, 1 | -1>> = { enter: 1, " ": 1, right: 1, l: 1, left: -1, h: -1 }

const stepOf = (key: string, rows: number): number => STEPS[key] ?? (PAGES[key] ?? 0) * (rows - 1)

const close = (tui: Tui, intent: Intent = { _tag: "Cancel" }): Change => [{ ...tui, dialog: undefined }, intent]

const retype = (tui: Tui, dialog: DialogOf<"Prompt">, typed: string): Change => {
  const text = Text.clip(typed, MAX_TYPED)
  const next = { ...tui, dialog: { ...dialog, text } }
  return dialog.purpose._tag === "Filter" ? [next, { _tag: "Filter", text }] : [next]
}

const inPrompt = (tui: Tui, dialog: DialogOf<"Prompt">, key: string): Change => {
  const { text, purpose } = dialog
  if (key === "escape") return purpose._tag === "Filter" ? close(tui, { _tag: "Filter", text: "" }) : close(tui)
  if (key === "enter") return close(tui, { _tag: "Submit", text })
  if (key === "backspace") return retype(tui, dialog, text.replace(/.$/su, ""))
  if (key === "ctrl-w") return retype(tui, dialog, text.replace(/[^ /]*[ /]*$/, ""))
  if (key === "ctrl-u") return retype(tui, dialog, "")
  return /^.$/su.test(key) ? retype(tui, dialog, text + Text.plain(key)) : [tui]
}

export const scrollPage = (tui: Tui, dialog: DialogOf<"Page">, wanted: number): Change => {
  const { columns, rows } = Box.inside(Layout.dialog(tui))
  const scroll = Box.clamp(wanted, 0, Pages.of(tui, dialog.topic, columns).lines.length - rows)
  return [{ ...tui, dialog: { ...dialog, scroll } }]
}

/** As with a request, the key first scrolls to the end of what would be confirmed. */
const confirm = (tui: Tui, dialog: DialogOf<"Page">): Change => {
  if (tui.prompt?._tag !== "Confirm" || tui.prompt.order === undefined || !Layout.fits(tui.size)) return [tui]
  const { columns, rows } = Box.inside(Layout.dialog(tui))
  const isAtEnd = dialog.scroll + rows >= Pages.of(tui, dialog.topic, columns).lines.length
  return isAtEnd ? close(tui, { _tag: "Confirm" }) : scrollPage(tui, dialog, dialog.scroll + rows - 1)
}

const inPage = (tui: Tui, dialog: DialogOf<"Page">, key: string): Change => {
  const { topic } = dialog
  // A capital Y confirms, because the user is in the habit of pressing y.
  if (topic === "yolo" && key === "Y") return close(tui, { _tag: "ConfirmYolo" })
  if (topic === "confirm" && key === "Y") return confirm(tui, dialog)
  if (topic === "import" && ["Y", "N"].includes(key)) return close(tui, { _tag: "Import", withRules: key === "Y" })
  if (["escape", "q", "n", "enter", "?", "l", "D"].includes(key)) return close(tui)
  const room = Box.inside(Layout.dialog(tui))
  const { stops = [] } = Pages.of(tui, topic, room.columns)
  const stop = { tab: stops.find((at) => at > dialog.scroll), "shift-tab": stops.findLast((at) => at < dialog.scroll) }
  const wanted =
    (key === "tab" || key === "shift-tab" ? stop[key] : undefined) ?? dialog.scroll + stepOf(key, room.rows)
  return scrollPage(tui, dialog, wanted)
}

const inSettings = (tui: Tui, dialog: DialogOf<"Settings">, key: string): Change => {
  if (["escape", "q", ","].includes(key)) return close(tui)
  const [preference, step] = [Preferences.all[dialog.cursor], CHANGES[key]]
  if (preference && step) return [tui, { _tag: "ChangeSetting", preference, step }]
  const cursor = Box.clamp(dialog.cursor + (STEPS[key] ?? 0), 0, Preferences.all.length - 1)
  return [{ ...tui, dialog: { ...dialog, cursor } }]
}

const answerQuestion = (tui: Tui, dialog: DialogOf<"Choice">, picked: ReadonlyArray<number>, text = ""): Change => {
  const answered = [...dialog.answered, { picked, text }]
  return answered.length < Card.questions(dialog.card).length
    ? [{ ...tui, dialog: { ...dialog, answered, ticked: [], cursor: 0, own: undefined } }]
    : close(tui, { _tag: "Choose", choices: answered.map((it) => it.picked), texts: answered.map((it) => it.text) })
}

const inOwnAnswer = (tui: Tui, dialog: DialogOf<"Choice">, own: Editor.Editor, key: string): Change => {
  const text = Editor.text(own).trim()
  if (key === "enter") return text === "" ? [tui] : answerQuestion(tui, dialog, dialog.ticked, text)
  return [{ ...tui, dialog: { ...dialog, own: key === "escape" ? undefined : FormKeys.write(tui, own, key) } }]
}

/** A digit goes to the option with that number. */
const moveAmong = (count: number, cursor: number, key: string): number =>
  /^[1-9]$/.test(key) && Number(key) <= count ? Number(key) - 1 : Box.clamp(cursor + (STEPS[key] ?? 0), 0, count - 1)

const inChoice = (tui: Tui, dialog: DialogOf<"Choice">, key: string): Change => {
  const { card, ticked, own } = dialog
  if (own !== undefined) return inOwnAnswer(tui, dialog, own, key)
  const question = Card.questions(card)[dialog.answered.length]
  if (question === undefined || key === "escape") return close(tui)
  const { options, multiSelect } = question
  const cursor = moveAmong(options.length + (card.request.offers?.takesText ? 1 : 0), dialog.cursor, key)
  const isOwn = cursor === options.length
  const isPick = key === " " || key === String(cursor + 1)
  if (isOwn && (isPick || key === "enter")) return [{ ...tui, dialog: { ...dialog, cursor, own: Editor.of("") } }]
  if (key === "enter") return answerQuestion(tui, dialog, ticked.length > 0 ? ticked : [cursor])
  const flipped = ticked.includes(cursor) ? ticked.filter((option) => option !== cursor) : [...ticked, cursor]
  return [{ ...tui, dialog: { ...dialog, cursor, ticked: multiSelect && isPick ? flipped : ticked } }]
}

const inWays = (tui: Tui, dialog: DialogOf<"Ways">, key: string): Change => {
  if (key === "escape") return close(tui)
  if (key === "enter") return close(tui, { _tag: "PickWay", position: dialog.cursor })
  return [{ ...tui, dialog: { ...dialog, cursor: moveAmong(dialog.ways.length, dialog.cursor, key) } }]
}

const inReader = (tui: Tui, key: string): Change => {
  const left = { ...tui, scrolledBack: 0, dialog: undefined }
  if (["escape", "q", "C"].includes(key)) return [left, { _tag: "FollowLatest" }]
  if (key === "R") return [left, { _tag: "FollowLatest" }, { _tag: "Compose" }]
  return SessionPane.scroll(tui, -stepOf(key, Box.inside(Layout.of(tui).session).rows))
}

export const press = (tui: Tui, dialog: Dialog, key: string): Change =>
  Match.valueTags(dialog, {
    Prompt: (prompt) => inPrompt(tui, prompt, key),
    Page: (page) => inPage(tui, page, key),
    Settings: (settings) => inSettings(tui, settings, key),
    Choice: (choice) => inChoice(tui, choice, key),
    Ways: (ways) => inWays(tui, ways, key),
    Compose: (composer) => FormKeys.inComposer(tui, composer, key),
    Task: (task) => FormKeys.inTask(tui, task, key),
    Reader: () => inReader(tui, key),
  })

const TOO_LONG = `Nothing was pasted: a text can have at most ${Editor.MAX_LENGTH} characters.`

/** Pasted text goes into an input field or is dropped. It is never taken as commands. */
export const paste = (tui: Tui, text: string): Change => {
  const { dialog } = tui
  const into = (editor: Editor.Editor, pasted: string, change: (next: Editor.Editor) => Change): Change => {
    const next = Editor.insert(editor, pasted)
    return next ? change(next) : [tui, { _tag: "Notice", text: TOO_LONG, tone: "bad" }]
  }
  if (dialog?._tag === "Prompt") return retype(tui, dialog, dialog.text + Text.plain(text))
  if (dialog?._tag === "Compose")
    return into(dialog.editor, text, (editor) => [{ ...tui, dialog: { ...dialog, editor } }])
  if (dialog?._tag === "Choice" && dialog.own)
    return into(dialog.own, text, (own) => [{ ...tui, dialog: { ...dialog, own } }])
  if (dialog?._tag !== "Task") return [tui]
  return dialog.field === "folder"
    ? into(dialog.folder, Text.plain(text).trim(), (folder) => FormKeys.typeFolder(tui, dialog, folder))
    : into(dialog.prompt, text, (prompt) => [{ ...tui, dialog: { ...dialog, prompt, field: "prompt" } }])
}
