/** Turns a styled line into terminal escape sequences. */
import * as Colour from "./Colour.ts"
import type { Line, Span } from "./Line.ts"

const FOREGROUND = 30
const BACKGROUND = 40

/** With a semicolon in front, or empty. */
const colourCode = (colour: string | undefined, base: number, depth: Colour.Depth): string => {
  if (colour === undefined) return ""
  const rgb = Colour.toRgb(colour)
  if (rgb !== undefined && depth === "truecolor") return `;${base + 8};2;${rgb.join(";")}`
  if (rgb !== undefined && depth === "256") return `;${base + 8};5;${Colour.nearestOf256(rgb)}`
  const index = rgb === undefined ? Colour.NAMES.indexOf(colour) : Colour.nearestOf16(rgb)
  return index < 0 ? "" : `;${index < 8 ? base + index : base + 52 + index}`
}

const paintSpan = ({ text, bold, dim, inverse, color, background }: Span, depth: Colour.Depth): string => {
  const marks = (bold ? ";1" : "") + (dim ? ";2" : "") + (inverse ? ";7" : "")
  const codes = marks + colourCode(color, FOREGROUND, depth) + colourCode(background, BACKGROUND, depth)
  return codes === "" || text === "" ? text : `\x1b[${codes.slice(1)}m${text}\x1b[0m`
}

export const paint = (line: Line, depth: Colour.Depth): string =>
  line.map((span) => (depth === "none" ? span.text : paintSpan(span, depth))).join("")
