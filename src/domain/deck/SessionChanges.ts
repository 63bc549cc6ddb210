/** Turns changes in the sessions into the deck's own state, log entries and alerts. */
import * as Match from "effect/Match"
import type { Answer } from "../approvals/Answer.ts"
import * as AutoApproval from "../approvals/AutoApproval.ts"
import * as Outcome from "../approvals/Outcome.ts"
import * as Time from "../base/Time.ts"
import * as UserQuestion from "../claude/UserQuestion.ts"
import * as AlertTracker from "../notify/AlertTracker.ts"
import * as Budget from "../notify/Budget.ts"
import * as NotifySettings from "../notify/NotifySettings.ts"
import * as SessionAlert from "../notify/SessionAlert.ts"
import * as Address from "../sessions/Address.ts"
import type { Request } from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as Setting from "../settings/Setting.ts"
import * as Card from "./Card.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"
import type { Action, Message, Step } from "./Step.ts"
import * as StoredEvents from "./StoredEvents.ts"
import * as Telemetry from "./Telemetry.ts"

type Entry = Omit<Model.LogEntry, "at">

const entry = (project: string, text: string, tone: Model.Tone = "plain"): Entry => ({ project, text, tone })

/** A session that waits on a request is not logged here, but by `ruled`. */
const aboutStatus = ({ alerts, label }: Model.SessionState, row: SessionList.Row): ReadonlyArray<Entry> => {
  if (AlertTracker.finishes(alerts, row))
    return [entry(label, `finished after ${Time.span(row.since - alerts.busySince)}`, "good")]
  if (row.status === alerts.status) return []
  if (AlertTracker.fails(alerts, row))
    return [entry(label, Label.of(`turn failed${row.failure ? `: ${row.failure}` : ""}`), "bad")]
  if (row.status === "lost") return [entry(label, "session lost", "bad")]
  if (alerts.status === "lost") return [entry(label, "session resumed")]
  if (row.status === "working" && (alerts.status === "idle" || alerts.status === "error"))
    return [entry(label, "began a turn")]
  return row.driver === "unguarded" && row.status.startsWith("waiting")
    ? [entry(label, "waits for you", "warning")]
    : []
}

const aboutLink = ({ links = [] }: SessionList.SessionList, link: SessionList.Link): ReadonlyArray<Entry> => {
  const before = links.find(({ machine }) => machine === link.machine)
  if (link.state === "connected") return before?.state === "connected" ? [] : [entry(link.machine, "connected", "good")]
  const isNews = link.problem !== null && link.problem !== before?.problem
  return isNews ? [entry(link.machine, `not connected: ${Label.of(link.problem)}`, "warning")] : []
}

/** Whether the list has the sessions of this row's machine. It does not if that machine was removed or has yet to answer. */
const knowsMachineOf = ({ links = [] }: SessionList.SessionList, { id }: SessionList.Row): boolean => {
  const machine = Address.machine(id)
  return machine === undefined || links.some((link) => link.machine === machine && link.state !== "connecting")
}

/** Naming every session is the largest cost of a change, and few changes can affect a name. */
const labels = (model: Model.Model, rows: ReadonlyArray<SessionList.Row>): ((row: SessionList.Row) => string) => {
  const keepsName = (row: SessionList.Row): boolean => {
    const known = model.states.get(row.id)
    return known !== undefined && SessionList.isNamedAlike(known.row, row)
  }
  return rows.length === model.states.size && rows.every(keepsName)
    ? ({ id }) => Model.labelOf(model, id)
    : Label.names(rows)
}

export const sessionsRead = (model: Model.Model, sessions: SessionList.SessionList): Step => {
  const { now } = model
  const longTurnMs = Setting.resolve(NotifySettings.longTurnSeconds, model.setup.sources).value * Time.SECOND
  const entries = (sessions.links ?? []).flatMap((link) => aboutLink(model.sessions, link))
  const states = new Map<string, Model.SessionState>()
  const labelOf = labels(model, sessions.rows)
  let [isAlertDue, mayBeAnswered] = [false, false]
  for (const row of sessions.rows) {
    const label = labelOf(row)
    const known = model.states.get(row.id)
    // Lost sessions, and those of another machine, can be much older than their rows.
    const isOld = row.status === "lost" || (Address.machine(row.id) !== undefined && row.startedAt < model.openedAt)
    const isNew = known === undefined && !isOld
    // A machine can connect long after the deck has opened, and a wait that began in between is still news.
    const isNews = isNew || (row.status !== "lost" && row.since > model.openedAt)
    const before = known ?? Model.firstState(isNews ? { ...row, status: "idle", pending: [] } : row, label, now)
    const alerts = AlertTracker.observe(before.alerts, row, now, longTurnMs)
    const isHidden = before.isHidden && alerts === before.alerts
    // A session that was resumed has another process, and another pane.
    const isPaneGone = before.isPaneGone && before.row.pid === row.pid
    const history = Telemetry.record(before.history, row, now)
    states.set(row.id, { row, label, alerts, isHidden, isPaneGone, history })
    if (!isNew) entries.push(...aboutStatus(before, row))
    else if (knowsMachineOf(model.sessions, row)) entries.push(entry(label, "session started"))
    mayBeAnswered ||= isNew || StoredEvents.mayBeAnswered(before.row, row)
    isAlertDue ||= alerts.due !== undefined && alerts !== before.alerts
  }
  for (const { row, label } of model.states.values())
    if (!states.has(row.id) && row.status !== "lost" && knowsMachineOf(sessions, row))
      entries.push(entry(label, "session ended"))

  const synced = RequestQueue.syncCards(Model.record({ ...model, sessions, states }, entries))
  const [next, ...search]: Step = mayBeAnswered ? StoredEvents.searchAnswers(synced) : [synced]
  const wake: ReadonlyArray<Action> = isAlertDue ? [{ _tag: "Wake", afterMs: AlertTracker.GRACE_MS + 10 }] : []
  const budgetUsd = Setting.resolve(NotifySettings.dailyBudgetUsd, model.setup.sources).value
  const alerts = Budget.passedBetween(model.sessions, sessions, budgetUsd, now)
  const notify: ReadonlyArray<Action> = alerts.length > 0 ? [{ _tag: "Notify", alerts }] : []
  return [next, { _tag: "ApplyRules", sessions }, ...wake, ...notify, ...search]
}

