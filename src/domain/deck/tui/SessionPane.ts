/** The main pane: what the selected session said and did, with its todos, subagents and files. */
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Address from "../../sessions/Address.ts"
import type { Row } from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as Box from "./Box.ts"
import * as ConversationLines from "./ConversationLines.ts"
import type { Change } from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as News from "./News.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

type Lines = ReadonlyArray<Line.Line>
type Work = NonNullable<Model.Reading["work"]>

/** From this width on, the todos, subagents and files get a column of their own. */
const SIDE_FROM = 104
const SIDE_COLUMNS = 34
/** Longer lines are hard to read. */
const TEXT_COLUMNS = 120
const NO_WORK: Work = { todos: [], subagents: [], files: [] }

const TODO_SIGNS = {
  completed: Line.span("✓ ", Style.TONES.good),
  in_progress: Line.span("» ", Style.TONES.warning),
  pending: Line.span("· ", Style.FAINT),
}
const TODO_STYLES = { completed: Style.FAINT, in_progress: Style.STRONG, pending: {} }

interface Section {
  readonly title: string
  readonly count: string
  readonly lines: Lines
  /** What stands for the lines where the section gets only one. */
  readonly gist: string
}

export const relative = (path: string, { workingCopy, cwd }: Row, home: string): string => {
  const root = workingCopy ?? cwd
  return Label.of(path.startsWith(`${root}/`) ? path.slice(root.length + 1) : Path.abbreviate(path, home))
}

/** A file's name matters more than its folders, so a long path is cut at its start. */
const cutPath = (path: string, columns: number): string =>
  Line.cells(path) <= columns
    ? path
    : `…${Array.from(path)
        .slice(1 - columns)
        .join("")}`

const sections = ({ todos, subagents, files }: Work, row: Row, { home, size }: Tui): ReadonlyArray<Section> => {
  const paths = files.slice(0, size.rows).map((path) => relative(path, row, home))
  const current =
    todos.find(({ status }) => status === "in_progress") ?? todos.find(({ status }) => status === "pending")
  const agents = subagents.map(({ type, description }) => Label.of(description || type))
  const indent = [Line.span("  ")]
  return [
    {
      title: "Todos",
      count: `${todos.filter(({ status }) => status === "completed").length}/${todos.length}`,
      lines: todos.flatMap(({ text, status }) =>
        Box.wrapLine([Line.span(Label.excerpt(text), TODO_STYLES[status])], SIDE_COLUMNS, [TODO_SIGNS[status]], indent),
      ),
      gist: Label.of(current?.text),
    },
    {
      title: "Subagents",
      count: String(agents.length),
      lines: agents.map((agent) => [Line.span("» ", Style.TONES.good), Line.span(agent)]),
      gist: agents.join(", "),
    },
    {
      title: "Files",
      count: String(files.length),
      lines: paths.map((path) => [Line.span(cutPath(path, SIDE_COLUMNS))]),
      gist: paths.map(Path.name).join(", "),
    },
  ].filter(({ lines }) => lines.length > 0)
}

/** Each section gets its share of the rows, and what one does not use goes to the next. */
const sideColumn = (all: ReadonlyArray<Section>, rows: number): Lines =>
  all.reduce<Lines>((above, { title, count, lines }, index) => {
    const later = all
      .slice(index + 1)
      .reduce((sum, it) => sum + Math.min(it.lines.length + 2, Math.floor(rows / all.length)), 0)
    const room = Math.max(1, rows - above.length - later - 1)
    const shown = lines.length <= room ? lines : [...lines.slice(0, room - 1), [Style.faint("…")]]
    return [...above, Style.title(title, count), ...shown, []]
  }, [])

const oneLine = ({ title, count, gist }: Section): Line.Line => [
  ...Style.title(title, count),
  Style.faint(gist && `: ${gist}`),
]

const unsent = (title: string, text: string, style: Line.Style): Line.Line => [
  Line.span(`${title} `, { ...style, bold: true }),
  Line.span(Label.excerpt(text)),
]

