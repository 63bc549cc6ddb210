/** The whole screen: exactly as many lines as it has rows, each exactly as wide as it is. */
import * as Line from "../../base/Line.ts"
import * as SessionList from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Banners from "../Banners.ts"
import * as Label from "../Label.ts"
import type { Model } from "../Model.ts"
import * as Box from "./Box.ts"
import * as Footer from "./Footer.ts"
import * as Layout from "./Layout.ts"
import * as Overlay from "./Overlay.ts"
import * as Panels from "./Panels.ts"
import * as RequestPanes from "./RequestPanes.ts"
import * as SessionTable from "./SessionTable.ts"
import * as Style from "./Style.ts"

const body = (model: Model): Box.Box => {
  const { sessions, queue, request, panels } = Layout.of(model)
  const border = model.isYolo ? Style.TONES.bad : Style.FAINT
  const inView = RequestPanes.inView(model, request)
  return [
    ...Banners.of(model).map(({ text, tone }) =>
      Line.fit([Line.span(` ${text}`, { ...Style.TONES[tone], bold: true })], model.size.columns),
    ),
    ...SessionTable.draw(model, sessions, border),
    ...(queue.columns === 0 || inView.length === 0
      ? inView
      : Box.beside(RequestPanes.queue(model, queue, border), inView)),
    ...Panels.draw(model, panels, border),
  ]
}

export const draw = (model: Model): Box.Box => {
  const { size, dialog } = model
  const { SMALLEST } = Layout
  if (!Layout.fits(size))
    return Box.fill([drawHeader(model), [Style.faint(`Needs ${SMALLEST.columns}×${SMALLEST.rows}. q quits.`)]], size)
  const overlay = dialog && Overlay.draw(model, dialog)
  return [
    drawHeader(model),
    ...(overlay === undefined ? body(model) : Box.over(body(model), overlay, size.columns)),
    Line.fit([Line.span(" "), ...Footer.draw(model, size.columns - 2)], size.columns),
  ]
}

// The first line: how many sessions are in each status, and whether YOLO is on.

const badge = (text: string, color: string): Line.Span => Line.span(` ${text} `, { color, inverse: true, bold: true })

const counts = (rows: ReadonlyArray<SessionList.Row>, isWorded: boolean): Line.Line =>
  SessionList.STATUSES.flatMap((status) => {
    const count = rows.filter((row) => row.status === status).length
    const text = isWorded ? `${count} ${Label.STATUS[status]}` : String(count)
    return count === 0 ? [] : [Line.span("  "), Style.signed(status, text)]
  })

export const drawHeader = ({ roster: { rows }, size: { columns }, isYolo, isDemo }: Model): Line.Line => {
  const name = isYolo ? [] : [badge("watchdeck", "cyan")]
  const warnings = [...(isYolo ? [badge("YOLO IS ON", "red")] : []), ...(isDemo ? [badge("SAMPLES", "magenta")] : [])]
  const worded = [...warnings, ...counts(rows, true)]
  // Where room is short the name goes first, and then the words. The warnings and the counts stay.
  const left = [[...name, ...worded], worded].find((line) => Line.width(line) <= columns) ?? [
    ...warnings,
    ...counts(rows, false),
  ]
  const cost = rows.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0)
  const aside = [Style.faint(isYolo ? "! ends it " : cost > 0 ? `${Format.dollars(cost)} ` : "")]
  const line = Box.spread(left, Line.width([...left, ...aside]) < columns ? aside : [], columns)
  return isYolo ? Style.selected(line, Style.TONES.bad) : line
}
