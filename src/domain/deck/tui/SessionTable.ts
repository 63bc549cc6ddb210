/** The table of sessions. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import * as SessionList from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import { labelOf, type Model } from "../Model.ts"
import * as Selection from "../Selection.ts"
import * as Box from "./Box.ts"
import * as Style from "./Style.ts"

interface Column {
  readonly title: string
  /** Its width at 80 columns and at most. */
  readonly widths: readonly [least: number, most: number]
  /** Left out on a screen narrower than this. */
  readonly needs?: number
  readonly isNumeric?: boolean
  readonly cell: (row: SessionList.Row, columns: number, model: Model) => Line.Line
}

const text = (content: string, style?: Line.Style): Line.Line => [Line.span(content, style)]

/** Sessions of one project differ at the end of their names, so a long one loses its middle. */
const project = (row: SessionList.Row, columns: number, model: Model): Line.Line => {
  const label = labelOf(model, row.id)
  const style = SessionList.needsAttention(row) ? Style.STRONG : {}
  const end = Line.cells(label) > columns ? (/[ -~]{3}$/.exec(label)?.[0] ?? "") : ""
  return Box.spread(text(label.slice(0, label.length - end.length), style), text(end, style), columns)
}

const tool = (row: SessionList.Row, columns: number, { cards }: Model): Line.Line => {
  const card = cards.find(({ request }) => request === row.pending[0])
  return [
    Line.span(card ? Card.name(card) : Label.of(row.tool)),
    ...(card && columns >= 20 ? [Style.faint(` ${card.summary}`)] : []),
  ]
}

/** What every session tells, with or without the plugin. */
const BASICS: ReadonlyArray<Column> = [
  {
    title: "PROJECT",
    widths: [11, 20],
    cell: project,
  },
  { title: "BRANCH", widths: [9, 22], needs: 60, cell: (row) => text(Label.of(row.branch), Style.ACCENT) },
  { title: "STATUS", widths: [12, 12], cell: ({ status }) => [Style.signed(status, Label.STATUS[status])] },
  { title: "FOR", widths: [5, 5], isNumeric: true, cell: (row, _, { now }) => text(Time.span(now - row.since)) },
]

const COLUMNS: ReadonlyArray<Column> = [
  ...BASICS,
  { title: "TOOL", widths: [6, 80], needs: 63, cell: tool },
  {
    title: "CONTEXT",
    widths: [8, 16],
    needs: 46,
    cell: ({ context }, room) => (context ? Style.gauge(context, room) : []),
  },
  { title: "CALLS", widths: [5, 5], needs: 76, isNumeric: true, cell: (row) => text(String(row.toolCount)) },
  { title: "SUB", widths: [3, 3], needs: 80, isNumeric: true, cell: (row) => text(String(row.subagents.length || "")) },
  {
    title: "COST",
    widths: [6, 7],
    needs: 70,
    isNumeric: true,
    cell: ({ costUsd }) => text(costUsd === null ? "" : Format.dollars(costUsd)),
  },
]

const MARGIN = 2

type Sized = readonly [Column, width: number]

/** Spare cells go round the columns that can use them. */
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

export const draw = (model: Model, size: Box.Size, border: Line.Style): Box.Box => {
  const { listed, firstListed, roster, filter } = model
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
    const isLost = model.traces.get(row.id)?.isLost
    const remark = isLost ? "pane is gone: x removes this" : row.driver === "unguarded" ? "unguarded" : undefined
    const columns = sized.filter(([column]) => remark === undefined || BASICS.includes(column))
    const whole = [
      Style.faint(`${row.id === model.selected ? ">" : " "}${index < 10 ? (index + 1) % 10 : " "}`),
      ...cells(columns, ({ cell }, width) => cell(row, width, model)),
      Line.span(remark === undefined ? "" : gap + remark, Style.TONES.bad),
    ]
    const style = SessionList.needsAttention(row) ? Style.styleOf(row.status) : {}
    return row.id === model.selected ? Style.selected(Line.fit(whole, room.columns), style) : whole
  }

  const heading = [Line.span(" ".repeat(MARGIN)), ...cells(sized, ({ title }) => [Style.faint(title)])]
  const rows = Selection.inView(model).map(line)
  const nothing = [Style.faint(roster.rows.length === 0 ? EMPTY : "No session to list. Esc clears the filter.")]
  const count = listed.length === roster.rows.length ? `${listed.length}` : `${listed.length} of ${roster.rows.length}`
  const title = [...Style.title("Sessions", count), Line.span(filter && ` /${filter}`, Style.ACCENT)]
  const notes = [
    Line.span(roster.skipped === 0 ? "" : `${Text.count(roster.skipped, "file")} skipped`, Style.TONES.warning),
    Style.faint(Style.extent(firstListed, room.rows - 1, listed.length)),
  ].filter((note) => note.text !== "")
  const note = notes.flatMap((part, index) => (index === 0 ? [part] : [Style.faint(" · "), part]))
  return Box.framed({ title, note, border }, rows.length === 0 ? [[], nothing] : [heading, ...rows], size)
}
