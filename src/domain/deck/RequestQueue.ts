/** The queue of requests, and the checks that keep a user from answering a request that they have not seen. */
import * as Answer from "../approvals/Answer.ts"
import * as Outcome from "../approvals/Outcome.ts"
import { YES } from "../guard/Questions.ts"
import { byAge, type Request } from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as Card from "./Card.ts"
import * as Model from "./Model.ts"
import type { Step } from "./Step.ts"

/** The delay before an approval counts. It outlasts a double press, and the pause before a held key repeats. */
export const ARMING_MS = 700
/** A request that comes into view this soon after another vanished could be mistaken for it. */
const SUBSTITUTE_MS = 10_000
/** A request is shown after this time, even if the rules have not been applied to it yet. */
const RULING_MS = 2500
/** How long to wait for a second question. None comes if the session finds that the call's effect has changed. */
const BETWEEN_MS = 10_000

const changeFocus = (model: Model.Model, change: Partial<Model.Focus>): Model.Model =>
  model.focus === undefined ? model : { ...model, focus: { ...model.focus, ...change } }

export const disarm = (model: Model.Model): Model.Model => changeFocus(model, { armedAt: undefined })

/** The delay counts from the time of drawing, because a frame can be late on a busy machine. */
export const arm = (model: Model.Model, serial: number | undefined): Model.Model =>
  serial === model.focus?.serial
    ? changeFocus(model, { armedAt: model.focus?.armedAt ?? model.now + ARMING_MS })
    : model

/** Focuses a request as if it were new: it has to be shown again before it can be approved. */
export const present = (model: Model.Model, { request }: Card.Card, isSubstitute = false): Model.Model => {
  const serial = model.lastSerial + 1
  const focus = { serial, key: Card.key(request), session: request.session, armedAt: undefined, isSubstitute }
  return { ...model, focus, lastSerial: serial }
}

/** Turns an edit into a diff against the file that it would change. */
export const compare = (before: Model.Model, request: Request, replaced: string): Model.Model => {
  const model = Model.changeCard(before, request, { detail: Card.detailOf(request, replaced) })
  const card = Model.cardOf(model, Card.key(request))
  return card && model.focus?.key === Card.key(request) ? present(model, card, model.focus.isSubstitute) : model
}

/** Focuses the request that the user chose. */
export const pick = (model: Model.Model, card: Card.Card | undefined): Model.Model => {
  if (card === undefined) return model
  const shown = { ...model, selected: card.request.session }
  return card === Model.focused(model) ? changeFocus(shown, { isSubstitute: false }) : present(shown, card)
}

/** Makes the cards match the requests of the listed sessions. */
export const syncCards = (model: Model.Model): Model.Model => {
  const known = new Map(model.cards.map((card) => [Card.key(card.request), card]))
  const cards = SessionList.queue(model.sessions).map((request) => {
    const card = known.get(Card.key(request))
    const project = Model.labelOf(model, request.session)
    return card === undefined ? Card.make(request, project, model.now) : { ...card, request, project }
  })
  const waiting = new Set(cards.map(({ request }) => Card.key(request)))
  const between = [...known]
    .filter(([key, { firstYesAt }]) => firstYesAt !== undefined && !waiting.has(key))
    .map(([, card]): Card.Card => ({ ...card, stage: "between" }))
  const inView = Model.focused(model)
  const next = { ...model, cards: [...cards, ...between].toSorted((one, other) => byAge(one.request, other.request)) }
  return inView?.stage === "open" && Model.focused(next) === undefined
    ? Model.say({ ...next, vanishedAt: model.now }, `${inView.project} no longer waits on that request.`, "warning")
    : next
}

const aged = (card: Card.Card, now: number): Card.Card =>
  card.stage === "fresh" && now - card.seenAt >= RULING_MS ? { ...card, stage: "open" } : card

/** Replaces each answered first question by its second one, or drops it when no second one has come in time. */
const resolveBetween = (model: Model.Model): Model.Model =>
  model.cards.reduce((next, card) => {
    if (card.stage !== "between") return next
    const second = next.cards.find((other) => Card.isSecondQuestion(other, card.request.session))
    const isInView = next.focus?.key === Card.key(card.request)
    const others = { ...next, cards: next.cards.filter((other) => other !== card) }
    if (second !== undefined) {
      const replaced = Model.changeCard(others, second.request, { id: card.id })
      return isInView ? present(replaced, second) : replaced
    }
    if (Math.abs(next.now - (card.firstYesAt ?? 0)) < BETWEEN_MS) return next
    const warned = Model.say(others, `${card.project} asked no second question. See why in the session.`, "warning")
    return isInView ? { ...warned, vanishedAt: next.now } : warned
  }, model)

