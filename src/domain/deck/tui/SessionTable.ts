/** The list of sessions. Each takes one to three lines, as the screen allows. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import * as SessionList from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Label from "../Label.ts"
import { labelOf } from "../Model.ts"
import * as Box from "./Box.ts"
import * as Layout from "./Layout.ts"
import * as News from "./News.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

/** The selection, the row's number, its mark and whether it is unread. */
const MARGIN = 5
const MOST_NAME = 24
const MOST_BRANCH = 32
/** On a line of its own, a session keeps at least this much for its task. */
const LEAST_TASK = 16
/** With this much room, the task and the news share a line. */
const BOTH = 48

interface Column {
  readonly width: number
  readonly cell: (row: SessionList.Row, width: number) => Line.Line
}

const text = (content: string, style?: Line.Style): Line.Line => [Line.span(content, style)]

const widest = (texts: ReadonlyArray<string>, most: number): number =>
  Math.min(most, Math.max(0, ...texts.map(Line.cells)))

/** Sessions of one project differ at the end of their names, so a long name is cut in the middle. */
const name = (label: string, columns: number, style: Line.Style): Line.Line => {
  const end = Line.cells(label) > columns ? (/[ -~]{3}$/.exec(label)?.[0] ?? "") : ""
  return Box.spread(text(label.slice(0, label.length - end.length), style), text(end, style), columns)
}

/** The task and the news in one line. Where only one fits, news that needs the user comes first. */
const summary = (tui: Tui, row: SessionList.Row, columns: number): Line.Line => {
  const [task, { line, isUrgent }] = [text(Label.of(row.task)), News.of(tui, row)]
  if (Line.width(task) === 0 || Line.width(line) === 0) return [...task, ...line]
  if (columns < BOTH) return isUrgent ? line : task
  const room = Math.max(Math.floor(columns * 0.4), columns - Line.width(line) - 3)
  return [...Line.truncate(task, room), Style.faint(" · "), ...line]
}

/** The one or two lines under a session's name. */
const details = (tui: Tui, row: SessionList.Row, columns: number, count: number): ReadonlyArray<Line.Line> =>
  count === 2 && row.task
    ? [text(Label.of(row.task), { dim: row.id !== tui.selected }), News.of(tui, row).line]
    : [summary(tui, row, columns), []].slice(0, count)

/** The figures give way first, from the right, so that the name and the branch stay whole. */
const columnsFor = (tui: Tui, rows: ReadonlyArray<SessionList.Row>, room: number, hasTask: boolean): Array<Column> => {
  const figure = (width: number, cell: Column["cell"]): Column => ({
    width,
    cell: (row) => Box.spread([], cell(row, width), width),
  })
  const status: Column = {
    width: 12,
    cell: (row) => [Style.signed(Label.stateOf(row), Label.STATUS[Label.stateOf(row)])],
  }
  const age = figure(5, (row) => text(Time.span(tui.now - (row.staleSince ?? row.since)), Style.FAINT))
  const context = figure(room >= 110 ? 12 : 4, ({ context: use }, width) => (use ? Style.gauge(use, width) : []))
  const cost = figure(6, ({ costUsd }) => text(costUsd === null ? "" : Format.dollars(costUsd), Style.FAINT))

  const spare = room - (status.width + 1) - (hasTask ? LEAST_TASK + 1 : 0) - 2
  const branches = widest(
    rows.map(({ branch }) => Label.of(branch)),
    MOST_BRANCH,
  )
  const names = widest(
    rows.map(({ id }) => labelOf(tui, id)),
    Box.clamp(spare - branches, 11, MOST_NAME),
  )
  const branchWidth = Box.clamp(spare - names, 0, branches)
  let left = spare - names - branchWidth
  const figures = [age, context, cost].filter(({ width }, index) => {
    // The task is worth more than the context and the cost.
    left -= width + 1
    return left >= (hasTask && index > 0 ? LEAST_TASK : 0)
  })
  const basics: ReadonlyArray<Column> = [
    { width: names, cell: (row, width) => name(labelOf(tui, row.id), width, Style.STRONG) },
    { width: branchWidth, cell: (row) => text(Label.of(row.branch), Style.ACCENT) },
  ]
  const rest = [...basics, status, ...figures].reduce((free, { width }) => free - width - 1, room)
  const filler: Column = { width: rest - 1, cell: (row, width) => (hasTask ? summary(tui, row, width) : []) }
  const ordered = hasTask
    ? [...basics, status, ...figures.slice(0, 1), filler, ...figures.slice(1)]
    : [...basics, filler, status, ...figures]
  return ordered.filter(({ width }) => width > 0)
}

const EMPTY = "No sessions. Start Claude Code anywhere, or press N."

const remarks = ({ sessions: { skipped, links = [] } }: Tui): ReadonlyArray<Line.Line> => [
  ...links
    .filter(({ state }) => state !== "connected")
    .map(({ machine, state }) =>
      state === "lost" ? text(`${machine} offline`, Style.TONES.warning) : text(`${machine} connecting`, Style.FAINT),
    ),
  ...(skipped === 0 ? [] : [text(`${Text.count(skipped, "file")} skipped`, Style.TONES.warning)]),
]

export const draw = (tui: Tui, size: Box.Size, height: number, border: Line.Style): Box.Box => {
  const { listed, firstListed, sessions, filter, marked } = tui
  const room = Box.inside(size).columns
  const rows = Layout.rowsInView(tui)
  const columns = columnsFor(tui, rows, room - MARGIN + 1, height === 1)

  const lines = rows.flatMap((row, index): ReadonlyArray<Line.Line> => {
    const isSelected = row.id === tui.selected
    const margin = [
      Style.faint(`${isSelected ? ">" : " "}${index < 10 ? (index + 1) % 10 : " "}`),
      Line.span(marked.includes(row.id) ? "✓" : " ", { ...Style.TONES.good, bold: true }),
      row.isUnread ? Style.UNREAD : Line.span(" "),
    ]
    const cells = columns.flatMap(({ cell, width }) => [Line.span(" "), ...Line.fit(cell(row, width), width)])
    const head = [...Line.fit(margin, MARGIN), ...cells.slice(1)]
    const style = SessionList.needsAttention(row) ? Style.styleOf(Label.stateOf(row)) : Style.ACCENT
    const indent = Line.span((isSelected ? "│" : "").padEnd(MARGIN), style)
    return [
      isSelected ? Style.selected(Line.fit(head, room), style) : head,
      ...(height === 1 ? [] : details(tui, row, room - MARGIN, height - 1).map((line) => [indent, ...line])),
    ]
  })

  const nothing = [Style.faint(sessions.rows.length === 0 ? EMPTY : "No session to list. Esc clears the filter.")]
  const count =
    listed.length === sessions.rows.length ? `${listed.length}` : `${listed.length} of ${sessions.rows.length}`
  const title = [
    ...Style.title("Sessions", count),
    Line.span(filter && ` /${filter}`, Style.ACCENT),
    Line.span(marked.length === 0 ? "" : ` ✓ ${marked.length} marked`, Style.TONES.good),
  ]
  const note = Style.joined([...remarks(tui), Style.extent(firstListed, Layout.listRows(tui), listed.length)])
  return Box.framed({ title, note, border }, rows.length === 0 ? [nothing] : lines, size)
}
