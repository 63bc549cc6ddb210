/** Draws the dialogs that cover the deck. */
import * as Match from "effect/Match"
import * as Remark from "../../approvals/Remark.ts"
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Setting from "../../settings/Setting.ts"
import * as SettingsView from "../../settings/SettingsView.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as Preferences from "../Preferences.ts"
import * as Box from "./Box.ts"
import * as Editor from "./Editor.ts"
import * as Forms from "./Forms.ts"
import * as Layout from "./Layout.ts"
import * as Pages from "./Pages.ts"
import * as Style from "./Style.ts"
import type { Dialog, DialogOf, Tui } from "./Tui.ts"

type Lines = ReadonlyArray<Line.Line>

interface Content extends Pages.Page {
  readonly first: number
  readonly isAlarming?: boolean
}

const LABEL_COLUMNS = 28

const rulesLine = ({ setup: { rules, rulesPath }, home }: Tui): string => {
  const path = Path.abbreviate(rulesPath, home)
  return rules._tag === "Broken"
    ? Remark.cite(path, rules.problem)
    : `${Text.count(rules.rules.length, "rule")} in ${path}`
}

const settings = (tui: Tui, cursor: number, { columns, rows }: Box.Size): Content => {
  const lines = Preferences.all.map(({ label, setting }, index) => {
    const { value, origin, problems } = Setting.resolve(setting, tui.setup.sources)
    const isOwn = SettingsView.isOwn(origin, tui.setup.sources)
    const line = [
      Line.span(`${index === cursor ? ">" : " "} ${label}`.padEnd(LABEL_COLUMNS)),
      Line.span(Preferences.spell(value), value === false || value === "off" ? Style.FAINT : Style.TONES.good),
      Style.faint(isOwn ? "" : Label.of(`  set by ${Path.name(origin)}`)),
      Line.span(problems[0] ? Label.of(`  wrong in ${Path.name(problems[0].place)}`) : "", Style.TONES.bad),
    ]
    const whole = Box.spread(line, columns < 60 ? [] : [Style.faint(setting.key)], columns)
    return index === cursor ? Style.selected(whole) : whole
  })
  const about = Box.wrap(Preferences.all[cursor]?.setting.about.replaceAll("`", "") ?? "", columns)
  const rules = Box.wrap(Label.of(rulesLine(tui)), columns, Style.FAINT)
  const first = Box.follow(0, cursor, lines.length, rows)
  return { title: "Settings", lines: [...lines, [], ...Box.fill(about, { columns, rows: 3 }), ...rules], first }
}

interface Option {
  readonly label: string
  readonly description?: string
  /** Not set where only one option can be picked. */
  readonly isTicked?: boolean | undefined
}

const optionLines = (
  { label, description, isTicked }: Option,
  index: number,
  cursor: number,
  columns: number,
): Lines => {
  const checkbox = isTicked ? "[x] " : "[ ] "
  const lead = `${index === cursor ? ">" : " "} ${index + 1} ${isTicked === undefined ? "" : checkbox}`
  const indent = Line.span(" ".repeat(lead.length))
  const name = Box.wrap(label, columns, Style.STRONG, { line: Line.span(lead, Style.ACCENT), more: indent })
  return [
    ...(index === cursor ? name.map((line) => Style.selected(Line.fit(line, columns))) : name),
    ...(description ? Box.wrap(description, columns, Style.FAINT, { line: indent, more: indent }) : []),
  ]
}

/** A question and its options, scrolled to the one under the cursor. */
const menu = (
  tui: Tui,
  card: Card.Card,
  head: Lines,
  blocks: ReadonlyArray<Lines>,
  cursor: number,
  rows: number,
): Content => {
  const lines = [...head, [], ...blocks.flat()]
  const start = head.length + 1 + blocks.slice(0, cursor).flat().length
  const isGone = Model.cardOf(tui, Card.key(card.request)) === undefined
  return {
    title: isGone ? `${card.project} no longer waits on this` : `${Card.name(card)} in ${card.project}`,
    lines,
    first: Math.min(start, Box.follow(0, start + (blocks[cursor]?.length ?? 1) - 1, lines.length, rows)),
    isAlarming: isGone,
  }
}

const choice = (tui: Tui, dialog: DialogOf<"Choice">, { columns, rows }: Box.Size): Content => {
  const { card, answered, ticked, cursor, own } = dialog
  const questions = Card.questions(card)
  const { question = "", multiSelect = false, options = [] } = questions[answered.length] ?? {}
  const blocks = options.map((option, index) =>
    optionLines({ ...option, isTicked: multiSelect ? ticked.includes(index) : undefined }, index, cursor, columns),
  )
  const typed = own
    ? Editor.draw(own, { columns: columns - 4, rows: 4 }).map((line) => [Line.span("    "), ...line])
    : []
  const last = [...optionLines({ label: "Type an answer" }, options.length, cursor, columns), ...typed]
  const all = card.request.offers?.takesText ? [...blocks, last] : blocks
  const content = menu(tui, card, Box.wrap(question, columns, Style.STRONG), all, cursor, rows)
  const progress = questions.length > 1 && !content.isAlarming ? ` (${answered.length + 1} of ${questions.length})` : ""
  return { ...content, title: content.title + progress }
}

const ways = (tui: Tui, { card, ways, cursor }: DialogOf<"Ways">, { columns, rows }: Box.Size): Content => {
  const blocks = ways.map((way, index) => optionLines(way, index, cursor, columns))
  const head = card.request.offers?.modes?.length ? "How should it go on with this plan?" : card.summary
  return menu(tui, card, Box.wrap(head, columns, Style.STRONG), blocks, cursor, rows)
}

/** The other dialogs are part of the layout, or are typed in the footer. */
export const draw = (tui: Tui, dialog: Dialog): Box.Box | undefined => {
  const most = Layout.dialog(tui)
  const room = Box.inside(most)
  if (dialog._tag === "Prompt" || dialog._tag === "Compose" || dialog._tag === "Reader") return undefined
  const { title, lines, first, isAlarming } = Match.valueTags(dialog, {
    Page: ({ topic, scroll }) => ({
      ...Pages.of(tui, topic, room.columns),
      first: scroll,
      isAlarming: topic === "yolo" || topic === "confirm",
    }),
    Settings: ({ cursor }) => settings(tui, cursor, room),
    Choice: (open) => choice(tui, open, room),
    Ways: (open) => ways(tui, open, room),
    Task: (open): Content => ({ title: "New session", lines: Forms.task(tui, open, room), first: 0 }),
  })
  const note = Style.extent(first, room.rows, lines.length)
  const frame = { title: Style.title(title), note, border: isAlarming ? Style.TONES.bad : Style.ACCENT }
  const isDiff = dialog._tag === "Page" && dialog.topic === "diff"
  const size = { columns: most.columns, rows: isDiff ? most.rows : Box.clamp(lines.length, 1, room.rows) + 2 }
  return Box.framed(frame, lines.slice(first, first + room.rows), size)
}
