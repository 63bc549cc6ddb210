/** The last line: a prompt, a message, or the keys that matter now. */
import * as Match from "effect/Match"
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as Box from "./Box.ts"
import * as Editor from "./Editor.ts"
import * as Forms from "./Forms.ts"
import * as Layout from "./Layout.ts"
import * as Style from "./Style.ts"
import type { Dialog, DialogOf, Topic, Tui } from "./Tui.ts"

type Hints = ReadonlyArray<Style.Hint>

const hintsOf = (meanings: Readonly<Record<string, string>>): Hints => Object.entries(meanings)

const when = (applies: boolean, key: string, meaning: string): Hints => (applies ? [[key, meaning]] : [])

/** The end of the text, which is where the user is typing. */
const tail = (text: string, room: number): string => {
  const characters = Array.from(text).slice(-room)
  while (Line.cells(characters.join("")) > room) characters.shift()
  return characters.join("")
}

/** What a prompt asks for, and what Enter does. */
const wording = (tui: Tui, { purpose }: DialogOf<"Prompt">): readonly [label: string, verb: string] => {
  if (purpose._tag === "Filter") return ["Filter:", "keep"]
  if (purpose._tag === "LateReason")
    return tui.focus?.isSubstitute
      ? ["A new request is in view. Reason:", "go on"]
      : ["That request no longer waits.", "close"]
  const { project, request } = purpose.card
  const isWaiting = Model.cardOf(tui, Card.key(request)) !== undefined
  return isWaiting ? [`Deny ${project}. Reason:`, "deny"] : [`${project} no longer waits.`, "close"]
}

const prompt = (tui: Tui, dialog: DialogOf<"Prompt">, columns: number): Line.Line => {
  const [label, verb] = wording(tui, dialog)
  const lead = Line.truncate([Line.span(`${label} `, { ...Style.TONES.warning, bold: true })], columns >> 1)
  const hints = columns < 70 ? [] : Style.hints(hintsOf({ " Enter": verb, Esc: "cancel" }))
  const typed = tail(Label.of(dialog.text), Math.max(1, columns - Line.width(lead) - Line.width(hints) - 1))
  return Box.spread([...lead, Line.span(typed), Line.span("█")], hints, columns)
}

const forRequest = (tui: Tui): Hints => {
  const card = Model.focused(tui)
  if (card === undefined) return []
  if (Layout.of(tui).request.rows === 0) return [["Tab", Text.count(Model.queue(tui).length, "request")]]
  const isSecond = card.secondStep !== undefined || Card.isSecondQuestion(card, card.request.session)
  const approve = isSecond ? "confirm" : "approve"
  const yes = card.detail._tag === "Questions" && !Card.isGuardQuestion(card) ? "choose" : approve
  // If another session is selected, say which one y answers.
  const whose = card.request.session === tui.selected ? "" : ` for ${card.project}`
  return [
    ["y", Layout.isReadToEnd(tui) ? yes + whose : "read on"],
    ["n", "deny"],
    ...when(Card.otherWays(card).length > 0, "A", card.request.offers?.remember ? "always" : "options"),
    ...when(Model.queue(tui).length > 1, "Tab", "next"),
    ...when(!Layout.isReadToEnd(tui) || tui.enlarged === "request", "z", "zoom"),
  ]
}

/** If another session's request is in view, say which session Enter jumps to. */
const forSession = (tui: Tui): Hints => {
  const row = Model.selectedRow(tui)
  if (row === undefined) return []
  if (row.status === "lost") {
    const hasOthers = tui.sessions.rows.some(({ id, status }) => status === "lost" && id !== row.id)
    return [["Enter", "reopen"], ...when(hasOthers, "O", "reopen all"), ...hintsOf({ x: "dismiss", C: "read" })]
  }
  const marked = tui.marked.length
  const asking = Model.focused(tui)?.request.session ?? row.id
  return [
    ...when(marked > 0 || row.driver !== "unguarded", "R", marked > 0 ? `reply to ${marked} marked` : "reply"),
    ["Enter", asking === row.id ? "jump" : `jump to ${Model.labelOf(tui, row.id)}`],
    ...when(row.status === "working" && row.driver === "mod", "S", "stop"),
    ...hintsOf({ C: "read", D: "diff" }),
    ...when(tui.listed.length > 1, "M", "mark"),
  ]
}

