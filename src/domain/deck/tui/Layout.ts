/** How the screen is shared out. Scrolling depends on it, so the update consults it as well as the view. */
import * as Banners from "../Banners.ts"
import * as Model from "../Model.ts"
import * as Box from "./Box.ts"

export const SMALLEST: Box.Size = { columns: 40, rows: 14 }
/** With this many rows between header and footer, the queue and the panels are shown together. */
const TALL_ROWS = 30
/** Two borders and the column titles. */
const LIST_CHROME = 3

/** A part without room has no rows or no columns. */
export interface Layout {
  readonly sessions: Box.Size
  readonly queue: Box.Size
  readonly request: Box.Size
  readonly panels: Box.Size
}

export const fits = ({ columns, rows }: Box.Size): boolean => columns >= SMALLEST.columns && rows >= SMALLEST.rows

const heights = (model: Model.Model, room: number): readonly [sessions: number, queue: number, panels: number] => {
  const list = (most: number): number => Box.clamp(model.roster.rows.length + LIST_CHROME, 5, Math.floor(most))
  const isWaiting = Model.queue(model).length > 0
  if (isWaiting && model.favoured === "request") return [0, room, 0]
  if (isWaiting && room >= TALL_ROWS) {
    const panels = Box.clamp(Math.floor(room / 4), 9, 12)
    const sessions = list((room - panels) * 0.58)
    return [sessions, room - panels - sessions, panels]
  }
  const sessions = list(isWaiting ? room / 2 : room - 9)
  return isWaiting && model.favoured !== "panel" ? [sessions, room - sessions, 0] : [sessions, 0, room - sessions]
}

export const of = (model: Model.Model): Layout => {
  const { columns, rows } = model.size
  const [sessions, queue, panels] = fits(model.size) ? heights(model, rows - 2 - Banners.of(model).length) : [0, 0, 0]
  const queueColumns = columns < 70 || sessions === 0 ? 0 : Box.clamp(Math.floor(columns / 3), 26, 64)
  return {
    sessions: { columns, rows: sessions },
    queue: { columns: queueColumns, rows: queue },
    request: { columns: columns - queueColumns, rows: queue },
    panels: { columns, rows: panels },
  }
}

export const listRows = ({ sessions }: Layout): number => Math.max(1, sessions.rows - LIST_CHROME)

/** The most that a dialog may cover: header and footer stay in view. */
export const dialog = ({ size }: Model.Model): Box.Size => ({
  columns: Math.min(size.columns, Box.clamp(size.columns - 8, 80, 100)),
  rows: size.rows - 2,
})
