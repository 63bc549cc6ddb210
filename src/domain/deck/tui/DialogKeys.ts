/** What each key does while a dialog is open. */
import * as Match from "effect/Match"
import * as Answer from "../../approvals/Answer.ts"
import * as Text from "../../base/Text.ts"
import type * as Model from "../Model.ts"
import * as Preferences from "../Preferences.ts"
import * as RequestQueue from "../RequestQueue.ts"
import type { Step } from "../Step.ts"
import * as Box from "./Box.ts"
import * as Key from "./Key.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as Pages from "./Pages.ts"

const MAX_TYPED = 2000

const STEPS: Readonly<Record<string, number>> = { j: 1, down: 1, k: -1, up: -1, G: Infinity, g: -Infinity }
const PAGES: Readonly<Record<string, number>> = {
  " ": 1,
  "page-down": 1,
  "page-up": -1,
  end: Infinity,
  home: -Infinity,
}

/** The request behind a dialog was out of sight, and may be a new one. */
const close = (model: Model.Model): Model.Model => RequestQueue.disarm({ ...model, dialog: undefined })

const retype = (model: Model.Model, dialog: Model.DialogOf<"Prompt">, typed: string): Model.Model => {
  const text = Text.clip(typed, MAX_TYPED)
  return { ...model, dialog: { ...dialog, text }, filter: dialog.purpose._tag === "Filter" ? text : model.filter }
}

const inPrompt = (model: Model.Model, dialog: Model.DialogOf<"Prompt">, key: string): Step => {
  const { text, purpose } = dialog
  switch (key) {
    case "escape":
      return [close(retype(model, dialog, ""))]
    case "backspace":
      return [retype(model, dialog, text.replace(/.$/su, ""))]
    case "ctrl-w":
      return [retype(model, dialog, text.replace(/[^ /]*[ /]*$/, ""))]
    case "ctrl-u":
      return [retype(model, dialog, "")]
    case "enter":
      return Match.valueTags(purpose, {
        Filter: (): Step => [close(model)],
        Folder: (): Step => [close(model), { _tag: "Launch", folder: text }],
        LateReason: (): Step => [RequestQueue.keepReason(close(model), text)],
        Reason: ({ card }) => RequestQueue.send(close(model), card, Answer.deny(text.trim())),
      })
    default:
      return [Key.isCharacter(key) ? retype(model, dialog, text + Text.plain(key)) : model]
  }
}

const inPage = (model: Model.Model, dialog: Model.DialogOf<"Page">, key: string): Step => {
  const { topic } = dialog
  const { offer } = model.setup
  // Not y, which the hand is used to pressing.
  if (topic === "yolo" && key === "Y") return KeyBindings.setYolo(close(model), true)
  if (topic === "import" && key === "Y" && offer !== undefined) return [close(model), { _tag: "Import", offer }]
  if (topic === "import" && key === "N" && offer !== undefined)
    return [close(model), { _tag: "Import", offer: { ...offer, text: "rules: []\n", ruleCount: 0 } }]
  if (["escape", "q", "n", "enter", "?", "l"].includes(key)) return [close(model)]
  const room = Box.inside(Layout.dialog(model))
  const last = Math.max(0, Pages.of(model, topic, room.columns).lines.length - room.rows)
  const step = STEPS[key] ?? (PAGES[key] ?? 0) * (room.rows - 1)
  return [{ ...model, dialog: { ...dialog, scroll: Box.clamp(dialog.scroll + step, 0, last) } }]
}

const inSettings = (model: Model.Model, dialog: Model.DialogOf<"Settings">, key: string): Step => {
  if (["escape", "q", ","].includes(key)) return [close(model)]
  const preference = Preferences.all[dialog.cursor]
  const turn = ["enter", " ", "right", "l"].includes(key) ? 1 : ["left", "h"].includes(key) ? -1 : 0
  if (preference !== undefined && turn !== 0) return [model, Preferences.turn(preference, model.setup.sources, turn)]
  const cursor = Box.clamp(dialog.cursor + (STEPS[key] ?? 0), 0, Preferences.all.length - 1)
  return [{ ...model, dialog: { ...dialog, cursor } }]
}

const inChoice = (model: Model.Model, dialog: Model.DialogOf<"Choice">, key: string): Step => {
  const { card, ticked } = dialog
  const questions = card.detail._tag === "Questions" ? card.detail.questions : []
  const question = questions[dialog.answered.length]
  if (question === undefined || key === "escape") return [close(model)]
  if (key === "enter") {
    const answered = [...dialog.answered, ticked.length > 0 ? ticked : [dialog.cursor]]
    return answered.length < questions.length
      ? [{ ...model, dialog: { ...dialog, answered, ticked: [], cursor: 0 } }]
      : RequestQueue.send(close(model), card, Answer.choose(answered))
  }
  const isNumbered = /^[1-9]$/.test(key) && Number(key) <= question.options.length
  const cursor = Box.clamp(
    isNumbered ? Number(key) - 1 : dialog.cursor + (STEPS[key] ?? 0),
    0,
    question.options.length - 1,
  )
  const flipped = ticked.includes(cursor) ? ticked.filter((option) => option !== cursor) : [...ticked, cursor]
  const isFlip = question.multiSelect && (isNumbered || key === " ")
  return [{ ...model, dialog: { ...dialog, cursor, ticked: isFlip ? flipped : ticked } }]
}

export const press = (model: Model.Model, dialog: Model.Dialog, key: string): Step =>
  Match.valueTags(dialog, {
    Prompt: (prompt) => inPrompt(model, prompt, key),
    Page: (page) => inPage(model, page, key),
    Settings: (settings) => inSettings(model, settings, key),
    Choice: (choice) => inChoice(model, choice, key),
  })

export const paste = (model: Model.Model, text: string): Model.Model =>
  model.dialog?._tag === "Prompt" ? retype(model, model.dialog, model.dialog.text + Text.plain(text)) : model
