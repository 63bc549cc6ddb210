/** Draws the whole screen. The result has exactly the terminal's rows and columns. */
import * as Line from "../../base/Line.ts"
import * as SessionList from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Label from "../Label.ts"
import * as Banners from "./Banners.ts"
import * as Box from "./Box.ts"
import * as Footer from "./Footer.ts"
import * as Layout from "./Layout.ts"
import * as Overlay from "./Overlay.ts"
import * as Panels from "./Panels.ts"
import * as RequestPanes from "./RequestPanes.ts"
import * as SessionTable from "./SessionTable.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

const body = (tui: Tui): Box.Box => {
  const { sessions, queue, request, panels } = Layout.of(tui)
  const border = tui.isYolo ? Style.TONES.bad : Style.FAINT
  const inView = RequestPanes.inView(tui, request)
  const hasQueue = queue.columns > 0 && inView.length > 0
  return [
    ...Banners.of(tui).map(([text, tone]) =>
      Line.fit([Line.span(` ${text}`, { ...Style.TONES[tone], bold: true })], tui.size.columns),
    ),
    ...SessionTable.draw(tui, sessions, border),
    ...(hasQueue ? Box.beside(RequestPanes.queue(tui, queue, border), inView) : inView),
    ...Panels.draw(tui, panels, border),
  ]
}

export const draw = (tui: Tui): Box.Box => {
  const { size, dialog } = tui
  const { SMALLEST } = Layout
  if (!Layout.fits(size))
    return Box.fill([drawHeader(tui), [Style.faint(`Needs ${SMALLEST.columns}×${SMALLEST.rows}. q quits.`)]], size)
  const overlay = dialog && Overlay.draw(tui, dialog)
  return [
    drawHeader(tui),
    ...(overlay === undefined ? body(tui) : Box.over(body(tui), overlay, size.columns)),
    Line.fit([Line.span(" "), ...Footer.draw(tui, size.columns - 2)], size.columns),
  ]
}

const badge = (text: string, color: string): Line.Span => Line.span(` ${text} `, { color, inverse: true, bold: true })

const counts = (rows: ReadonlyArray<SessionList.Row>, isWorded: boolean): Line.Line =>
  SessionList.STATUSES.flatMap((status) => {
    const count = rows.filter((row) => row.status === status).length
    const text = isWorded ? `${count} ${Label.STATUS[status]}` : String(count)
    return count === 0 ? [] : [Line.span("  "), Style.signed(status, text)]
  })

/** The first line: how many sessions are in each status, and whether YOLO is on. */
const drawHeader = ({ sessions: { rows }, size: { columns }, isYolo, isDemo }: Tui): Line.Line => {
  const name = isYolo ? [] : [badge("watchdeck", "cyan")]
  const warnings = [...(isYolo ? [badge("YOLO IS ON", "red")] : []), ...(isDemo ? [badge("SAMPLES", "magenta")] : [])]
  const worded = [...warnings, ...counts(rows, true)]
  // On a narrow screen the name is dropped first, and then the words. The warnings and the counts stay.
  const fitting = [[...name, ...worded], worded].find((line) => Line.width(line) <= columns)
  const left = fitting ?? [...warnings, ...counts(rows, false)]
  const cost = rows.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0)
  const price = cost > 0 ? `${Format.dollars(cost)} ` : ""
  const aside = [Style.faint(isYolo ? "! ends it " : price)]
  const line = Box.spread(left, Line.width([...left, ...aside]) < columns ? aside : [], columns)
  return isYolo ? Style.selected(line, Style.TONES.bad) : line
}
