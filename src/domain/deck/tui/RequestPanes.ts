/** The queue of requests, and beside it the focused request. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as Box from "./Box.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Style from "./Style.ts"
import type { Tui } from "./Tui.ts"

const styleOf = ({ request, detail }: Card.Card): Line.Style => {
  if (request.hold !== null) return Style.TONES.bad
  return detail._tag === "Questions" ? { color: "magenta" } : Style.TONES.warning
}

const isFocused = (tui: Tui, { request }: Card.Card): boolean => Card.key(request) === tui.focus?.key

const heading = (tui: Tui, card: Card.Card): Line.Line => {
  const letter = KeyBindings.LETTERS[tui.lettered.indexOf(card.id)] ?? " "
  return [
    Line.span(`${isFocused(tui, card) ? ">" : " "}${letter} `, { ...Style.ACCENT, bold: true }),
    Line.span(card.project, Style.STRONG),
    Line.span(` ${Card.name(card)}`, styleOf(card)),
  ]
}

const STRIP_TITLE_COLUMNS = 10

/** A request in the queue, with the cells that it takes there. */
export interface Place {
  readonly card: Card.Card
  readonly area: Box.Area
}

/** The requests that fit, with the focused one among them: side by side in a queue of one row, or one to a row. */
export const places = (tui: Tui, area: Box.Area): ReadonlyArray<Place> => {
  const cards = Model.queue(tui)
  const current = cards.findIndex((card) => isFocused(tui, card))
  if (area.rows > 1) {
    const { columns, rows } = Box.inside(area)
    const first = Box.follow(0, current, cards.length, rows)
    return cards
      .slice(first, first + rows)
      .map((card, index) => ({ card, area: { left: area.left + 2, top: area.top + 1 + index, columns, rows: 1 } }))
  }
  const room = area.columns - STRIP_TITLE_COLUMNS
  const widthOf = (card: Card.Card): number => Math.min(room, Line.width(heading(tui, card)) + 1)
  const from = (first: number): ReadonlyArray<Place> => {
    let left = STRIP_TITLE_COLUMNS
    return cards
      .slice(first, first + room)
      .map((card) => ({
        card,
        area: { ...area, left: (left += widthOf(card)) - widthOf(card), columns: widthOf(card) },
      }))
      .filter((place) => place.area.left + place.area.columns <= area.columns)
  }
  const start = from(0)
  return current < start.length ? start : from(current)
}

export const queue = (tui: Tui, area: Box.Area, border: Line.Style): Box.Box => {
  const cards = Model.queue(tui)
  const shown = places(tui, area)
  const title = Style.title("Queue", String(cards.length))
  const lines = shown.map(({ card, area: { columns } }) => {
    const age = [Style.faint(` ${Time.span(tui.now - card.request.askedAt)}`)]
    const line =
      area.rows === 1
        ? Line.fit(heading(tui, card), columns)
        : Box.spread([...heading(tui, card), Style.faint(` ${card.summary}`)], age, columns)
    return isFocused(tui, card) ? Style.selected(line, styleOf(card)) : line
  })
  if (area.rows === 1)
    return [Line.fit([...Line.fit([Line.span(" "), ...title], STRIP_TITLE_COLUMNS), ...lines.flat()], area.columns)]
  const note = Style.extent(
    cards.findIndex((card) => card === shown[0]?.card),
    shown.length,
    cards.length,
  )
  return Box.framed({ title, note, border }, lines, area)
}

const STALE = [Line.span("its machine is not connected, so this takes no answer", Style.TONES.warning)]

const stateOf = ({ stage, secondStep, note }: Card.Card, now: number): Line.Line => {
  if (stage === "sent") return [Style.faint("sending…")]
  if (stage === "between") return [Style.faint("waiting for the second question…")]
  if (secondStep === undefined) return note === undefined ? [] : [Style.faint(note)]
  return [Line.span(`step 2 of 2, ${Time.span(secondStep.until - now)} left`, Style.TONES.bad)]
}

export const inView = (tui: Tui, size: Box.Size): Box.Box => {
  const card = Model.focused(tui)
  if (card === undefined || tui.body === undefined) return Box.fill([], size)
  const [body, scroll] = [tui.body.lines, tui.scroll]
  const { rows } = Box.inside(size)
  const row = tui.states.get(card.request.session)?.row
  const [branch, isStale] = [Label.of(row?.branch), row?.staleSince !== undefined]
  const title = [
    Line.span(Card.name(card), { ...styleOf(card), bold: true }),
    Style.faint(card.request.agent === null ? " in " : " by a subagent in "),
    ...Style.title(card.project, branch),
  ]
  const below = body.length - scroll - rows
  const more = Line.span(` ↓ ${Text.count(below, "more row")} `, { ...styleOf(card), inverse: true })
  const above = scroll > 0 ? [Style.faint(`↑ ${scroll} above `)] : []
  const note = below > 0 ? [more] : [...above, ...(isStale ? STALE : stateOf(card, tui.now))]
  return Box.framed({ title, note, border: styleOf(card) }, body.slice(scroll, scroll + rows), size)
}
