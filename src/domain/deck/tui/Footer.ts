/** The last line: a prompt, a message, or the keys that matter now. */
import * as Match from "effect/Match"
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as RequestQueue from "../RequestQueue.ts"
import * as Box from "./Box.ts"
import * as Layout from "./Layout.ts"
import * as Style from "./Style.ts"

type Hints = ReadonlyArray<Style.Hint>

/** The end of the text, where the typing goes on. */
const tail = (text: string, room: number): string => {
  const characters = Array.from(text).slice(-room)
  while (Line.cells(characters.join("")) > room) characters.shift()
  return characters.join("")
}

const prompt = (model: Model.Model, { purpose, text }: Model.DialogOf<"Prompt">, columns: number): Line.Line => {
  const [label, verb] = Match.valueTags(purpose, {
    Filter: () => ["Filter:", "keep"],
    Folder: () => ["New session in:", "start"],
    LateReason: () =>
      model.focus?.isSubstitute
        ? ["Another request now. Reason:", "go on"]
        : ["That request no longer waits.", "close"],
    Reason: ({ card }) =>
      Model.cardOf(model, Card.key(card.request))
        ? [`Deny ${card.project}. Reason:`, "deny"]
        : [`${card.project} no longer waits.`, "close"],
  })
  const lead = Line.truncate([Line.span(`${label} `, { ...Style.TONES.warning, bold: true })], columns >> 1)
  const hints =
    columns < 70
      ? []
      : Style.hints([
          [" Enter", verb ?? ""],
          ["Esc", "cancel"],
        ])
  const typed = tail(Label.of(text), Math.max(1, columns - Line.width(lead) - Line.width(hints) - 1))
  return Box.spread([...lead, Line.span(typed), Line.span("█")], hints, columns)
}

const forRequest = (model: Model.Model): Hints => {
  const card = Model.cardOf(model, model.focus?.key)
  if (card === undefined) return []
  if (Layout.of(model).request.rows === 0) return [["Tab", Text.count(Model.queue(model).length, "request")]]
  const yes = card.detail._tag === "Questions" ? "choose" : card.secondStep ? "confirm" : "approve"
  // Beside another session's selected row, it has to be clear whom y answers.
  const whose = card.request.session === model.selected ? "" : ` for ${card.project}`
  return [
    ["y", RequestQueue.isReadToEnd(model) ? yes + whose : "read on"],
    ["n", "deny"],
    ...(Model.queue(model).length > 1 ? [["Tab", "next"] as const] : []),
    ...(RequestQueue.isReadToEnd(model) && model.favoured !== "request" ? [] : [["z", "zoom"] as const]),
  ]
}

/** Beside another session's request, it has to be clear where Enter leads. */
const forJump = (model: Model.Model): Hints => {
  const row = Model.selectedRow(model)
  const asking = Model.cardOf(model, model.focus?.key)?.request.session ?? row?.id
  return row === undefined ? [] : [["Enter", asking === row.id ? "jump" : `jump to ${Model.labelOf(model, row.id)}`]]
}

const ALWAYS: Hints = [
  ["/", "filter"],
  ["d", "panels"],
  ["N", "new"],
  ["!", "YOLO"],
  [",", "settings"],
  ["l", "log"],
]
const LAST = Style.hints([
  ["?", "help"],
  ["q", "quit"],
])
const PAGE_KEYS: Readonly<Record<Model.Topic, Hints>> = {
  help: [["j k", "scroll"]],
  log: [["j k", "scroll"]],
  import: [
    ["Shift-Y", "import"],
    ["Shift-N", "start with no rules"],
  ],
  yolo: [["Shift-Y", "switch it on"]],
}

const asManyAsFit = (hints: Hints, columns: number): Line.Line =>
  Style.hints(hints.filter((_, index) => Line.width(Style.hints(hints.slice(0, index + 1))) <= columns))

export const draw = (model: Model.Model, columns: number): Line.Line => {
  const { dialog, flash, now } = model
  if (dialog?._tag === "Prompt") return prompt(model, dialog, columns)
  if (flash !== undefined && now < flash.until)
    return [Line.span(flash.text, { ...Style.TONES[flash.tone], bold: true })]
  if (dialog === undefined)
    return Box.spread(
      asManyAsFit([...forRequest(model), ...forJump(model), ...ALWAYS], columns - Line.width(LAST) - 2),
      LAST,
      columns,
    )
  const hints = Match.valueTags(dialog, {
    Page: ({ topic }): Hints => PAGE_KEYS[topic],
    Settings: (): Hints => [
      ["j k", "move"],
      ["← →", "change"],
    ],
    Choice: ({ card: { detail }, answered }): Hints => {
      const isMultiple = detail._tag === "Questions" && detail.questions[answered.length]?.multiSelect
      return [["j k", "move"], ...(isMultiple ? [["Space", "tick"] as const] : []), ["Enter", "choose"]]
    },
  })
  return Style.hints([...hints, ["Esc", "close"]])
}
