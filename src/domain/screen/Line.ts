/** Styled text, measured in terminal cells. The status line, the band and the deck all draw with it. */
import stringWidth from "fast-string-width"

export interface Style {
  /** `#rrggbb`, or the name of one of the terminal's own colours: `red`, `brightRed`, `gray` and so on. */
  readonly color?: string
  readonly background?: string
  readonly bold?: boolean
  readonly dim?: boolean
  readonly inverse?: boolean
}

export interface Span extends Style {
  readonly text: string
}

export type Line = ReadonlyArray<Span>

export const span = (text: string, style: Style = {}): Span => ({ ...style, text })

export const text = (line: Line): string => line.reduce((whole, part) => whole + part.text, "")

/** Latin letters, arrows, box drawing, shapes and font icons. The Unicode tables would take longer than the drawing. */
const ONE_CELL_EACH = /^[ -~\xa1-\xac\xae-\xff\u2026\u2190-\u22ff\u2500-\u25fc\u2713\ue000-\uf8ff]*$/

export const cells = (content: string): number => (ONE_CELL_EACH.test(content) ? content.length : stringWidth(content))

export const width = (line: Line): number => cells(text(line))

/** The longest start of `content` that fits, cut between whole characters. */
export const take = (content: string, room: number): string => {
  if (ONE_CELL_EACH.test(content)) return content.slice(0, Math.max(0, room))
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