/** Sends the alerts whose grace period is over. */
export const tick = (model: Model.Model): Step => {
  const due = [...model.states.values()].flatMap((state) => {
    const { row, alerts } = state
    if (alerts.due === undefined || alerts.due.at > model.now) return []
    const card = Model.cardOf(model, row.pending[0] && Card.key(row.pending[0]))
    if (card?.stage === "fresh") return []
    return [{ id: row.id, alerts, alert: SessionAlert.of(row, state.label, alerts.due.kind, card?.request) }]
  })
  if (due.length === 0) return [model]
  return [
    due.reduce((next, { id, alerts }) => Model.changeState(next, id, { alerts: { ...alerts, due: undefined } }), model),
    { _tag: "Notify", alerts: due.map(({ alert }) => alert) },
  ]
}

/** An approved request may already have left the list of sessions. */
export const ruled = (model: Model.Model, request: Request, ruling: AutoApproval.Ruling): Model.Model => {
  const card =
    Model.cardOf(model, Card.key(request)) ?? Card.make(request, Model.labelOf(model, request.session), model.now)
  const log = (next: Model.Model, verb: string, tone: Model.Tone) =>
    Model.record(next, [entry(card.project, `${verb} ${Card.headline(card)}`, tone)])
  if (AutoApproval.approves(ruling))
    return log(StoredEvents.noteOwnAnswer(model, request.session), `${AutoApproval.describe(ruling)}:`, "good")

  // Questions and plans are always left to the user, so they need no note that says so.
  const isNews = ruling._tag === "Review" && request.hold === null && card.detail._tag !== "Questions"
  const noted = Model.changeCard(model, request, { note: isNews ? Label.of(AutoApproval.describe(ruling)) : undefined })
  if (card.stage !== "fresh") return noted
  const opened = Model.changeCard(noted, request, { stage: "open" })
  // While Claude Code's session file lags behind its dialog, a request can disappear and come back.
  const line = `waits on ${Card.headline(card)}`
  const isLogged = model.log.some((it) => it.at >= request.askedAt && it.project === card.project && it.text === line)
  return isLogged ? opened : log(opened, "waits on", "warning")
}

const verb = ({ input }: Request, answer: Answer): string =>
  Match.valueTags(answer, {
    Allow: ({ remembers }) => (remembers ? "approved from now on" : "approved"),
    Deny: () => "denied",
    Choose: ({ choices, texts }) =>
      texts
        ? "answered"
        : `chose "${Label.of(Object.values(UserQuestion.answers(input, choices) ?? {}).join('", "'))}" for`,
  })

export const answered = (model: Model.Model, message: Extract<Message, { _tag: "Answered" }>): Model.Model => {
  const { card, answer, outcome } = message
  const { project, request } = card
  const description = Label.of(Outcome.describe(outcome))
  if (outcome._tag === "Delivered") {
    const text = `${verb(request, answer)}${Outcome.caveat(outcome.isQueued)} ${Card.headline(card)}`
    const isReasonLost = outcome.channel === "keys" && answer._tag === "Deny" && answer.reason !== ""
    const logged = Model.record(StoredEvents.noteOwnAnswer(model, request.session), [
      { project, text, tone: answer._tag === "Deny" ? "bad" : "good" },
    ])
    return isReasonLost ? Model.say(logged, description, "warning") : Model.say(logged, `${project}: ${text}`, "good")
  }
  const secondStep = outcome._tag === "AskAgain" ? outcome : undefined
  const reopened = Model.changeCard(model, request, { stage: "open", firstYesAt: undefined, secondStep })
  const isFocused = model.focus?.key === Card.key(request)
  const shown = Model.say(isFocused ? RequestQueue.present(reopened, card) : reopened, description, "warning")
  return secondStep ? shown : Model.record(shown, [{ project, text: description, tone: "warning" }])
}
