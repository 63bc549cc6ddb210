/** Rectangles of styled text: wrapping text into them, framing them and combining them. */
import * as Line from "../../base/Line.ts"

export interface Size {
  readonly columns: number
  readonly rows: number
}

/** A part of the screen. Its position counts from 0. */
export interface Area extends Size {
  readonly left: number
  readonly top: number
}

export const contains = ({ left, top, columns, rows }: Area, column: number, row: number): boolean =>
  column >= left && column < left + columns && row >= top && row < top + rows

/** Lines of equal width. */
export type Box = ReadonlyArray<Line.Line>

export interface Frame {
  readonly title: Line.Line
  /** At the right end of the lower border. */
  readonly note?: Line.Line
  readonly border?: Line.Style
}

/** The room inside a frame, without its border and the space on each side. */
export const inside = ({ columns, rows }: Size): Size => ({
  columns: Math.max(1, columns - 4),
  rows: Math.max(0, rows - 2),
})

export const fill = (lines: ReadonlyArray<Line.Line>, { columns, rows }: Size): Box =>
  Array.from({ length: rows }, (_, row) => Line.fit(lines[row] ?? [], columns))

export const framed = ({ title, note = [], border = { color: "gray" } }: Frame, lines: Box, size: Size): Box => {
  const draw = (text: string): Line.Span => Line.span(text, border)
  const label = (line: Line.Line): Line.Line =>
    line.length === 0 ? [] : [draw(" "), ...Line.truncate(line, size.columns - 6), draw(" ")]
  const rule = (beside: Line.Line): Line.Span => draw("─".repeat(Math.max(0, size.columns - 3 - Line.width(beside))))
  const [top, bottom] = [label(title), label(note)]
  return [
    [draw("╭─"), ...top, rule(top), draw("╮")],
    ...fill(lines, inside(size)).map((line) => [draw("│ "), ...line, draw(" │")]),
    [draw("╰"), rule(bottom), ...bottom, draw("─╯")],
  ].slice(0, size.rows)
}

export const beside = (left: Box, right: Box): Box => left.map((line, row) => [...line, ...(right[row] ?? [])])

/** One line with `right` at its end. If both do not fit, `left` is cut. */
export const spread = (left: Line.Line, right: Line.Line, columns: number): Line.Line =>
  Line.fit([...Line.fit(left, Math.max(0, columns - Line.width(right))), ...right], columns)

/** The first row to show, so that `cursor` is in view and as little as possible moves. */
export const follow = (top: number, cursor: number, count: number, rows: number): number =>
  Math.max(0, Math.min(Math.max(top, cursor - rows + 1), Math.max(0, cursor), count - rows))

const dropCells = (line: Line.Line, count: number): Line.Line => {
  let left = count
  return line.map((part) => {
    const head = left > 0 ? Line.take(part.text, left) : ""
    left = head === part.text ? left - Line.cells(head) : 0
    return { ...part, text: part.text.slice(head.length) }
  })
}

/** Draws `top` over the middle of `base`, and dims the rest. */
export const over = (base: Box, top: Box, columns: number): Box => {
  const width = Line.width(top[0] ?? [])
  const [left, first] = [(columns - width) >> 1, (base.length - top.length) >> 1]
  return base.map((line, row) => {
    const faded = [Line.span(Line.text(line), { color: "gray", dim: true })]
    const cover = top[row - first]
    if (cover === undefined) return faded
    const right = Line.truncate(dropCells(faded, left + width), columns - left - width, "")
    return Line.fit([...Line.fit(Line.truncate(faded, left, ""), left), ...cover, ...right], columns)
  })
}

export const clamp = (value: number, lowest: number, highest: number): number =>
  Math.max(lowest, Math.min(highest, value))

const rowAt = (text: string, start: number, room: number): string => {
  // Measuring all that is left for every row would be quadratic.
  const ahead = text.slice(start, start + 4 * room).replace(/[\ud800-\udbff]$/, "")
  const row = Line.take(ahead, room) || String.fromCodePoint(text.codePointAt(start) ?? 32)
  const afterSpace = row.lastIndexOf(" ") + 1
  return start + row.length < text.length && afterSpace > row.length / 2 ? row.slice(0, afterSpace) : row
}

const rows = (line: string, room: number): ReadonlyArray<string> => {
  const found = line === "" ? [""] : []
  for (let start = 0; start < line.length; start += found.at(-1)?.length ?? 1) found.push(rowAt(line, start, room))
  return found
}

export interface Gutter {
  /** Before each line of the text. */
  readonly line: Line.Span
  /** Before each further row of a line, and as wide. */
  readonly more: Line.Span
}

const NONE: Gutter = { line: Line.span(""), more: Line.span("") }

/** Breaks text into rows without losing a character. Pass it through `Text.visible` or `Text.plain` first. */
export const wrap = (text: string, columns: number, style: Line.Style = {}, gutter = NONE): ReadonlyArray<Line.Line> =>
  text
    .split("\n")
    .flatMap((line) =>
      rows(line, Math.max(1, columns - Line.cells(gutter.line.text))).map((row, index) => [
        index === 0 ? gutter.line : gutter.more,
        Line.span(row, style),
      ]),
    )

/** Like `wrap`, for one line of several styles. `indent` goes before each row but the first. */
export const wrapLine = (
  line: Line.Line,
  columns: number,
  lead: Line.Line = [],
  indent: Line.Line = lead,
): ReadonlyArray<Line.Line> => {
  const rest = line.toReversed()
  const take = (length: number): Line.Line => {
    const taken: Array<Line.Span> = []
    for (let left = length, part = rest.pop(); part !== undefined; part = rest.pop()) {
      taken.push({ ...part, text: part.text.slice(0, left) })
      if (part.text.length > left) {
        rest.push({ ...part, text: part.text.slice(left) })
        break
      }
      left -= part.text.length
    }
    return taken
  }
  return rows(Line.text(line), Math.max(1, columns - Line.width(lead))).map((row, index) => [
    ...(index === 0 ? lead : indent),
    ...take(row.length),
  ])
}
