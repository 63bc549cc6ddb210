/** Draws the dialogs that cover the deck. */
import * as Match from "effect/Match"
import * as ApprovalRules from "../../approvals/ApprovalRules.ts"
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
import * as Layout from "./Layout.ts"
import * as Pages from "./Pages.ts"
import * as Style from "./Style.ts"
import type { Dialog, DialogOf, Tui } from "./Tui.ts"

interface Content extends Pages.Page {
  readonly first: number
  readonly isAlarming?: boolean
}

const LABEL_COLUMNS = 28

const rulesLine = ({ setup: { rules, rulesPath }, home }: Tui): string => {
  const path = Path.abbreviate(rulesPath, home)
  return rules._tag === "Broken"
    ? ApprovalRules.cite(path, rules.problem)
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

const choice = (tui: Tui, dialog: DialogOf<"Choice">, { columns, rows }: Box.Size): Content => {
  const { card, answered, ticked, cursor } = dialog
  const questions = card.detail._tag === "Questions" ? card.detail.questions : []
  const { question = "", multiSelect = false, options = [] } = questions[answered.length] ?? {}
  const blocks = options.map(({ label, description }, index) => {
    const checkbox = ticked.includes(index) ? "[x] " : "[ ] "
    const lead = `${index === cursor ? ">" : " "} ${index + 1} ${multiSelect ? checkbox : ""}`
    const indent = Line.span(" ".repeat(lead.length))
    const name = Box.wrap(label, columns, Style.STRONG, { line: Line.span(lead, Style.ACCENT), more: indent })
    return [
      ...(index === cursor ? name.map((line) => Style.selected(Line.fit(line, columns))) : name),
      ...(description ? Box.wrap(description, columns, Style.FAINT, { line: indent, more: indent }) : []),
    ]
  })
  const head = [...Box.wrap(question, columns, Style.STRONG), []]
  const lines = [...head, ...blocks.flat()]
  const start = head.length + blocks.slice(0, cursor).flat().length
  const isGone = Model.cardOf(tui, Card.key(card.request)) === undefined
  const progress = questions.length > 1 ? ` (${answered.length + 1} of ${questions.length})` : ""
  return {
    title: isGone ? `${card.project} no longer waits on this` : `${Card.name(card)} in ${card.project}${progress}`,
    lines,
    first: Math.min(start, Box.follow(0, start + (blocks[cursor]?.length ?? 1) - 1, lines.length, rows)),
    isAlarming: isGone,
  }
}

/** A prompt has no overlay, because it is typed in the footer. */
export const draw = (tui: Tui, dialog: Dialog): Box.Box | undefined => {
  const most = Layout.dialog(tui)
  const room = Box.inside(most)
  if (dialog._tag === "Prompt") return undefined
  const { title, lines, first, isAlarming } = Match.valueTags(dialog, {
    Page: ({ topic, scroll }) => ({
      ...Pages.of(tui, topic, room.columns),
      first: scroll,
      isAlarming: topic === "yolo",
    }),
    Settings: ({ cursor }) => settings(tui, cursor, room),
    Choice: (open) => choice(tui, open, room),
  })
  const note = Style.extent(first, room.rows, lines.length)
  const frame = { title: Style.title(title), note, border: isAlarming ? Style.TONES.bad : Style.ACCENT }
  const size = { columns: most.columns, rows: Box.clamp(lines.length, 1, room.rows) + 2 }
  return Box.framed(frame, lines.slice(first, first + room.rows), size)
}
