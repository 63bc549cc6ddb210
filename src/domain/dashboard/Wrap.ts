/** Breaks text into rows without losing a character. */
import * as Line from "../screen/Line.ts"

const rowAt = (text: string, start: number, room: number): string => {
  // Measuring all that is left for every row would be quadratic.
  const ahead = text.slice(start, start + 4 * room).replace(/[\ud800-\udbff]$/, "")
  const row = Line.take(ahead, room) || String.fromCodePoint(text.codePointAt(start) ?? 32)
  const afterSpace = row.lastIndexOf(" ") + 1
  return start + row.length < text.length && afterSpace > row.length / 2 ? row.slice(0, afterSpace) : row
}

const rows = (line: string, room: number): ReadonlyArray<string> => {
  const found = [line === "" ? "" : rowAt(line, 0, room)]
  for (let start = found[0]?.length ?? 0; start < line.length; start += found.at(-1)?.length ?? 1)
    found.push(rowAt(line, start, room))
  return found
}

export interface Gutter {
  /** Before each line of the text. */
  readonly line: Line.Span
  /** Before each further row of a line, and as wide. */
  readonly more: Line.Span
}

const NONE: Gutter = { line: Line.span(""), more: Line.span("") }

/** `text` has been through `Text.visible` or `Text.plain`. */
export const lines = (text: string, columns: number, style: Line.Style = {}, gutter = NONE): ReadonlyArray<Line.Line> =>
  text
    .split("\n")
    .flatMap((line) =>
      rows(line, Math.max(1, columns - Line.cells(gutter.line.text))).map((row, index) => [
        index === 0 ? gutter.line : gutter.more,
        Line.span(row, style),
      ]),
    )
