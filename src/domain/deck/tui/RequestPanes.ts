/** The action queue, and beside it the request in view. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Time from "../../base/Time.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import * as Model from "../Model.ts"
import * as Box from "./Box.ts"
import * as Style from "./Style.ts"

const styleOf = ({ request, detail }: Card.Card): Line.Style =>
  request.hold !== null ? Style.TONES.bad : detail._tag === "Questions" ? { color: "magenta" } : Style.TONES.warning

export const queue = (model: Model.Model, size: Box.Size, border: Line.Style): Box.Box => {
  const cards = Model.queue(model)
  const room = Box.inside(size)
  const current = cards.findIndex(({ request }) => Card.key(request) === model.focus?.key)
  const fitting = Math.max(1, room.rows >> 1)
  const first = Box.follow(0, current, cards.length, fitting)
  const lines = cards.slice(first, first + fitting).flatMap((card, index) => {
    const isCurrent = first + index === current
    const name = [
      Line.span(`${isCurrent ? ">" : " "}${card.letter ?? " "} `, { ...Style.ACCENT, bold: true }),
      Line.span(card.project, Style.STRONG),
      Line.span(` ${Card.name(card)}`, styleOf(card)),
    ]
    const head = Box.spread(name, [Style.faint(` ${Time.span(model.now - card.request.askedAt)}`)], room.columns)
    return [isCurrent ? Style.selected(head, styleOf(card)) : head, [Style.faint(`   ${card.summary}`)]]
  })
  const extent = Style.extent(first, fitting, cards.length)
  const note = extent === "" ? [] : [Style.faint(extent)]
  return Box.framed({ title: Style.title("Queue", String(cards.length)), note, border }, lines, size)
}

const stateOf = ({ stage, secondStep, note }: Card.Card, now: number): Line.Line => {
  if (stage === "sent") return [Style.faint("sending…")]
  if (stage === "between") return [Style.faint("waiting for the second question…")]
  if (secondStep === undefined) return note === undefined ? [] : [Style.faint(note)]
  return [Line.span(`step 2 of 2, ${Time.span(secondStep.until - now)} left`, Style.TONES.bad)]
}

export const inView = (model: Model.Model, size: Box.Size): Box.Box => {
  const card = Model.cardOf(model, model.focus?.key)
  if (card === undefined || model.focus === undefined) return []
  const { body, scroll } = model.focus
  const { rows } = Box.inside(size)
  const branch = Label.of(model.traces.get(card.request.session)?.row.branch ?? null)
  const title = [
    Line.span(Card.name(card), { ...styleOf(card), bold: true }),
    Style.faint(card.request.agent === null ? " in " : " by a subagent in "),
    ...Style.title(card.project, branch),
  ]
  const below = body.length - scroll - rows
  const note =
    below > 0
      ? [Line.span(` ↓ ${Text.count(below, "more row")} `, { ...styleOf(card), inverse: true })]
      : [...(scroll > 0 ? [Style.faint(`↑ ${scroll} above `)] : []), ...stateOf(card, model.now)]
  return Box.framed({ title, note, border: styleOf(card) }, body.slice(scroll, scroll + rows), size)
}
