/** Lays the segments out. The mod, the command and the gallery all draw with this. */
import type { Depth } from "../base/Colour.ts"
import * as Line from "../base/Line.ts"
import * as Icons from "./Icons.ts"
import * as Segments from "./Segments.ts"
import type { Look } from "./SegmentStyle.ts"
import type { StatusFacts } from "./StatusFacts.ts"
import * as Theme from "./Theme.ts"

interface Piece {
  readonly line: Line.Line
  /** Its colour, if it is drawn as a block. */
  readonly block: string | undefined
}

type Pieces = ReadonlyArray<Piece>

interface Candidate {
  readonly segment: Theme.Segment
  readonly full: Piece
  /** The larger first. Drawn only for a row that is too wide. */
  readonly smaller: () => Pieces
}

const frame = (theme: Theme.Theme, text = ""): Line.Span =>
  Line.span(Icons.restrict(theme.icons, text), Theme.style(theme, "frame"))

const piece = (segment: Theme.Segment, facts: StatusFacts, look: Look, size: Segments.Size): Piece => {
  const { theme } = look
  const line = Segments.draw(segment, facts, look, size)
  const block = theme.blocks.includes(segment) && line.length > 0 ? Theme.style(theme, segment).color : undefined
  const style = { ...Theme.style(theme, "ink"), bold: true }
  return block === undefined
    ? { line, block }
    : { line: [Line.span(` ${Line.text(line)} `, { ...style, background: block })], block }
}

const join = (theme: Theme.Theme, row: Theme.Row, pieces: Pieces): Line.Line => {
  const separator = frame(theme, row.separator ?? theme.separator)
  const arrow = Icons.sign(theme.icons, "arrow")
  return pieces.flatMap(({ line, block }, index) => {
    const next = pieces[index + 1]
    const tip = block ? [Line.span(arrow, { color: block, ...(next?.block && { background: next.block }) })] : []
    if (next === undefined || (block && next.block)) return [...line, ...tip]
    return [...line, ...tip, block || next.block ? Line.span(" ") : separator]
  })
}

/** Adds the smallest size of each segment, most important first, until one does not fit. Then enlarges those that can. */
const choose = (candidates: ReadonlyArray<Candidate>, fits: (pieces: Pieces) => boolean): Pieces => {
  const everything = candidates.map(({ full }) => full)
  if (fits(everything)) return everything
  const chosen = new Map<Candidate, Piece>()
  const inOrder = (forms: ReadonlyMap<Candidate, Piece>): Pieces =>
    candidates.flatMap((candidate) => forms.get(candidate) ?? []).filter(({ line }) => line.length > 0)
  const tryForm = (candidate: Candidate, form: Piece): boolean => {
    const isFitting = fits(inOrder(new Map(chosen).set(candidate, form)))
    if (isFitting) chosen.set(candidate, form)
    return isFitting
  }
  const rank = ({ segment }: Candidate): number => Theme.SEGMENTS.indexOf(segment)
  const larger = new Map<Candidate, Pieces>()
  for (const candidate of candidates.toSorted((a, b) => rank(a) - rank(b))) {
    const smaller = candidate.smaller()
    if (!tryForm(candidate, smaller.at(-1) ?? candidate.full)) break
    larger.set(candidate, [candidate.full, ...smaller.slice(0, -1)])
  }
  for (const [candidate, forms] of larger) forms.some((form) => tryForm(candidate, form))
  return inOrder(chosen)
}

/** No line is wider than `columns`, which may be Infinity. */
export const render = (facts: StatusFacts, look: Look, columns: number): ReadonlyArray<Line.Line> => {
  const { theme } = look
  const badge = Segments.yolo(facts, look)
  const rows = theme.lines.map((row, index) => {
    const [start, end] = [frame(theme, row.start), frame(theme, row.end)]
    const lead = index === 0 && badge.length > 0 ? [...badge, Line.span(" ")] : []
    const gap = Line.span(row.fill === undefined ? "" : " ")
    const room = columns - Line.width([start, ...lead, gap, end])
    const candidates = row.segments
      .map((segment) => ({
        segment,
        full: piece(segment, facts, look, "full"),
        smaller: () => Segments.smaller(segment).map((size) => piece(segment, facts, look, size)),
      }))
      .filter(({ full }) => full.line.length > 0)
    const pieces = choose(candidates, (some) => Line.width(join(theme, row, some)) <= room)
    const isEmpty = pieces.length === 0 && (row.fill === undefined || room < 0)
    const head = isEmpty ? lead : [start, ...lead, ...join(theme, row, pieces)]
    return isEmpty ? { head, fill: "", end: [] } : { head: [...head, gap], fill: row.fill ?? "", end: [end] }
  })
  const widest = Math.max(...rows.map(({ head, end }) => Line.width([...head, ...end])))
  return rows
    .map(({ head, fill, end }) => {
      const gap = fill === "" ? 0 : widest - Line.width([...head, ...end])
      // A fill character of two cells can leave one cell over.
      const step = Line.width([frame(theme, fill)]) || 1
      const filler = frame(theme, " ".repeat(gap % step) + fill.repeat(gap / step))
      const line = [...head, filler, ...end].filter(({ text }) => text !== "")
      return Line.width(line) > columns ? Line.truncate(line, columns, "") : line
    })
    .filter((line) => line.length > 0)
}

/** Without colour a block is only a gap, so the theme's separator takes its place. */
export const within = (depth: Depth, theme: Theme.Theme): Theme.Theme =>
  depth === "none" ? { ...theme, blocks: [] } : theme