/** What stands around the conversation, and the room that is left for it. */
const arrange = (tui: Tui, row: Row, size: Box.Size): { side: Lines; below: Lines; room: Box.Size } => {
  const { columns, rows } = Box.inside(size)
  const all = sections(Model.readingOf(tui)?.work ?? NO_WORK, row, tui)
  const hasSide = columns >= SIDE_FROM && all.length > 0 && rows >= 4 * all.length
  const width = hasSide ? columns - SIDE_COLUMNS - 3 : columns
  const draft = tui.dialog?._tag === "Compose" ? undefined : tui.drafts.get(row.id)
  const trouble = News.trouble(tui, row)?.line
  const shown = hasSide || tui.dialog?._tag === "Reader" ? [] : all.map(oneLine)
  const below = [
    ...(trouble ? Box.wrapLine(trouble, width).slice(0, 3) : []),
    ...(draft ? [unsent("Draft", draft, Style.TONES.warning)] : []),
    ...Model.queuedFor(tui, row.id).map(({ text }) => unsent("Queued", text, Style.ACCENT)),
    ...(rows >= 12
      ? shown
      : [Style.joined(shown.map((line) => Line.truncate(line, Math.floor(width / shown.length) - 2)))]),
  ].filter((line) => line.length > 0)
  const kept = below.slice(0, rows >> 1)
  const ruled = kept.length > 0 && rows >= 10 ? [[Style.faint("─".repeat(width))], ...kept] : kept
  return {
    side: hasSide ? sideColumn(all, rows) : [],
    below: ruled,
    room: { columns: width, rows: rows - ruled.length },
  }
}

/** Until the transcript has been read, and if it cannot be, the row's own texts stand in. */
const entriesOf = (tui: Tui, { task, lastReply }: Row): ReadonlyArray<Model.Entry> => {
  const { entries = [], problem } = Model.readingOf(tui) ?? {}
  const lines = Line.split([Line.span(Text.visible(lastReply ?? ""))])
  const known: ReadonlyArray<Model.Entry> = [
    ...(task ? [{ _tag: "Prompt", text: task } as const] : []),
    ...(lastReply
      ? [{ _tag: "Reply", paragraphs: lines.map((line) => ({ lead: [], indent: [], line })) } as const]
      : []),
  ]
  return [...(entries.length > 0 ? entries : known), ...(problem ? [{ _tag: "Note", text: problem } as const] : [])]
}

const lastRows = (tui: Tui, row: Row, columns: number, count: number): Lines =>
  ConversationLines.tail(entriesOf(tui, row), count, {
    columns: Math.min(columns, TEXT_COLUMNS),
    showsAllCalls: tui.dialog?._tag === "Reader",
    folder: row.workingCopy ?? row.cwd,
  })

/** Goes that many rows back, or forward if it is negative. Near the top, it asks for the page before. */
export const scroll = (tui: Tui, step: number): Change => {
  const row = Model.selectedRow(tui)
  if (row === undefined) return [tui]
  const { columns, rows } = arrange(tui, row, Layout.of(tui).session).room
  const wanted = Math.max(0, tui.scrolledBack + step)
  const known = lastRows(tui, row, columns, wanted + 3 * rows).length
  const next = { ...tui, scrolledBack: Box.clamp(wanted, 0, known - rows) }
  const isAtEnd = wanted === 0 || (next.scrolledBack === 0 && !Model.readingOf(tui)?.earlier)
  return [next, isAtEnd ? { _tag: "FollowLatest" } : { _tag: "LookBack", isNearTop: known < wanted + 3 * rows }]
}

const facts = ({ id, cwd, model, context }: Row, home: string): ReadonlyArray<Line.Line> => [
  [Style.faint(Label.of(Address.machine(id) === undefined ? Path.abbreviate(cwd, home) : cwd))],
  [Style.faint(Format.model(Label.of(model)))],
  context ? [Style.faint("context"), ...Style.gauge(context, 4)] : [],
]

export const draw = (tui: Tui, size: Box.Size, border: Line.Style): Box.Box => {
  const row = Model.selectedRow(tui)
  if (row === undefined) return Box.framed({ title: [], border }, [], size)
  const { side, below, room } = arrange(tui, row, size)
  const lines = lastRows(tui, row, room.columns, tui.scrolledBack + room.rows)
  const shown =
    lines.length > 0 || Model.readingOf(tui)?.entries === undefined
      ? lines
      : [[Style.faint("Nothing has been said yet. R writes the first prompt.")]]
  const main = Box.fill([...Box.fill(shown, room), ...below], { ...room, rows: Box.inside(size).rows })
  const content = side.length === 0 ? main : main.map((line, at) => [...line, Style.faint(" │ "), ...(side[at] ?? [])])
  const title = Style.title(Model.labelOf(tui, row.id), Label.of(row.branch))
  const note = Model.readingOf(tui)?.isPaused
    ? [Line.span(` ↓ ${Text.count(tui.scrolledBack, "newer row")} `, { ...Style.ACCENT, inverse: true })]
    : Style.joined(facts(row, tui.home))
  return Box.framed({ title, note, border: tui.dialog?._tag === "Reader" ? Style.ACCENT : border }, content, size)
}
