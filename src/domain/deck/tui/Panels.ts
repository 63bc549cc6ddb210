/** The detail pane, the event log and the telemetry. As many of them as fit are drawn side by side. */
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import type { Row } from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as Telemetry from "../Telemetry.ts"
import * as Box from "./Box.ts"
import * as Layout from "./Layout.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

const PANEL_COLUMNS = 44
const LABEL_COLUMNS = 9
/** Keeps a chart from touching the one above it. */
const HEADROOM = 1.25
const BARS = " ▁▂▃▄▅▆▇█"

interface Content {
  readonly title: Line.Line
  readonly lines: ReadonlyArray<Line.Line>
}

const terminalOf = ({ terminal, attended }: Row): string => {
  if (terminal.TMUX_PANE) return `tmux ${terminal.TMUX_PANE}`
  return attended ? (terminal.TERM_PROGRAM ?? terminal.tty ?? "") : "headless"
}

const facts = (row: Row, { home, now }: Tui): ReadonlyArray<readonly [string, ...Array<string | null>]> => [
  ["folder", Path.abbreviate(row.cwd, home)],
  ["branch", row.branch],
  ["model", row.model],
  ["context", row.context && `${Format.tokens(row.context.tokens)} of ${Format.tokens(row.context.window)} tokens`],
  row.driver === "unguarded"
    ? ["guard", "none: it runs without watchdeck"]
    : ["work", Text.count(row.toolCount, "call"), Text.count(row.subagents.length, "subagent")],
  ["running", Time.span(now - row.startedAt), terminalOf(row), row.pid === null ? null : `pid ${row.pid}`],
  ["id", row.id],
]

const detail = (tui: Tui): Content => {
  const row = Model.selectedRow(tui)
  const lines = (row === undefined ? [] : facts(row, tui)).flatMap(([name, ...values]) => {
    const value = Label.of(values.filter(Boolean).join(" · "))
    return value === "" ? [] : [[Style.faint(name.padEnd(LABEL_COLUMNS)), Line.span(value)]]
  })
  return { title: Style.title("Detail", Model.labelOf(tui, row?.id)), lines }
}

export const logLine = ({ at, project, text, tone }: Model.LogEntry, now: number): Line.Line => [
  Style.faint(`${Time.span(now - at).padStart(5)} `),
  Line.span(project && `${project} `, Style.STRONG),
  Line.span(text, Style.TONES[tone]),
]

const log = (tui: Tui, { rows }: Box.Size): Content => {
  const lines = tui.log.slice(-rows).map((entry) => logLine(entry, tui.now))
  return { title: Style.title("Events"), lines: lines.length > 0 ? lines.toReversed() : [[Style.faint("None yet.")]] }
}

/** A bar chart in which `peak` is `rows` high. Every value above zero is visible. */
const chart = (values: ReadonlyArray<number>, peak: number, rows: number, style: Line.Style): Box.Box =>
  Array.from({ length: rows }, (_, row) => {
    const eighths = (value: number): number => Math.ceil((value / peak) * rows * 8) - (rows - 1 - row) * 8
    return [Line.span(values.map((value) => BARS.charAt(Box.clamp(eighths(value), 0, 8))).join(""), style)]
  })

const telemetry = (tui: Tui, { columns, rows }: Box.Size): Content => {
  const { now, states } = tui
  const state = states.get(tui.selected ?? "")
  const history = state?.history ?? []
  const histories = Array.from(states.values(), (other) => other.history)
  const slots = Box.clamp(columns - LABEL_COLUMNS, 1, Telemetry.MAX_SLOTS)
  const height = Box.clamp(Math.floor((rows - 1) / 3), 1, 4)
  const labelled = (name: string, figure: string, bars: Box.Box): Box.Box =>
    Box.beside(Box.fill([[Style.faint(name)], [Line.span(figure)]], { columns: LABEL_COLUMNS, rows: height }), bars)
  const calls = (name: string, counted: ReadonlyArray<Telemetry.History>, style: Line.Style): Box.Box => {
    const values = Telemetry.activity(counted, now, slots)
    const total = values.reduce((sum, value) => sum + value, 0)
    return labelled(name, String(total), chart(values, HEADROOM * Math.max(4, ...values), height, style))
  }
  const context = state?.row.context
  const filling = chart(Telemetry.context(history, now, slots), 100, height, Style.levelStyle(context?.level ?? "calm"))
  const axis = `${Time.span(slots * Telemetry.SLOT_MS)} ago `.padEnd(slots - 4, "─")
  return {
    title: Style.title("Telemetry", state?.label),
    lines: [
      ...labelled("context", context ? `${context.percent}%` : "", filling),
      ...calls("calls", [history], Style.TONES.good),
      ...calls("all", histories, Style.ACCENT),
      [Style.faint(`${" ".repeat(LABEL_COLUMNS)}${axis} now`)],
    ],
  }
}

/** Until the user picks a panel, a single one shows the events. */
export const firstShown = ({ panel }: Tui, columns: number): Layout.Panel =>
  panel ?? (columns < 2 * PANEL_COLUMNS ? "log" : "detail")

export const draw = (tui: Tui, { columns, rows }: Box.Size, border: Line.Style): Box.Box => {
  const count = Box.clamp(Math.floor(columns / PANEL_COLUMNS), 1, Layout.PANELS.length)
  const first = Layout.PANELS.indexOf(firstShown(tui, columns))
  const edge = (index: number): number => Math.floor((columns * index) / count)
  return [...Layout.PANELS, ...Layout.PANELS]
    .slice(first, first + count)
    .map((panel, index) => {
      const size = { columns: edge(index + 1) - edge(index), rows }
      const { title, lines } = { detail, log, telemetry }[panel](tui, Box.inside(size))
      return Box.framed({ title, border }, lines, size)
    })
    .reduce(Box.beside)
}
