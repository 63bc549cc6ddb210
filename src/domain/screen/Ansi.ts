/** Turns a styled line into terminal escape sequences. */
import * as Colour from "./Colour.ts"
import type { Line, Span } from "./Line.ts"

const FOREGROUND = 30
const BACKGROUND = 40

const colourCode = (colour: string | undefined, base: number, depth: Colour.Depth): string | undefined => {
  if (colour === undefined) return undefined
  const rgb = Colour.toRgb(colour)
  if (rgb !== undefined && depth === "truecolor") return `${base + 8};2;${rgb.join(";")}`
  if (rgb !== undefined && depth === "256") return `${base + 8};5;${Colour.nearestOf256(rgb)}`
  const index = rgb === undefined ? Colour.NAMES.indexOf(colour) : Colour.nearestOf16(rgb)
  return index < 0 ? undefined : String(index < 8 ? base + index : base + 52 + index)
}

const paintSpan = (span: Span, depth: Colour.Depth): string => {
  const codes = [
    span.bold && "1",
    span.dim && "2",
    span.inverse && "7",
    colourCode(span.color, FOREGROUND, depth),
    colourCode(span.background, BACKGROUND, depth),
  ].filter(Boolean)
  return codes.length === 0 || span.text === "" ? span.text : `\x1b[${codes.join(";")}m${span.text}\x1b[0m`
}

export const paint = (line: Line, depth: Colour.Depth): string =>
  line.map((span) => (depth === "none" ? span.text : paintSpan(span, depth))).join("")
