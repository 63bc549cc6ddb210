/** What each key does while a dialog is open. */
import * as Match from "effect/Match"
import * as Text from "../../base/Text.ts"
import type { Intent } from "../Intent.ts"
import * as Preferences from "../Preferences.ts"
import * as Box from "./Box.ts"
import type { Change } from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as Pages from "./Pages.ts"
import type { Dialog, DialogOf, Tui } from "./Tui.ts"

const MAX_TYPED = 2000

const STEPS: Readonly<Record<string, number>> = { j: 1, down: 1, k: -1, up: -1, G: Infinity, g: -Infinity }
const PAGES: Readonly<Record<string, number>> = { " ": 1, pagedown: 1, pageup: -1, end: Infinity, home: -Infinity }
const CHANGES: Readonly<Record<string, 1 | -1>> = { enter: 1, " ": 1, right: 1, l: 1, left: -1, h: -1 }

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

const inPage = (tui: Tui, dialog: DialogOf<"Page">, key: string): Change => {
  const { topic } = dialog
  // A capital Y confirms, because the user is in the habit of pressing y.
  if (topic === "yolo" && key === "Y") return close(tui, { _tag: "ConfirmYolo" })
  if (topic === "import" && ["Y", "N"].includes(key)) return close(tui, { _tag: "Import", withRules: key === "Y" })
  if (["escape", "q", "n", "enter", "?", "l"].includes(key)) return close(tui)
  const room = Box.inside(Layout.dialog(tui))
  const last = Math.max(0, Pages.of(tui, topic, room.columns).lines.length - room.rows)
  const step = STEPS[key] ?? (PAGES[key] ?? 0) * (room.rows - 1)
  return [{ ...tui, dialog: { ...dialog, scroll: Box.clamp(dialog.scroll + step, 0, last) } }]
}

const inSettings = (tui: Tui, dialog: DialogOf<"Settings">, key: string): Change => {
  if (["escape", "q", ","].includes(key)) return close(tui)
  const [preference, step] = [Preferences.all[dialog.cursor], CHANGES[key]]
  if (preference && step) return [tui, { _tag: "ChangeSetting", preference, step }]
  const cursor = Box.clamp(dialog.cursor + (STEPS[key] ?? 0), 0, Preferences.all.length - 1)
  return [{ ...tui, dialog: { ...dialog, cursor } }]
}

const inChoice = (tui: Tui, dialog: DialogOf<"Choice">, key: string): Change => {
  const { card, ticked } = dialog
  const questions = card.detail._tag === "Questions" ? card.detail.questions : []
  const question = questions[dialog.answered.length]
  if (question === undefined || key === "escape") return close(tui)
  if (key === "enter") {
    const answered = [...dialog.answered, ticked.length > 0 ? ticked : [dialog.cursor]]
    return answered.length < questions.length
      ? [{ ...tui, dialog: { ...dialog, answered, ticked: [], cursor: 0 } }]
      : close(tui, { _tag: "Choose", choices: answered })
  }
  const isNumbered = /^[1-9]$/.test(key) && Number(key) <= question.options.length
  const wanted = isNumbered ? Number(key) - 1 : dialog.cursor + (STEPS[key] ?? 0)
  const cursor = Box.clamp(wanted, 0, question.options.length - 1)
  const flipped = ticked.includes(cursor) ? ticked.filter((option) => option !== cursor) : [...ticked, cursor]
  const isFlip = question.multiSelect && (isNumbered || key === " ")
  return [{ ...tui, dialog: { ...dialog, cursor, ticked: isFlip ? flipped : ticked } }]
}

export const press = (tui: Tui, dialog: Dialog, key: string): Change =>
  Match.valueTags(dialog, {
    Prompt: (prompt) => inPrompt(tui, prompt, key),
    Page: (page) => inPage(tui, page, key),
    Settings: (settings) => inSettings(tui, settings, key),
    Choice: (choice) => inChoice(tui, choice, key),
  })

/** Pasted text goes into a prompt or is dropped. It is never taken as commands. */
export const paste = (tui: Tui, text: string): Change =>
  tui.dialog?._tag === "Prompt" ? retype(tui, tui.dialog, tui.dialog.text + Text.plain(text)) : [tui]
