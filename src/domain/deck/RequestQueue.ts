/** The action queue, and the guards that keep a key from answering a request that was not seen. */
import * as Answer from "../approvals/Answer.ts"
import * as Outcome from "../approvals/Outcome.ts"
import { byAge, type Request } from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as Card from "./Card.ts"
import * as Model from "./Model.ts"
import type { Step } from "./Step.ts"
import * as Box from "./tui/Box.ts"
import * as Layout from "./tui/Layout.ts"
import * as RequestBody from "./tui/RequestBody.ts"

/** Longer than a finger takes to land, and than the pause before a held key repeats. */
export const ARMING_MS = 700
/** A request that comes into view this soon after another vanished could be mistaken for it. */
const SUBSTITUTE_MS = 10_000
/** The rules answer within this time, or the request is shown without their word. */
const RULING_MS = 2500
/** A session measures its call again between the two questions. If that has changed, no second one comes. */
const BETWEEN_MS = 10_000

const room = (model: Model.Model): Box.Size => Box.inside(Layout.of(model).request)

const lastScroll = (model: Model.Model, { body }: Model.Focus): number => Math.max(0, body.length - room(model).rows)

const changeFocus = (model: Model.Model, change: Partial<Model.Focus>): Model.Model =>
  model.focus === undefined ? model : { ...model, focus: { ...model.focus, ...change } }

export const disarm = (model: Model.Model): Model.Model => changeFocus(model, { armedAt: undefined })

/** To be called after each frame. The wait counts from the frame, which on a busy machine can come late. */
export const drawn = (model: Model.Model, now: number): Model.Model =>
  changeFocus(model, { armedAt: model.focus?.armedAt ?? now + ARMING_MS })

/** Shows a request from its first line. */
export const present = (model: Model.Model, card: Card.Card, isSubstitute = false): Model.Model => {
  const { columns } = room(model)
  const body = RequestBody.of(card, columns, model.home)
  const key = Card.key(card.request)
  return {
    ...model,
    focus: { key, session: card.request.session, armedAt: undefined, isSubstitute, body, columns, scroll: 0 },
  }
}

/** Turns a `Write` into a diff against the file that it would replace. */
export const compare = (before: Model.Model, request: Request, replaced: string): Model.Model => {
  const model = Model.changeCard(before, request, { detail: Card.detailOf(request, replaced) })
  const card = Model.cardOf(model, Card.key(request))
  return card && model.focus?.key === Card.key(request) ? present(model, card, model.focus.isSubstitute) : model
}

const uncover = (model: Model.Model): Model.Model =>
  model.favoured === "panel" ? disarm({ ...model, favoured: undefined }) : model

/** The person's own choice of a request. */
export const pick = (model: Model.Model, card: Card.Card | undefined): Model.Model => {
  if (card === undefined) return model
  const shown = { ...uncover(model), selected: card.request.session }
  return model.focus?.key === Card.key(card.request)
    ? changeFocus(shown, { isSubstitute: false })
    : present(shown, card)
}

export const cycle = (model: Model.Model, step: 1 | -1): Model.Model => {
  const queue = Model.queue(model)
  const current = queue.findIndex(({ request }) => Card.key(request) === model.focus?.key)
  return pick(model, queue.at((current + (model.favoured === "panel" ? 0 : step)) % queue.length))
}

export const scroll = (model: Model.Model, pages: number): Model.Model => {
  if (model.focus === undefined) return model
  const wanted = model.focus.scroll + pages * Math.max(1, room(model).rows - 1)
  const next = Box.clamp(wanted, 0, lastScroll(model, model.focus))
  return next === model.focus.scroll ? model : disarm(changeFocus(model, { scroll: next }))
}

/** Makes the cards match the roster. */
export const restock = (model: Model.Model): Model.Model => {
  const known = new Map(model.cards.map((card) => [Card.key(card.request), card]))
  const cards = SessionList.queue(model.roster).map((request) => {
    const card = known.get(Card.key(request))
    const project = Model.labelOf(model, request.session)
    return card === undefined ? Card.make(request, project, model.now) : { ...card, request, project }
  })
  const standing = new Set(cards.map(({ request }) => Card.key(request)))
  const between = [...known]
    .filter(([key, { firstYesAt }]) => firstYesAt !== undefined && !standing.has(key))
    .map(([, card]): Card.Card => ({ ...card, stage: "between" }))
  const inView = Model.cardOf(model, model.focus?.key)
  const next = { ...model, cards: [...cards, ...between].toSorted((one, other) => byAge(one.request, other.request)) }
  return inView?.stage === "open" && Model.cardOf(next, model.focus?.key) === undefined
    ? Model.say({ ...next, vanishedAt: model.now }, `${inView.project} no longer waits on that request.`, "warning")
    : next
}

const aged = (card: Card.Card, now: number): Card.Card =>
  card.stage === "fresh" && now - card.seenAt >= RULING_MS ? { ...card, stage: "open" } : card

