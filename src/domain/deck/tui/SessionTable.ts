/** The table of sessions. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import * as SessionList from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import { labelOf } from "../Model.ts"
import * as Box from "./Box.ts"
import * as Layout from "./Layout.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

interface Column {
  readonly title: string
  /** Its width at 80 columns and at most. */
  readonly widths: readonly [least: number, most: number]
  /** Left out on a screen narrower than this. */
  readonly needs?: number
  readonly isNumeric?: boolean
  readonly cell: (row: SessionList.Row, columns: number, tui: Tui) => Line.Line
}

const text = (content: string, style?: Line.Style): Line.Line => [Line.span(content, style)]

/** Sessions of one project differ at the end of their names, so a long name is cut in the middle. */
const project = (row: SessionList.Row, columns: number, tui: Tui): Line.Line => {
  const label = labelOf(tui, row.id)
  const style = SessionList.needsAttention(row) ? Style.STRONG : {}
  const end = Line.cells(label) > columns ? (/[ -~]{3}$/.exec(label)?.[0] ?? "") : ""
  return Box.spread(text(label.slice(0, label.length - end.length), style), text(end, style), columns)
}

const tool = (row: SessionList.Row, columns: number, { cards }: Tui): Line.Line => {
  const card = cards.find(({ request }) => request === row.pending[0])
  return [
    Line.span(card ? Card.name(card) : Label.of(row.tool)),
    ...(card && columns >= 20 ? [Style.faint(` ${card.summary}`)] : []),
  ]
}

const cost = ({ costUsd }: SessionList.Row): Line.Line => text(costUsd === null ? "" : Format.dollars(costUsd))

/** The columns that are known for every session, even for one without the plugin. */
const BASICS: ReadonlyArray<Column> = [
  { title: "PROJECT", widths: [11, 20], cell: project },
  { title: "BRANCH", widths: [9, 22], needs: 60, cell: (row) => text(Label.of(row.branch), Style.ACCENT) },
  { title: "STATUS", widths: [12, 12], cell: ({ status }) => [Style.signed(status, Label.STATUS[status])] },
  { title: "FOR", widths: [5, 5], isNumeric: true, cell: (row, _, { now }) => text(Time.span(now - row.since)) },
]

const COLUMNS: ReadonlyArray<Column> = [
  ...BASICS,
  { title: "TOOL", widths: [6, 80], needs: 63, cell: tool },
  { title: "CONTEXT", widths: [8, 16], needs: 46, cell: ({ context: it }, room) => (it ? Style.gauge(it, room) : []) },
  { title: "CALLS", widths: [5, 5], needs: 76, isNumeric: true, cell: (row) => text(String(row.toolCount)) },
  { title: "SUB", widths: [3, 3], needs: 80, isNumeric: true, cell: (row) => text(String(row.subagents.length || "")) },
  { title: "COST", widths: [6, 7], needs: 70, isNumeric: true, cell: cost },
]

const MARGIN = 2

type Sized = readonly [Column, width: number]

/** Gives the spare width, one cell at a time, to each column that can still grow. */
const share = (columns: ReadonlyArray<Column>, room: number): ReadonlyArray<Sized> => {
  const widths = columns.map(({ widths: [least] }) => least)
  let spare = room - widths.reduce((sum, width) => sum + width, 0)
  for (let round = 1; spare > 0 && round < room; round++)
    for (const [index, column] of columns.entries()) {
      const wider = column.widths[0] + round
      if (spare === 0 || wider > column.widths[1]) continue
      widths[index] = wider
      spare--
    }
  return columns.map((column, index) => [column, widths[index] ?? 0])
}

const EMPTY = "No sessions. Start Claude Code anywhere, or press N."

export const draw = (tui: Tui, size: Box.Size, border: Line.Style): Box.Box => {
  const { listed, firstListed, sessions, filter } = tui
  const room = Box.inside(size)
  const gap = size.columns < 110 ? " " : "  "
  const fitting = COLUMNS.filter(({ needs = 0 }) => needs <= size.columns)
  const sized = share(fitting, room.columns - MARGIN - gap.length * fitting.length)

  const cells = (columns: ReadonlyArray<Sized>, content: (column: Column, width: number) => Line.Line): Line.Line =>
    columns.flatMap(([column, width]) => {
      const cell = content(column, width)
      return [Line.span(gap), ...(column.isNumeric ? Box.spread([], cell, width) : Line.fit(cell, width))]
    })

  const line = (row: SessionList.Row, index: number): Line.Line => {
    const unguarded = row.driver === "unguarded" ? "unguarded" : undefined
    const remark = tui.states.get(row.id)?.isLost ? "pane is gone: x removes this" : unguarded
    const columns = sized.filter(([column]) => remark === undefined || BASICS.includes(column))
    const whole = [
      Style.faint(`${row.id === tui.selected ? ">" : " "}${index < 10 ? (index + 1) % 10 : " "}`),
      ...cells(columns, ({ cell }, width) => cell(row, width, tui)),
      Line.span(remark === undefined ? "" : gap + remark, Style.TONES.bad),
    ]
    const style = SessionList.needsAttention(row) ? Style.styleOf(row.status) : {}
    return row.id === tui.selected ? Style.selected(Line.fit(whole, room.columns), style) : whole
  }

  const heading = [Line.span(" ".repeat(MARGIN)), ...cells(sized, ({ title }) => [Style.faint(title)])]
  const rows = Layout.rowsInView(tui).map(line)
  const nothing = [Style.faint(sessions.rows.length === 0 ? EMPTY : "No session to list. Esc clears the filter.")]
  const count =
    listed.length === sessions.rows.length ? `${listed.length}` : `${listed.length} of ${sessions.rows.length}`
  const title = [...Style.title("Sessions", count), Line.span(filter && ` /${filter}`, Style.ACCENT)]
  const skipped =
    sessions.skipped === 0 ? [] : text(`${Text.count(sessions.skipped, "file")} skipped`, Style.TONES.warning)
  const extent = Style.extent(firstListed, room.rows - 1, listed.length)
  const note = [...skipped, ...(skipped.length > 0 && extent.length > 0 ? [Style.faint(" · ")] : []), ...extent]
  return Box.framed({ title, note, border }, rows.length === 0 ? [[], nothing] : [heading, ...rows], size)
}