/** Focuses the same session's next request, or else the oldest. After an answer here, the selection follows. */
const advance = (model: Model.Model): Model.Model => {
  const queue = Model.queue(model)
  const left = model.focus?.session
  const next = queue.find(({ request }) => request.session === left) ?? queue[0]
  if (next === undefined) return { ...model, focus: undefined }
  const isSubstitute = model.now - model.vanishedAt < SUBSTITUTE_MS
  const follows = !isSubstitute && left !== undefined && left === model.selected
  return present(follows ? { ...model, selected: next.request.session } : model, next, isSubstitute)
}

/** A request keeps the focus for as long as it waits. */
export const settle = (before: Model.Model): Model.Model => {
  const model = resolveBetween({ ...before, cards: before.cards.map((card) => aged(card, before.now)) })
  return Model.focused(model) === undefined ? advance(model) : model
}

const sayGone = (model: Model.Model): Model.Model => Model.say(model, Outcome.describe({ _tag: "Gone" }), "warning")

export const send = (model: Model.Model, card: Card.Card, answer: Answer.Answer): Step => {
  if (Model.cardOf(model, Card.key(card.request))?.stage !== "open") return [sayGone(model)]
  const firstYesAt = Card.isFirstYes(card, answer) ? model.now : undefined
  return [Model.changeCard(model, card.request, { stage: "sent", firstYesAt }), { _tag: "Answer", card, answer }]
}

const NONE_WAITS = "No request is waiting."
const NO_OTHER_WAY = "This request offers only a plain answer, with y or n."
const REPLACED = "Nothing was sent: this is a different request. Read it, then answer."
const TOO_EARLY = "Nothing was sent: this request has only just appeared. Try again."

const sayReplaced = (model: Model.Model): Model.Model =>
  Model.say(changeFocus(model, { isSubstitute: false, armedAt: undefined }), REPLACED, "warning")

/** Whether the user's answer can only have been meant for the focused request. */
const isMeant = ({ focus }: Model.Model, serial: number | undefined): boolean =>
  focus?.serial === serial && !focus?.isSubstitute

/** Calls `act` if the user may say yes now. One that comes too early restarts the delay, so a held key approves nothing. */
const whenRead = (model: Model.Model, serial: number | undefined, act: (card: Card.Card) => Step): Step => {
  const card = Model.focused(model)
  if (card === undefined) return [Model.say(model, NONE_WAITS)]
  if (card.stage !== "open") return [model]
  if (!isMeant(model, serial)) return [sayReplaced(model)]
  // A question from Claude needs no delay: it grants nothing, and an option still has to be chosen.
  const needsDelay = card.detail._tag !== "Questions" || card.request.hold !== null
  const isEarly = needsDelay && model.now < (model.focus?.armedAt ?? Infinity)
  return isEarly ? [Model.say(disarm(model), TOO_EARLY, "warning")] : act(card)
}

export const approve = (model: Model.Model, serial: number | undefined): Step =>
  whenRead(model, serial, (card) => {
    if (Card.isGuardQuestion(card)) return send(model, card, Answer.choose([[YES]]))
    return card.detail._tag === "Questions"
      ? [{ ...model, prompt: { _tag: "Choice", card } }]
      : send(model, card, Answer.allow)
  })

export const listWays = (model: Model.Model, serial: number | undefined): Step =>
  whenRead(model, serial, (card) => {
    const ways = Card.otherWays(card)
    return [ways.length > 0 ? { ...model, prompt: { _tag: "Ways", card, ways } } : Model.say(model, NO_OTHER_WAY)]
  })

/** The user is about to type a reason, so a prompt opens even if the request has just gone. */
export const askForReason = (model: Model.Model, serial: number | undefined): Model.Model => {
  const card = Model.focused(model)
  if (card === undefined && model.now - model.vanishedAt >= SUBSTITUTE_MS) return Model.say(model, NONE_WAITS)
  const isInTime = card?.stage === "open" && isMeant(model, serial)
  return { ...model, prompt: isInTime ? { _tag: "Reason", card, text: "" } : { _tag: "LateReason", text: "" } }
}

/** The reason's request has gone. Sends nothing, and offers the same reason for the request that is now in focus. */
export const keepReason = (model: Model.Model, text: string): Model.Model => {
  const card = Model.focused(model)
  if (card === undefined || !model.focus?.isSubstitute) return sayGone(model)
  return { ...sayReplaced(model), prompt: text === "" ? undefined : { _tag: "Reason", card, text } }
}
