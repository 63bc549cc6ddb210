/** Draws styled lines as a picture of a terminal. Each character stands in its cell, whatever fonts the reader has. */
import * as Colour from "../src/domain/base/Colour.ts"
import * as Line from "../src/domain/base/Line.ts"

export interface Palette {
  readonly background: string
  readonly foreground: string
  /** The terminal's own 16 colours, in the order of `Colour.NAMES`. */
  readonly named: ReadonlyArray<string>
}

export const DARK: Palette = {
  background: "#14161b",
  foreground: "#d7dae0",
  named: [
    ...["#282c34", "#e06c75", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56b6c2", "#abb2bf"],
    ...["#7f848e", "#ff7b86", "#b1e18b", "#f2d18b", "#7cc4ff", "#dc92f5", "#6fd3e0", "#ffffff"],
  ],
}

export const LIGHT: Palette = {
  background: "#fafafa",
  foreground: "#24292f",
  named: [
    ...["#24292f", "#cf222e", "#1a7f37", "#9a6700", "#0969da", "#8250df", "#1b7c83", "#6e7781"],
    ...["#6e7781", "#e5484d", "#2da44e", "#bf8700", "#218bff", "#a475f9", "#3192aa", "#ffffff"],
  ],
}

export interface Options {
  /** By default, the widest line's. */
  readonly columns?: number
  readonly palette?: Palette
  /** Adds a window's title bar. */
  readonly title?: string
}

const [WIDTH, HEIGHT, FONT_SIZE, BASELINE, MARGIN, TITLE_BAR] = [9, 20, 15, 15, 14, 26]
const FONTS = "'JetBrains Mono','DejaVu Sans Mono',Menlo,Consolas,monospace"
const DIM = 0.6

const block = (left: number, top: number, width: number, height: number): string =>
  `M${left * WIDTH} ${top * HEIGHT}h${width * WIDTH}v${height * HEIGHT}h${-width * WIDTH}z`

const eighths = (characters: string, shape: (part: number) => string) =>
  Array.from(characters, (character, index) => [character, shape((index + 1) / 8)] as const)

/** As a terminal does, shapes stand in for characters that must join up, and for those that few fonts have. */
const FILLED: ReadonlyMap<string, string> = new Map([
  ...eighths("▏▎▍▌▋▊▉█", (part) => block(0, 0, part, 1)),
  ...eighths("▁▂▃▄▅▆▇", (part) => block(0, 1 - part, 1, part)),
  ...Array.from("░▒▓", (shade) => [shade, block(0, 0, 1, 1)] as const),
  ["▀", block(0, 0, 1, 0.5)],
  ["▐", block(0.5, 0, 0.5, 1)],
  ["━", block(0, 0.425, 1, 0.15)],
  ["╸", block(0, 0.425, 0.5, 0.15)],
  ["┃", block(0.35, 0, 0.3, 1)],
  ["\ue0b0", "M0 0L9 10L0 20z"],
  ["\ue0b2", "M9 0L0 10L9 20z"],
  ["\ue0b4", "M0 0a9 10 0 0 1 0 20z"],
  ["\ue0b6", "M9 0a9 10 0 0 0 0 20z"],
  ["\ue0ba", "M9 0V20H0z"],
  ["\ue0bc", "M0 0H9L0 20z"],
])
const SHADES: Readonly<Record<string, number>> = { "░": 0.25, "▒": 0.5, "▓": 0.75 }
const STROKED: Readonly<Record<string, string>> = {
  "─": "M0 10H9",
  "│": "M4.5 0V20",
  "┌": "M9 10H4.5V20",
  "┐": "M0 10H4.5V20",
  "└": "M9 10H4.5V0",
  "┘": "M0 10H4.5V0",
  "├": "M4.5 0V20M4.5 10H9",
  "┤": "M4.5 0V20M4.5 10H0",
  "┬": "M0 10H9M4.5 10V20",
  "┴": "M0 10H9M4.5 10V0",
  "┼": "M0 10H9M4.5 0V20",
  "╭": "M9 10Q4.5 10 4.5 15V20",
  "╮": "M0 10Q4.5 10 4.5 15V20",
  "╰": "M9 10Q4.5 10 4.5 5V0",
  "╯": "M0 10Q4.5 10 4.5 5V0",
  "\ue0b1": "M0 0L9 10L0 20",
}

const escape = (text: string): string => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;")

/** Words of ASCII, runs of one straight character, and every other character by itself. */
const pieces = (text: string): ReadonlyArray<string> =>
  (text.match(/[!-~]+| +|─+|━+|█+|[^ -~─━█]+/g) ?? []).flatMap((run) =>
    /^[ -~─━█]/.test(run) ? [run] : Array.from(new Intl.Segmenter().segment(run), ({ segment }) => segment),
  )

const drawPiece = (piece: string, x: number, y: number, ink: string, { bold, dim }: Line.Style): string => {
  const [first = ""] = piece
  const cells = Line.cells(piece)
  const strength = (dim ? DIM : 1) * (SHADES[first] ?? 1)
  const faded = strength < 1 ? ` opacity="${strength}"` : ""
  const placed = `transform="translate(${x} ${y})${cells > 1 ? ` scale(${cells} 1)` : ""}"${faded}`
  if (FILLED.has(first))
    return `<path d="${FILLED.get(first)}" fill="${ink}"${first < "\ue000" ? ' shape-rendering="crispEdges"' : ""} ${placed}/>`
  if (first in STROKED) return `<path d="${STROKED[first]}" fill="none" stroke="${ink}" ${placed}/>`
  if (/\p{Co}/u.test(piece)) throw new Error(`U+${first.codePointAt(0)?.toString(16)} would show as a box.`)
  const position = /^[!-~]{2}/.test(piece)
    ? `x="${x}" textLength="${cells * WIDTH}"`
    : `x="${x + (cells * WIDTH) / 2}" text-anchor="middle"`
  return `<text ${position} y="${y + BASELINE}" fill="${ink}"${bold ? ' font-weight="700"' : ""}${faded}>${escape(piece)}</text>`
}

const drawLine = (line: Line.Line, y: number, palette: Palette): string => {
  const resolve = (colour: string | undefined) => palette.named[Colour.NAMES.indexOf(colour ?? "")] ?? colour
  const [grounds, marks]: [Array<string>, Array<string>] = [[], []]
  let x = MARGIN
  for (const span of line) {
    const [color, background] = [resolve(span.color) ?? palette.foreground, resolve(span.background)]
    const [ink, ground] = span.inverse ? [background ?? palette.background, color] : [color, background]
    const width = Line.cells(span.text) * WIDTH
    if (ground !== undefined && width > 0)
      grounds.push(`<path d="M${x} ${y}h${width}v${HEIGHT}h${-width}z" fill="${ground}" shape-rendering="crispEdges"/>`)
    for (const piece of pieces(span.text)) {
      if (piece.trim() !== "") marks.push(drawPiece(piece, x, y, ink, span))
      x += Line.cells(piece) * WIDTH
    }
  }
  return [...grounds, ...marks].join("")
}

const titleBar = (title: string, width: number, { foreground }: Palette): string =>
  ["#ff5f57", "#febc2e", "#28c840"]
    .map((fill, index) => `<circle cx="${MARGIN + 6 + index * 18}" cy="18" r="5.5" fill="${fill}"/>`)
    .join("") +
  `<text x="${width / 2}" y="23" text-anchor="middle" font-size="13" fill="${foreground}" opacity="${DIM}">${escape(title)}</text>`

export const render = (lines: ReadonlyArray<Line.Line>, { columns, palette = DARK, title }: Options = {}): string => {
  const top = MARGIN + (title === undefined ? 0 : TITLE_BAR)
  const width = (columns ?? Math.max(0, ...lines.map(Line.width))) * WIDTH + 2 * MARGIN
  const height = top + lines.length * HEIGHT + MARGIN
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONTS}" font-size="${FONT_SIZE}" style="font-variant-ligatures:none">`,
    `<rect width="${width}" height="${height}" rx="8" fill="${palette.background}"/>`,
    ...(title === undefined ? [] : [titleBar(title, width, palette)]),
    ...lines.map((line, row) => drawLine(line, top + row * HEIGHT, palette)).filter(Boolean),
    "</svg>\n",
  ].join("\n")
}
