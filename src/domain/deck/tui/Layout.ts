/** How the screen is divided, and what fits into each part. Both drawing and scrolling depend on it. */
import type { Row } from "../../sessions/SessionList.ts"
import * as Model from "../Model.ts"
import * as Selection from "../Selection.ts"
import * as Banners from "./Banners.ts"
import * as Box from "./Box.ts"
import type { Tui } from "./Tui.ts"

export const PANELS = ["detail", "log", "telemetry"] as const
export type Panel = (typeof PANELS)[number]

export const SMALLEST: Box.Size = { columns: 40, rows: 14 }
/** With this many rows between header and footer, the queue and the panels are shown together. */
const TALL_ROWS = 30
/** Two borders and the column titles. */
const LIST_CHROME = 3

/** A part without room has no rows or no columns. */
export type Layout = Readonly<Record<"sessions" | "queue" | "request" | "panels", Box.Size>>

export const fits = ({ columns, rows }: Box.Size): boolean => columns >= SMALLEST.columns && rows >= SMALLEST.rows

const heights = (tui: Tui, room: number): readonly [sessions: number, queue: number, panels: number] => {
  const list = (most: number): number => Box.clamp(tui.sessions.rows.length + LIST_CHROME, 5, Math.floor(most))
  const isWaiting = Model.queue(tui).length > 0
  if (isWaiting && tui.enlarged === "request") return [0, room, 0]
  if (isWaiting && room >= TALL_ROWS) {
    const panels = Box.clamp(Math.floor(room / 4), 9, 12)
    const sessions = list((room - panels) * 0.58)
    return [sessions, room - panels - sessions, panels]
  }
  const sessions = list(isWaiting ? room / 2 : room - 9)
  return isWaiting && tui.enlarged !== "panel" ? [sessions, room - sessions, 0] : [sessions, 0, room - sessions]
}

export const of = (tui: Tui): Layout => {
  const { columns, rows } = tui.size
  const [sessions, queue, panels] = fits(tui.size) ? heights(tui, rows - 2 - Banners.of(tui).length) : [0, 0, 0]
  const queueColumns = columns < 70 || sessions === 0 ? 0 : Box.clamp(Math.floor(columns / 3), 26, 64)
  return {
    sessions: { columns, rows: sessions },
    queue: { columns: queueColumns, rows: queue },
    request: { columns: columns - queueColumns, rows: queue },
    panels: { columns, rows: panels },
  }
}

export const listRows = (tui: Tui): number => Math.max(1, of(tui).sessions.rows - LIST_CHROME)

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
export const dialog = ({ size }: Tui): Box.Size => ({
  columns: Math.min(size.columns, Box.clamp(size.columns - 8, 80, 100)),
  rows: size.rows - 2,
})
