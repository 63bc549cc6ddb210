/** Draws the whole screen. The result has exactly the terminal's rows and columns. */
import * as Line from "../../base/Line.ts"
import type * as SessionList from "../../sessions/SessionList.ts"
import * as Format from "../../status-line/Format.ts"
import * as Label from "../Label.ts"
import * as Banners from "./Banners.ts"
import * as Box from "./Box.ts"
import * as Footer from "./Footer.ts"
import * as Forms from "./Forms.ts"
import * as Layout from "./Layout.ts"
import * as Overlay from "./Overlay.ts"
import * as Panels from "./Panels.ts"
import * as RequestPanes from "./RequestPanes.ts"
import * as SessionPane from "./SessionPane.ts"
import * as SessionTable from "./SessionTable.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

const drawPart = (tui: Tui, part: Layout.Part, layout: Layout.Layout): Box.Box => {
  const [area, border] = [layout[part], tui.isYolo ? Style.TONES.bad : Style.FAINT]
  switch (part) {
    case "sessions":
      return SessionTable.draw(tui, area, layout.linesPerSession, border)
    case "queue":
      return RequestPanes.queue(tui, area, border)
    case "request":
      return RequestPanes.inView(tui, area)
    case "session":
      return SessionPane.draw(tui, area, border)
    case "composer":
      return Forms.composer(tui, area)
    case "panels":
      return Panels.draw(tui, area, border)
  }
}

const body = (tui: Tui): Box.Box => {
  const { columns, rows } = tui.size
  const layout = Layout.of(tui)
  const parts = Layout.PARTS.filter((part) => layout[part].rows > 0)
    .toSorted((one, other) => layout[one].left - layout[other].left)
    .map((part) => ({ top: layout[part].top, box: drawPart(tui, part, layout) }))
  const banners = Banners.of(tui).map(([text, tone]) =>
    Line.fit([Line.span(` ${text}`, { ...Style.TONES[tone], bold: true })], columns),
  )
  return Array.from(
    { length: rows - 2 },
    (_, row) => banners[row] ?? parts.flatMap(({ top, box }) => box[row + 1 - top] ?? []),
  )
}

export const draw = (tui: Tui): Box.Box => {
  const { size, dialog } = tui
  const { SMALLEST } = Layout
  if (!Layout.fits(size))
    return Box.fill([drawHeader(tui), [Style.faint(`Needs ${SMALLEST.columns}×${SMALLEST.rows}. q quits.`)]], size)
  const overlay = dialog && Overlay.draw(tui, dialog)
  const footer = Footer.draw(tui, size.columns - 2).map((line) => Line.fit([Line.span(" "), ...line], size.columns))
  const middle = overlay === undefined ? body(tui) : Box.over(body(tui), overlay, size.columns)
  return [drawHeader(tui), ...middle.slice(0, size.rows - 1 - footer.length), ...footer]
}

const badge = (text: string, color: string): Line.Span => Line.span(` ${text} `, { color, inverse: true, bold: true })

const counts = (rows: ReadonlyArray<SessionList.Row>, isWorded: boolean): Line.Line => {
  const states = rows.map(Label.stateOf)
  const unread = rows.filter(({ isUnread }) => isUnread).length
  return [
    ...Label.STATES.flatMap((state) => {
      const count = states.filter((each) => each === state).length
      const text = isWorded ? Label.count(count, state) : String(count)
      return count === 0 ? [] : [Line.span("  "), Style.signed(state, text)]
    }),
    ...(unread === 0 ? [] : [Line.span("  "), { ...Style.UNREAD, text: `● ${unread}${isWorded ? " unread" : ""}` }]),
  ]
}

/** The first line: how many sessions are in each status, and whether YOLO is on. */
const drawHeader = ({ sessions: { rows, costTodayUsd = 0 }, size: { columns }, isYolo, isDemo }: Tui): Line.Line => {
  const name = isYolo ? [] : [badge("watchdeck", "cyan")]
  const warnings = [...(isYolo ? [badge("YOLO IS ON", "red")] : []), ...(isDemo ? [badge("SAMPLES", "magenta")] : [])]
  const worded = [...warnings, ...counts(rows, true)]
  // On a narrow screen the name is dropped first, and then the words. The warnings and the counts stay.
  const fitting = [[...name, ...worded], worded].find((line) => Line.width(line) <= columns)
  const left = fitting ?? [...warnings, ...counts(rows, false)]
  const price = costTodayUsd > 0 ? `${Format.dollars(costTodayUsd)} today ` : ""
  const aside = [Style.faint(isYolo ? "! ends it " : price)]
  const line = Box.spread(left, Line.width([...left, ...aside]) < columns ? aside : [], columns)
  return isYolo ? Style.selected(line, Style.TONES.bad) : line
}
