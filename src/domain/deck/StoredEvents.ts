/** What the log takes from the history: all that came before the deck opened, and answers that the deck did not give. */
import { hostId } from "../claude/Identity.ts"
import type * as History from "../sessions/History.ts"
import { INTERRUPTED } from "../sessions/HistoryFile.ts"
import type { Row } from "../sessions/SessionList.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import type { Step } from "./Step.ts"

export const ANSWERS: ReadonlyArray<History.Kind> = ["approved", "auto-approved", "denied", "answered"]

/** The history is read this long after a change, so that busy sessions cause few reads and idle ones none. */
const PAUSE_MS = 3000
/** By this time an answer has been written, and this deck has heard of it if it was its own. */
const SETTLED_MS = 1500

const TONES: Partial<Readonly<Record<History.Kind, Model.Tone>>> = {
  turn: "good",
  approved: "good",
  "auto-approved": "good",
  answered: "good",
  request: "warning",
  denied: "bad",
  failed: "bad",
  lost: "bad",
}

/** The summary of an answer, and of a session's start or end, already says what kind of event it is. */
const LEADS: Partial<Readonly<Record<History.Kind, string>>> = {
  prompt: "asked: ",
  turn: "finished: ",
  failed: "turn failed: ",
  request: "waits on ",
}

const describe = ({ kind, summary }: History.Event): Pick<Model.LogEntry, "text" | "tone"> =>
  kind === "turn" && summary === INTERRUPTED
    ? { text: "interrupted", tone: "plain" }
    : { text: Label.of((LEADS[kind] ?? "") + summary), tone: TONES[kind] ?? "plain" }

const addToLog = (model: Model.Model, events: ReadonlyArray<History.Event>): Model.Model => {
  const entries = events.map((event) => ({
    at: event.time,
    project: Model.labelOf(model, event.session) || Label.of(event.project),
    ...describe(event),
  }))
  const log = [...entries, ...model.log].toSorted((one, other) => one.at - other.at)
  return { ...model, log: log.slice(-Model.MAX_LOG_ENTRIES) }
}

export const earlierRead = (model: Model.Model, events: ReadonlyArray<History.Event>): Model.Model =>
  addToLog(
    model,
    events.filter(({ time }) => time < model.openedAt),
  )

const change = (model: Model.Model, news: Partial<Model.AnswerSearch>): Model.Model => ({
  ...model,
  answerSearch: { ...model.answerSearch, ...news },
})

const searchIfDue = (model: Model.Model): Step => {
  const { isBusy, changedAt, doneUntil } = model.answerSearch
  return isBusy || changedAt < doneUntil
    ? [model]
    : [change(model, { isBusy: true }), { _tag: "ReadAnswers", since: doneUntil - SETTLED_MS, afterMs: PAUSE_MS }]
}

export const mayBeAnswered = (before: Row, after: Row): boolean =>
  before.toolCount !== after.toolCount ||
  before.status !== after.status ||
  before.pending[0]?.id !== after.pending[0]?.id

export const searchAnswers = (model: Model.Model): Step => searchIfDue(change(model, { changedAt: model.now }))

/** The deck logs its own answer at once, so the history's line about it will be left out. */
export const noteOwnAnswer = (model: Model.Model, session: string): Model.Model =>
  change(model, { own: [...model.answerSearch.own, { session: hostId(session), at: model.now }] })

/** Each own answer takes away the event that came last before it. */
const withoutOwn = (
  events: ReadonlyArray<History.Event>,
  own: Model.AnswerSearch["own"],
): ReadonlyArray<History.Event> =>
  own.reduce((rest, { session, at }) => {
    const match = rest.findLast((it) => it.session === session && it.time <= at && at - it.time <= SETTLED_MS)
    return rest.filter((event) => event !== match)
  }, events)

/** `events` begin a little before `doneUntil`, so that an own answer at the border finds its event again. */
export const answersRead = (model: Model.Model, events: ReadonlyArray<History.Event>): Step => {
  const { doneUntil: from, own } = model.answerSearch
  const doneUntil = model.now - SETTLED_MS
  const news = withoutOwn(events, own).filter(({ time }) => from <= time && time < doneUntil)
  const rest = own.filter(({ at }) => at >= doneUntil)
  return searchIfDue(change(addToLog(model, news), { doneUntil, own: rest, isBusy: false }))
}
