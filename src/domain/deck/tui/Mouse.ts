/** The mouse selects and scrolls. It never answers a request. */
import * as Box from "./Box.ts"
import * as DialogKeys from "./DialogKeys.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as RequestPanes from "./RequestPanes.ts"
import * as SessionPane from "./SessionPane.ts"
import type { Event, Tui } from "./Tui.ts"

type Mouse = Extract<Event, { readonly _tag: "Mouse" }>

const WHEEL_ROWS = 3

const click = (tui: Tui, { column, row }: Mouse): KeyBindings.Change => {
  const { sessions, queue, linesPerSession } = Layout.of(tui)
  if (Box.contains(queue, column, row))
    return KeyBindings.focus(
      tui,
      RequestPanes.places(tui, queue).find(({ area }) => Box.contains(area, column, row))?.card,
    )
  const clicked = Layout.rowsInView(tui)[Math.floor((row - sessions.top - 1) / linesPerSession)]
  return clicked && Box.contains(sessions, column, row) ? KeyBindings.select(tui, clicked) : [tui]
}

const turnWheel = (tui: Tui, { column, row }: Mouse, step: 1 | -1): KeyBindings.Change => {
  const { dialog } = tui
  const layout = Layout.of(tui)
  const part = Layout.PARTS.find((each) => Box.contains(layout[each], column, row))
  if (dialog?._tag === "Page") return DialogKeys.scrollPage(tui, dialog, dialog.scroll + step * WHEEL_ROWS)
  if (dialog !== undefined && dialog._tag !== "Reader" && dialog._tag !== "Compose") return [tui]
  if (part === "session") return SessionPane.scroll(tui, -step * WHEEL_ROWS)
  if (part === "request")
    return [{ ...tui, scroll: Box.clamp(tui.scroll + step * WHEEL_ROWS, 0, Layout.lastScroll(tui)) }]
  return part === "sessions" && dialog === undefined ? KeyBindings.move(tui, step) : [tui]
}

export const act = (tui: Tui, event: Mouse): KeyBindings.Change => {
  if (event.action !== "click") return turnWheel(tui, event, event.action === "down" ? 1 : -1)
  return tui.dialog === undefined ? click(tui, event) : [tui]
}
