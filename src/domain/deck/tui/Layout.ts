/** How the screen is divided, and what fits into each part. Drawing, scrolling and the mouse all depend on it. */
import type { Row } from "../../sessions/SessionList.ts"
import * as Model from "../Model.ts"
import * as Selection from "../Selection.ts"
import * as Banners from "./Banners.ts"
import * as Box from "./Box.ts"
import * as Editor from "./Editor.ts"
import type { Tui } from "./Tui.ts"

export const PANELS = ["detail", "log", "telemetry"] as const
export type Panel = (typeof PANELS)[number]

export const SMALLEST: Box.Size = { columns: 40, rows: 14 }
/** From this width on, the lists stand beside the main pane and not above it. */
const WIDE_COLUMNS = 140
/** With this many rows between header and footer, a narrow screen has room for the panels too. */
const TALL_ROWS = 36
const BORDERS = 2
const PANEL_ROWS = 9
const QUEUE_ROWS = 8
const COMPOSER_ROWS = 8
/** A pane with fewer rows would be of no use. */
const USEFUL_ROWS = 5

export const PARTS = ["sessions", "queue", "request", "session", "composer", "panels"] as const
export type Part = (typeof PARTS)[number]

/** A part without room has no rows. A queue of one row has no frame. */
export type Layout = Readonly<Record<Part, Box.Area>> & { readonly linesPerSession: number }

export const fits = ({ columns, rows }: Box.Size): boolean => columns >= SMALLEST.columns && rows >= SMALLEST.rows

export const isRequestCovered = ({ enlarged }: Tui): boolean => enlarged === "panel" || enlarged === "session"

/** Cuts that many rows off the top. */
const cut = (area: Box.Area, wanted: number): readonly [Box.Area, Box.Area] => {
  const rows = Box.clamp(wanted, 0, area.rows)
  return [
    { ...area, rows },
    { ...area, top: area.top + rows, rows: area.rows - rows },
  ]
}

const none = (area: Box.Area): Box.Area => ({ ...area, rows: 0 })

/** A request gets the rows that it needs, and the selected session gets the rest. */
const mainParts = (tui: Tui, area: Box.Area): Pick<Layout, "request" | "session" | "composer"> => {
  const { dialog, body } = tui
  if (dialog?._tag === "Compose") {
    const typed = Editor.draw(dialog.editor, { columns: Box.inside(area).columns, rows: COMPOSER_ROWS }).length
    const left = area.rows - BORDERS - Math.max(2, typed)
    const [session, composer] = cut(area, left > BORDERS ? left : 0)
    return { request: none(area), session, composer }
  }
  const needed = body === undefined || isRequestCovered(tui) ? 0 : body.lines.length + BORDERS
  const [request, session] = cut(area, needed > 0 && area.rows - needed < USEFUL_ROWS ? area.rows : needed)
  return { request, session, composer: none(area) }
}

/** An enlarged panel takes the place of the main pane. */
const withMain = (tui: Tui, main: Box.Area, panels: Box.Area): Omit<Layout, "sessions" | "queue" | "linesPerSession"> =>
  tui.enlarged === "panel" && panels.rows === 0 && tui.dialog?._tag !== "Compose"
    ? { ...mainParts(tui, none(main)), panels: main }
    : { ...mainParts(tui, main), panels }

const sideBySide = (tui: Tui, whole: Box.Area): Layout => {
  const columns = Box.clamp(Math.floor(whole.columns * 0.42), 66, 80)
  const [count, waiting] = [tui.sessions.rows.length, Model.queue(tui).length]
  // The requests do not count here, so that the list keeps its shape as they come and go.
  const linesPerSession = 3 * count + BORDERS <= whole.rows - QUEUE_ROWS ? 3 : 2
  const queueRows = waiting === 0 ? 0 : Math.min(waiting, QUEUE_ROWS, whole.rows >> 2) + BORDERS
  const needed = Math.max(USEFUL_ROWS, linesPerSession * count + BORDERS)
  const isRoomLeft = whole.rows - queueRows - needed >= USEFUL_ROWS
  const [sessions, below] = cut({ ...whole, columns }, isRoomLeft ? needed : whole.rows - queueRows)
  const [queue, panels] = cut(below, queueRows)
  const main = { ...whole, left: columns, columns: whole.columns - columns }
  return { sessions, queue, linesPerSession, ...withMain(tui, main, panels) }
}

const stacked = (tui: Tui, whole: Box.Area): Layout => {
  const [upper, panels] = cut(whole, whole.rows >= TALL_ROWS ? whole.rows - PANEL_ROWS : whole.rows)
  const [count, waiting] = [tui.sessions.rows.length, Model.queue(tui).length]
  const most = Math.floor(upper.rows / 2)
  const linesPerSession = 2 * count + BORDERS <= most + 1 ? 2 : 1
  const listRows = linesPerSession === 2 ? 2 * Math.max(1, count) + BORDERS : Math.min(count + BORDERS, most)
  const [sessions, below] = cut(upper, listRows)
  const isRequestHidden = isRequestCovered(tui) || tui.dialog?._tag === "Compose"
  const [queue, main] = cut(below, waiting > (isRequestHidden ? 0 : 1) ? 1 : 0)
  return { sessions, queue, linesPerSession, ...withMain(tui, main, panels) }
}

export const of = (tui: Tui): Layout => {
  const { columns, rows } = tui.size
  const top = 1 + Banners.of(tui).length
  const whole = { left: 0, top, columns, rows: fits(tui.size) ? rows - top - 1 : 0 }
  const nothing = none(whole)
  const empty = { sessions: nothing, queue: nothing, panels: nothing, linesPerSession: 1, ...mainParts(tui, nothing) }
  if (whole.rows === 0) return empty
  if (tui.dialog?._tag === "Reader") return { ...empty, session: whole }
  if (tui.enlarged === "request" && tui.dialog?._tag !== "Compose") return { ...empty, request: whole }
  return columns >= WIDE_COLUMNS ? sideBySide(tui, whole) : stacked(tui, whole)
}

/** How many sessions fit on the list. */
export const listRows = (tui: Tui): number => {
  const { sessions, linesPerSession } = of(tui)
  return Math.max(1, Math.floor(Box.inside(sessions).rows / linesPerSession))
}

/** The sessions on screen. A selected one that lies outside them is pinned to the nearer edge. */
export const rowsInView = (tui: Tui): ReadonlyArray<Row> => {
  const rows = tui.listed.slice(tui.firstListed, tui.firstListed + listRows(tui))
  const cursor = Selection.position(tui)
  const selected = tui.listed[cursor]
  return selected ? rows.with(Box.clamp(cursor - tui.firstListed, 0, rows.length - 1), selected) : rows
}

export const requestRoom = (tui: Tui): Box.Size => Box.inside(of(tui).request)
export const lastScroll = (tui: Tui): number => Math.max(0, (tui.body?.lines.length ?? 0) - requestRoom(tui).rows)
export const isReadToEnd = (tui: Tui): boolean => tui.scroll >= lastScroll(tui)

/** The largest size of a dialog. It leaves the header and the footer in view. */
export const dialog = ({ size, dialog }: Tui): Box.Size => {
  const needsWidth = dialog?._tag === "Page" && (dialog.topic === "diff" || dialog.topic === "log")
  const columns = needsWidth ? size.columns : Math.min(size.columns, Box.clamp(size.columns - 8, 80, 100))
  return { columns, rows: size.rows - 2 }
}
