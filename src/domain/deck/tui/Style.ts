/** The deck's colours and small widgets. It uses the terminal's own palette, so it suits light and dark themes. */
import * as Line from "../../base/Line.ts"
import type { ContextUse } from "../../sessions/Beacon.ts"
import type { State } from "../Label.ts"
import type { Tone } from "../Model.ts"
import * as Box from "./Box.ts"

export const ACCENT: Line.Style = { color: "cyan" }
export const FAINT: Line.Style = { color: "gray" }
export const STRONG: Line.Style = { bold: true }

export const UNREAD: Line.Span = Line.span("●", { color: "blue", bold: true })

export const TONES: Readonly<Record<Tone, Line.Style>> = {
  plain: {},
  good: { color: "green" },
  warning: { color: "yellow" },
  bad: { color: "red" },
}

/** Each status has a sign of its own, for screens without colour. */
const STATUSES: Readonly<Record<State, readonly [sign: string, Line.Style]>> = {
  guard: ["■", { color: "red", bold: true }],
  "waiting-permission": ["!", { color: "yellow", bold: true }],
  "waiting-answer": ["?", { color: "magenta", bold: true }],
  error: ["×", { color: "red", bold: true }],
  working: ["»", { color: "green" }],
  idle: ["·", FAINT],
  unknown: ["~", FAINT],
  lost: ["-", { color: "red" }],
  stale: ["~", { color: "yellow" }],
}

export const styleOf = (status: State): Line.Style => STATUSES[status][1]

export const signed = (status: State, text: string): Line.Span =>
  Line.span(`${STATUSES[status][0]} ${text}`, styleOf(status))

export const faint = (text: string): Line.Span => Line.span(text, FAINT)

export const title = (text: string, aside = ""): Line.Line => [
  Line.span(text, STRONG),
  ...(aside === "" ? [] : [faint(` ${aside}`)]),
]

export const selected = (line: Line.Line, { color = "cyan" }: Line.Style = {}): Line.Line => [
  Line.span(Line.text(line), { color, inverse: true, bold: true }),
]

export const levelStyle = (level: ContextUse["level"]): Line.Style =>
  ({ hard: TONES.bad, soft: TONES.warning, calm: { color: "blue" } })[level]

/** A bar and its percentage, `columns` wide together. */
export const gauge = ({ percent, level }: ContextUse, columns: number): Line.Line => {
  const figure = `${Math.min(999, percent)}%`.padStart(4)
  const cells = Math.max(0, columns - figure.length)
  const filled = Box.clamp(Math.round((percent / 100) * cells), 0, cells)
  return [
    Line.span("━".repeat(filled), levelStyle(level)),
    faint("─".repeat(cells - filled)),
    Line.span(figure, level === "calm" ? {} : levelStyle(level)),
  ]
}

export type Hint = readonly [key: string, meaning: string]

export const hints = (list: ReadonlyArray<Hint>): Line.Line =>
  list.flatMap(([key, meaning], index) => [
    Line.span(index === 0 ? key : `  ${key}`, { ...ACCENT, bold: true }),
    Line.span(` ${meaning}`),
  ])

/** Which part of a longer text is in view, or nothing if all of it is. */
export const extent = (first: number, rows: number, total: number): Line.Line =>
  total <= rows ? [] : [faint(`${first + 1}-${Math.min(total, first + rows)} of ${total}`)]

/** The parts that are not empty, with a dot between them. */
export const joined = (parts: ReadonlyArray<Line.Line>): Line.Line =>
  parts
    .filter((part) => Line.text(part) !== "")
    .flatMap((part) => [faint(" · "), ...part])
    .slice(1)
