/** The escape sequences that turn one frame into the next. */
import type * as Colour from "../../base/Colour.ts"
import * as Line from "../../base/Line.ts"

const withoutColour = ({ color: _color, ...span }: Line.Span): Line.Span => span

/** Without colour, bold and inverse still mark the selection and the warnings. */
export const paint = (line: Line.Line, depth: Colour.Depth): string =>
  depth === "none" ? Line.paint(line.map(withoutColour), "16") : Line.paint(line, depth)

/** Sent as one synchronized update, so that terminals which support that mode do not flicker. */
export const changes = (before: ReadonlyArray<string>, after: ReadonlyArray<string>): string => {
  const rows = after.map((line, row) => (line === before[row] ? "" : `\x1b[${row + 1}H\x1b[2K${line}`)).join("")
  return rows === "" ? "" : `\x1b[?2026h${rows}\x1b[?2026l`
}
