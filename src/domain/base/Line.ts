/** Styled text, measured in terminal cells. The status line, the band and the deck all draw with it. */
import stringWidth from "fast-string-width"
import * as AmbiguousWidth from "./AmbiguousWidth.ts"
import * as Colour from "./Colour.ts"
import type { Variables } from "./System.ts"

export interface Style {
  /** `#rrggbb`, or the name of one of the terminal's own colours: `red`, `brightRed`, `gray` and so on. */
  readonly color?: string
  readonly background?: string
  readonly bold?: boolean
  readonly dim?: boolean
  readonly italic?: boolean
  readonly inverse?: boolean
}

export interface Span extends Style {
  readonly text: string
}

export type Line = ReadonlyArray<Span>

export const span = (text: string, style: Style = {}): Span => ({ ...style, text })

export const text = (line: Line): string => line.reduce((whole, part) => whole + part.text, "")

/** The lines between the line breaks in its spans. */
export const split = (line: Line): ReadonlyArray<Line> => {
  const lines: Array<Array<Span>> = [[]]
  for (const part of line)
    for (const [index, piece] of part.text.split("\n").entries()) {
      if (index > 0) lines.push([])
      lines.at(-1)?.push({ ...part, text: piece })
    }
  return lines
}

/** Latin letters, arrows, box drawing, shapes and font icons. For these, the slow Unicode tables are skipped. */
const ONE_CELL_EACH = /^[ -~\xa1-\xac\xae-\xff\u2022\u2026\u2190-\u22ff\u2500-\u25fc\u2713\ue000-\uf8ff]*$/

/** The width where ambiguous characters take one cell. */
export const narrowCells = (content: string): number =>
  ONE_CELL_EACH.test(content) ? content.length : stringWidth(content)

/** A process draws on one terminal, so its entry point sets this once and no layout has to pass it on. */
let isAmbiguousWide = false

export const adaptToLocale = (variables: Variables): void => {
  isAmbiguousWide = AmbiguousWidth.isWide(variables)
}

/** Replaces signs of ambiguous width in the same way as `cells` does when it measures. `paint` calls this. */
export const drawn = (content: string): string => (isAmbiguousWide ? AmbiguousWidth.withNarrowSigns(content) : content)

const printedCells = (content: string): number =>
  narrowCells(content) + (isAmbiguousWide ? AmbiguousWidth.count(content) : 0)

export const cells = (content: string): number => printedCells(drawn(content))

export const width = (line: Line): number => cells(text(line))

/** The longest start of `content` that fits, cut between whole characters. */
export const take = (content: string, room: number): string => {
  if (ONE_CELL_EACH.test(content) && cells(content) === content.length) return content.slice(0, Math.max(0, room))
  let used = 0
  for (const { segment, index } of new Intl.Segmenter().segment(content)) {
    used += cells(segment)
    if (used > room) return content.slice(0, index)
  }
  return content
}

export const truncate = (line: Line, room: number, ellipsis = "…"): Line => {
  if (width(line) <= room) return line
  const kept: Array<Span> = []
  let left = room - cells(ellipsis)
  for (const part of left < 0 ? [] : line) {
    const head = take(part.text, left)
    if (head !== part.text) return [...kept, { ...part, text: head + ellipsis }]
    kept.push(part)
    left -= cells(head)
  }
  return kept
}

/** Exactly `room` cells wide. */
export const fit = (line: Line, room: number): Line => {
  const cut = truncate(line, room)
  return [...cut, span(" ".repeat(Math.max(0, room - width(cut))))]
}

/** Rows as left-aligned columns, two spaces apart. */
export const table = (rows: ReadonlyArray<ReadonlyArray<string>>): string =>
  rows.map(tableRow(rows.reduce(widen, []))).join("\n")

/** The widths of a table's columns, once it also has this row. */
export const widen = (widths: ReadonlyArray<number>, row: ReadonlyArray<string>): ReadonlyArray<number> =>
  row.map((cell, column) => Math.max(widths[column] ?? 0, printedCells(cell))).concat(widths.slice(row.length))

export const tableRow =
  (widths: ReadonlyArray<number>) =>
  (row: ReadonlyArray<string>): string =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - printedCells(cell)))
      .join("  ")
      .trimEnd()

const FOREGROUND = 30
const BACKGROUND = 40

/** The escape code of a colour with a leading semicolon, or "" for no colour. */
const colourCode = (colour: string | undefined, base: number, depth: Colour.Depth): string => {
  if (colour === undefined) return ""
  const rgb = Colour.toRgb(colour)
  if (rgb !== undefined && depth === "truecolor") return `;${base + 8};2;${rgb.join(";")}`
  if (rgb !== undefined && depth === "256") return `;${base + 8};5;${Colour.nearestOf256(rgb)}`
  const index = rgb === undefined ? Colour.NAMES.indexOf(colour) : Colour.nearestOf16(rgb)
  return index < 0 ? "" : `;${index < 8 ? base + index : base + 52 + index}`
}

const paintSpan = ({ text, bold, dim, italic, inverse, color, background }: Span, depth: Colour.Depth): string => {
  const marks = (bold ? ";1" : "") + (dim ? ";2" : "") + (italic ? ";3" : "") + (inverse ? ";7" : "")
  const codes = marks + colourCode(color, FOREGROUND, depth) + colourCode(background, BACKGROUND, depth)
  return codes === "" || text === "" ? text : `\x1b[${codes.slice(1)}m${text}\x1b[0m`
}

/** The line with the terminal escape sequences for its styles. */
export const paint = (line: Line, depth: Colour.Depth): string =>
  drawn(line.map((span) => (depth === "none" ? span.text : paintSpan(span, depth))).join(""))