const ALWAYS = hintsOf({ N: "new", "/": "filter", l: "log", d: "panels", "!": "YOLO", ",": "settings" })
const LAST = Style.hints(hintsOf({ "?": "help", q: "quit" }))
const PAGE_KEYS: Readonly<Record<Topic, Hints>> = {
  help: [["j k", "scroll"]],
  log: [["j k", "scroll"]],
  import: hintsOf({ "Shift-Y": "import", "Shift-N": "start with no rules" }),
  diff: hintsOf({ "j k": "scroll", Space: "page", Tab: "next file" }),
  confirm: [["Shift-Y", "confirm"]],
  yolo: [["Shift-Y", "switch it on"]],
}

const asManyAsFit = (hints: Hints, columns: number): Line.Line =>
  Style.hints(hints.filter((_, index) => Line.width(Style.hints(hints.slice(0, index + 1))) <= columns))

const forDialog = (tui: Tui, dialog: Exclude<Dialog, DialogOf<"Prompt">>): Hints =>
  Match.valueTags(dialog, {
    Page: ({ topic }): Hints =>
      tui.prompt?._tag === "Confirm" && tui.prompt.order === undefined ? [] : PAGE_KEYS[topic],
    Settings: () => hintsOf({ "j k": "move", "← →": "change" }),
    Choice: ({ card, answered, own }): Hints => {
      if (own !== undefined) return [["Enter", "answer"]]
      const isMultiple = Card.questions(card)[answered.length]?.multiSelect
      return [["j k", "move"], ...when(isMultiple === true, "Space", "tick"), ["Enter", "choose"]]
    },
    Ways: () => hintsOf({ "j k": "move", Enter: "choose" }),
    Compose: (composer): Hints => [
      ...hintsOf({ Enter: "send", "Ctrl-J": "new line" }),
      ...when(Forms.hasRunningTurn(tui, composer), "Tab", composer.isNow ? "after the turn" : "into the turn"),
      ...when(tui.written.length > 0 && Editor.text(composer.editor) === "", "↑", "earlier"),
    ],
    Task: ({ field }) => [
      ...hintsOf({ Enter: "start", Tab: field === "folder" ? "complete, or next field" : "next field" }),
      FIELD_KEYS[field],
    ],
    Reader: () => hintsOf({ "j k": "scroll", "PgUp PgDn": "page", "g G": "ends", R: "reply" }),
  })

const FIELD_KEYS = { folder: ["↑ ↓", "pick"], prompt: ["Ctrl-J", "new line"], worktree: ["Space", "tick"] } as const

const MOST_ROWS = 3

/** One line, except for a long failure: that covers the rows above, because its reason matters. */
export const draw = (tui: Tui, columns: number): ReadonlyArray<Line.Line> => {
  const { dialog, flash, now } = tui
  if (dialog?._tag === "Prompt") return [prompt(tui, dialog, columns)]
  if (flash !== undefined && now < flash.until) {
    const style = { ...Style.TONES[flash.tone], bold: true }
    const mayCover = flash.tone === "bad" && Layout.of(tui).session.rows > MOST_ROWS
    return mayCover ? Box.wrap(flash.text, columns, style).slice(0, MOST_ROWS) : [[Line.span(flash.text, style)]]
  }
  const last = dialog ? Style.hints([["Esc", dialog._tag === "Compose" ? "keep as draft" : "close"]]) : LAST
  const hints = dialog ? forDialog(tui, dialog) : [...forRequest(tui), ...forSession(tui), ...ALWAYS]
  return [Box.spread(asManyAsFit(hints, columns - Line.width(last) - 2), last, columns)]
}