/** Gives up each kept place: to the second question, or for want of one. Then the hand still expects it. */
const release = (model: Model.Model): Model.Model =>
  model.cards.reduce((next, card) => {
    if (card.stage !== "between") return next
    const second = next.cards.find((other) => Card.isSecondQuestion(other, card.request.session))
    const isInView = next.focus?.key === Card.key(card.request)
    const others = { ...next, cards: next.cards.filter((other) => other !== card) }
    if (second !== undefined) {
      const lettered = Model.changeCard(others, second.request, { letter: card.letter })
      return isInView ? present(lettered, second) : lettered
    }
    if (Math.abs(next.now - (card.firstYesAt ?? 0)) < BETWEEN_MS) return next
    const warned = Model.say(others, `${card.project} asked no second question. See why in the session.`, "warning")
    return isInView ? { ...warned, vanishedAt: next.now } : warned
  }, model)

/** The same session's next request, or else the oldest. After an answer from here, the selection comes along. */
const advance = (model: Model.Model): Model.Model => {
  const queue = Model.queue(model)
  const left = model.focus?.session
  const next = queue.find(({ request }) => request.session === left) ?? queue[0]
  if (next === undefined) return { ...model, focus: undefined, favoured: undefined }
  const isSubstitute = model.now - model.vanishedAt < SUBSTITUTE_MS
  const follows = !isSubstitute && left !== undefined && left === model.selected
  return present(follows ? { ...model, selected: next.request.session } : model, next, isSubstitute)
}

/** The request in view stays for as long as it waits. */
export const settle = (before: Model.Model): Model.Model => {
  const released = release({ ...before, cards: before.cards.map((card) => aged(card, before.now)) })
  const model = { ...released, cards: Card.lettered(released.cards) }
  const { focus } = model
  const card = Model.cardOf(model, focus?.key)
  if (focus === undefined || card === undefined) return advance(model)
  return focus.columns === room(model).columns
    ? changeFocus(model, { scroll: Math.min(focus.scroll, lastScroll(model, focus)) })
    : present(model, card, focus.isSubstitute)
}

export const isReadToEnd = (model: Model.Model): boolean =>
  model.focus !== undefined && model.focus.scroll >= lastScroll(model, model.focus)

export const send = (model: Model.Model, card: Card.Card, answer: Answer.Answer): Step =>
  Model.cardOf(model, Card.key(card.request))?.stage === "open"
    ? [
        Model.changeCard(model, card.request, {
          stage: "sent",
          firstYesAt: Card.isFirstYes(card, answer) ? model.now : undefined,
        }),
        { _tag: "Answer", card, answer },
      ]
    : [Model.say(model, Outcome.describe({ _tag: "Gone" }), "warning")]

const NONE_WAITS = "No request waits."

/** For a key that was meant for a request which has gone. */
export const sayLate = (model: Model.Model): Model.Model =>
  model.focus?.isSubstitute
    ? Model.say(
        disarm(changeFocus(model, { isSubstitute: false })),
        "Nothing was sent: this is another request than before. Read it, then answer.",
        "warning",
      )
    : Model.say(model, Outcome.describe({ _tag: "Gone" }), "warning")

/** Each early press starts the wait again, so a key that is held down approves nothing. */
export const approve = (model: Model.Model): Step => {
  const { focus } = model
  const card = Model.cardOf(model, focus?.key)
  if (focus === undefined || card === undefined) return [Model.say(model, NONE_WAITS)]
  if (room(model).rows === 0) return [disarm(uncover(model))]
  if (card.stage !== "open") return [model]
  if (focus.isSubstitute) return [sayLate(model)]
  if (!isReadToEnd(model)) return [scroll(model, 1)]
  const isQuestion = card.detail._tag === "Questions"
  // The model's question grants nothing, and its dialog takes further keys anyway.
  if (model.now < (focus.armedAt ?? Infinity) && (!isQuestion || card.request.hold !== null))
    return [Model.say(disarm(model), "Nothing was sent: this has only just come into view. Press y again.", "warning")]
  return isQuestion
    ? [{ ...model, dialog: { _tag: "Choice", card, answered: [], ticked: [], cursor: 0 } }]
    : send(model, card, Answer.allow)
}

/** Whoever presses this goes on to type, so it opens a prompt wherever a request can have been meant. */
export const deny = (model: Model.Model): Step => {
  const card = Model.cardOf(model, model.focus?.key)
  const hasJustVanished = model.now - model.vanishedAt < SUBSTITUTE_MS
  if (!Layout.fits(model.size) || (card === undefined && !hasJustVanished)) return [Model.say(model, NONE_WAITS)]
  const isMeant = card?.stage === "open" && !model.focus?.isSubstitute
  const purpose: Model.Purpose = isMeant ? { _tag: "Reason", card } : { _tag: "LateReason" }
  return [{ ...uncover(model), dialog: { _tag: "Prompt", purpose, text: "" } }]
}

/** A reason that came late is offered for the request that has taken the place. Nothing is sent. */
export const keepReason = (model: Model.Model, text: string): Model.Model => {
  const card = model.focus?.isSubstitute ? Model.cardOf(model, model.focus.key) : undefined
  return card === undefined || text === ""
    ? sayLate(model)
    : { ...sayLate(model), dialog: { _tag: "Prompt", purpose: { _tag: "Reason", card }, text } }
}
