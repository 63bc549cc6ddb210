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

export const queue = (tui: Tui, size: Box.Size, border: Line.Style): Box.Box => {
  const cards = Model.queue(tui)
  const room = Box.inside(size)
  const current = cards.findIndex(({ request }) => Card.key(request) === tui.focus?.key)
  const fitting = Math.max(1, room.rows >> 1)
  const first = Box.follow(0, current, cards.length, fitting)
  const lines = cards.slice(first, first + fitting).flatMap((card, index) => {
    const isCurrent = first + index === current
    const letter = KeyBindings.LETTERS[tui.lettered.indexOf(card.id)] ?? " "
    const name = [
      Line.span(`${isCurrent ? ">" : " "}${letter} `, { ...Style.ACCENT, bold: true }),
      Line.span(card.project, Style.STRONG),
      Line.span(` ${Card.name(card)}`, styleOf(card)),
    ]
    const head = Box.spread(name, [Style.faint(` ${Time.span(tui.now - card.request.askedAt)}`)], room.columns)
    return [isCurrent ? Style.selected(head, styleOf(card)) : head, [Style.faint(`   ${card.summary}`)]]
  })
  const note = Style.extent(first, fitting, cards.length)
  return Box.framed({ title: Style.title("Queue", String(cards.length)), note, border }, lines, size)
}

const stateOf = ({ stage, secondStep, note }: Card.Card, now: number): Line.Line => {
  if (stage === "sent") return [Style.faint("sending…")]
  if (stage === "between") return [Style.faint("waiting for the second question…")]
  if (secondStep === undefined) return note === undefined ? [] : [Style.faint(note)]
  return [Line.span(`step 2 of 2, ${Time.span(secondStep.until - now)} left`, Style.TONES.bad)]
}

export const inView = (tui: Tui, size: Box.Size): Box.Box => {
  const card = Model.focused(tui)
  if (card === undefined || tui.body === undefined) return []
  const [body, scroll] = [tui.body.lines, tui.scroll]
  const { rows } = Box.inside(size)
  const branch = Label.of(tui.states.get(card.request.session)?.row.branch ?? null)
  const title = [
    Line.span(Card.name(card), { ...styleOf(card), bold: true }),
    Style.faint(card.request.agent === null ? " in " : " by a subagent in "),
    ...Style.title(card.project, branch),
  ]
  const below = body.length - scroll - rows
  const more = Line.span(` ↓ ${Text.count(below, "more row")} `, { ...styleOf(card), inverse: true })
  const above = scroll > 0 ? [Style.faint(`↑ ${scroll} above `)] : []
  const note = below > 0 ? [more] : [...above, ...stateOf(card, tui.now)]
  return Box.framed({ title, note, border: styleOf(card) }, body.slice(scroll, scroll + rows), size)
}
