/** The dialogs that lie over the deck. */
import * as Match from "effect/Match"
import * as Remark from "../../deck/Remark.ts"
import * as Path from "../../host/Path.ts"
import * as Count from "../../screen/Count.ts"
import * as Line from "../../screen/Line.ts"
import * as Listing from "../../settings/Listing.ts"
import * as Setting from "../../settings/Setting.ts"
import * as Box from "../Box.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import * as Layout from "../Layout.ts"
import * as Model from "../Model.ts"
import * as Preferences from "../Preferences.ts"
import * as Wrap from "../Wrap.ts"
import * as Look from "./Look.ts"
import * as Pages from "./Pages.ts"

interface Sheet extends Pages.Page {
  readonly first: number
  readonly isAlarming?: boolean
}

const LABEL_COLUMNS = 28

const rulesLine = ({ setup: { rules, rulesPath }, home }: Model.Model): string => {
  const path = Path.abbreviate(rulesPath, home)
  return rules._tag === "Broken"
    ? Remark.cite(path, rules.problem)
    : `${Count.of(rules.rules.length, "rule")} in ${path}`
}

const settings = (model: Model.Model, cursor: number, { columns, rows }: Box.Size): Sheet => {
  const lines = Preferences.all.map(({ label, setting }, index) => {
    const { value, origin, problems } = Setting.resolve(setting, model.setup.sources)
    const isOwn = Listing.isOwn(origin, model.setup.sources)
    const line = [
      Line.span(`${index === cursor ? ">" : " "} ${label}`.padEnd(LABEL_COLUMNS)),
      Line.span(Preferences.spell(value), value === false || value === "off" ? Look.FAINT : Look.TONES.good),
      Look.faint(isOwn ? "" : Label.of(`  set by ${Path.name(origin)}`)),
      Line.span(problems[0] ? Label.of(`  wrong in ${Path.name(problems[0].place)}`) : "", Look.TONES.bad),
    ]
    const whole = Box.spread(line, columns < 60 ? [] : [Look.faint(setting.key)], columns)
    return index === cursor ? Look.selected(whole) : whole
  })
  const about = Wrap.lines(Preferences.all[cursor]?.setting.about.replaceAll("`", "") ?? "", columns)
  return {
    title: "Settings",
    lines: [
      ...lines,
      [],
      ...Box.fill(about, { columns, rows: 3 }),
      ...Wrap.lines(Label.of(rulesLine(model)), columns, Look.FAINT),
    ],
    first: Box.follow(0, cursor, lines.length, rows),
  }
}

const choice = (model: Model.Model, dialog: Model.DialogOf<"Choice">, { columns, rows }: Box.Size): Sheet => {
  const { card, answered, ticked, cursor } = dialog
  const questions = card.detail._tag === "Questions" ? card.detail.questions : []
  const { question = "", multiSelect = false, options = [] } = questions[answered.length] ?? {}
  const blocks = options.map(({ label, description }, index) => {
    const lead = `${index === cursor ? ">" : " "} ${index + 1} ${multiSelect ? `[${ticked.includes(index) ? "x" : " "}] ` : ""}`
    const indent = Line.span(" ".repeat(lead.length))
    const name = Wrap.lines(label, columns, Look.STRONG, { line: Line.span(lead, Look.ACCENT), more: indent })
    return [
      ...(index === cursor ? name.map((line) => Look.selected(Line.fit(line, columns))) : name),
      ...(description ? Wrap.lines(description, columns, Look.FAINT, { line: indent, more: indent }) : []),
    ]
  })
  const head = [...Wrap.lines(question, columns, Look.STRONG), []]
  const lines = [...head, ...blocks.flat()]
  const start = head.length + blocks.slice(0, cursor).flat().length
  const isGone = Model.cardOf(model, Card.key(card.request)) === undefined
  const progress = questions.length > 1 ? ` (${answered.length + 1} of ${questions.length})` : ""
  return {
    title: isGone ? `${card.project} no longer waits on this` : `${Card.name(card)} in ${card.project}${progress}`,
    lines,
    first: Math.min(start, Box.follow(0, start + (blocks[cursor]?.length ?? 1) - 1, lines.length, rows)),
    isAlarming: isGone,
  }
}

/** A prompt has none: it is typed in the footer, with the deck in full view. */
export const draw = (model: Model.Model, dialog: Model.Dialog): Box.Box | undefined => {
  const most = Layout.dialog(model)
  const room = Box.inside(most)
  const sheet = Match.valueTags(dialog, {
    Prompt: () => undefined,
    Page: ({ topic, scroll }): Sheet => ({
      ...Pages.of(model, topic, room.columns),
      first: scroll,
      isAlarming: topic === "yolo",
    }),
    Settings: ({ cursor }) => settings(model, cursor, room),
    Choice: (open) => choice(model, open, room),
  })
  if (sheet === undefined) return undefined
  const { title, lines, first, isAlarming } = sheet
  const extent = Look.extent(first, room.rows, lines.length)
  return Box.framed(
    {
      title: Look.title(title),
      note: extent ? [Look.faint(extent)] : [],
      border: isAlarming ? Look.TONES.bad : Look.ACCENT,
    },
    lines.slice(first, first + room.rows),
    { columns: most.columns, rows: Box.clamp(lines.length, 1, room.rows) + 2 },
  )
}
