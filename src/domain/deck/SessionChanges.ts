/** What the deck makes of news from the sessions: traces, log entries and alerts. */
import * as Match from "effect/Match"
import type { Answer } from "../approvals/Answer.ts"
import * as AutoApproval from "../approvals/AutoApproval.ts"
import * as Outcome from "../approvals/Outcome.ts"
import * as Time from "../base/Time.ts"
import * as UserQuestion from "../claude/UserQuestion.ts"
import type { Alert, Kind } from "../notify/Alert.ts"
import * as AlertTracker from "../notify/AlertTracker.ts"
import * as NotifySettings from "../notify/NotifySettings.ts"
import type { Request } from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as Setting from "../settings/Setting.ts"
import * as Card from "./Card.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"
import type { Action, Step } from "./Step.ts"
import * as Telemetry from "./Telemetry.ts"

type Entry = Omit<Model.LogEntry, "at">

const entry = (project: string, text: string, tone: Model.Tone = "plain"): Entry => ({ project, text, tone })

/** A wait with a request is logged when the rules have ruled on it. */
const aboutStatus = ({ vigil, label }: Model.Trace, row: SessionList.Row): ReadonlyArray<Entry> => {
  if (row.status === vigil.status) return []
  if (row.status === "error") return [entry(label, "turn failed", "bad")]
  if (row.status === "idle" && vigil.status === "working")
    return [entry(label, `finished after ${Time.span(row.since - vigil.busySince)}`, "good")]
  if (row.status === "working" && (vigil.status === "idle" || vigil.status === "error"))
    return [entry(label, "began a turn")]
  return row.driver === "unguarded" && row.status.startsWith("waiting")
    ? [entry(label, "waits for you", "warning")]
    : []
}

export const surveyed = (model: Model.Model, roster: SessionList.SessionList): Step => {
  const { now } = model
  const longTurnMs = Setting.resolve(NotifySettings.longTurnSeconds, model.setup.sources).value * Time.SECOND
  const entries: Array<Entry> = []
  const traces = new Map<string, Model.Trace>()
  const labelOf = SessionList.namesAmong(roster.rows)
  let isAlertDue = false
  for (const row of roster.rows) {
    const label = labelOf(row)
    const known = model.traces.get(row.id)
    const before = known ?? Model.firstTrace({ ...row, status: "idle", pending: [] }, label, now)
    const vigil = AlertTracker.observe(before.vigil, row, now, longTurnMs)
    const isHidden = before.isHidden && vigil === before.vigil
    // A session that was resumed has another process, and another pane.
    const isLost = before.isLost && before.row.pid === row.pid
    const history = Telemetry.record(before.history, row, now)
    traces.set(row.id, { row, label, vigil, isHidden, isLost, history })
    entries.push(...(known === undefined ? [entry(label, "session started")] : aboutStatus(known, row)))
    isAlertDue ||= vigil.due !== undefined && vigil !== before.vigil
  }
  for (const { row, label } of model.traces.values())
    if (!traces.has(row.id)) entries.push(entry(label, "session ended"))

  const next = RequestQueue.restock(Model.record({ ...model, roster, traces }, entries))
  const wake: ReadonlyArray<Action> = isAlertDue ? [{ _tag: "Wake", afterMs: AlertTracker.GRACE_MS + 10 }] : []
  return [next, { _tag: "ApplyRules", roster }, ...wake]
}

const TITLES: Readonly<Record<Kind, string>> = {
  permission: "needs permission",
  question: "has a question",
  failed: "failed",
  finished: "has finished",
}

const alertOf = ({ row, label }: Model.Trace, kind: Kind, card: Card.Card | undefined): Alert => ({
  key: card === undefined ? `${row.id} ${kind} ${row.since}` : `${row.id} ${card.request.id}`,
  kind,
  title: `${label} ${TITLES[kind]}`,
  body: card === undefined ? Label.of(row.branch ?? row.cwd) : Card.headline(card),
})

/** Sends the alerts whose grace is over. */
export const tick = (model: Model.Model): Step => {
  const ripe = [...model.traces.values()].flatMap((trace) => {
    const { row, vigil } = trace
    if (vigil.due === undefined || vigil.due.at > model.now) return []
    const card = Model.cardOf(model, row.pending[0] && Card.key(row.pending[0]))
    return card?.stage === "fresh" ? [] : [{ id: row.id, vigil, alert: alertOf(trace, vigil.due.kind, card) }]
  })
  if (ripe.length === 0) return [model]
  return [
    ripe.reduce((next, { id, vigil }) => Model.changeTrace(next, id, { vigil: { ...vigil, due: undefined } }), model),
    { _tag: "Notify", alerts: ripe.map(({ alert }) => alert) },
  ]
}

/** An approved request may have left the roster already. */
export const ruled = (model: Model.Model, request: Request, ruling: AutoApproval.Ruling): Model.Model => {
  const card =
    Model.cardOf(model, Card.key(request)) ?? Card.make(request, Model.labelOf(model, request.session), model.now)
  const log = (next: Model.Model, verb: string, tone: Model.Tone) =>
    Model.record(next, [{ project: card.project, text: `${verb} ${Card.headline(card)}`, tone }])
  if (AutoApproval.approves(ruling)) return log(model, `${AutoApproval.describe(ruling)}:`, "good")

  // That a question or a plan is the person's to answer goes without saying.
  const isNews = ruling._tag === "Review" && request.hold === null && card.detail._tag !== "Questions"
  const noted = Model.changeCard(model, request, { note: isNews ? Label.of(AutoApproval.describe(ruling)) : undefined })
  if (card.stage !== "fresh") return noted
  const opened = Model.changeCard(noted, request, { stage: "open" })
  // While the host's file lags behind a dialog, its request can leave the roster and come back.
  const isLogged = model.log.some(
    ({ at, project, text }) =>
      at >= request.askedAt && project === card.project && text === `waits on ${Card.headline(card)}`,
  )
  return isLogged ? opened : log(opened, "waits on", "warning")
}

const verb = ({ input }: Request, answer: Answer): string =>
  Match.valueTags(answer, {
    Allow: () => "approved",
    Deny: () => "denied",
    Choose: ({ choices }) =>
      `chose "${Label.of(Object.values(UserQuestion.answers(input, choices) ?? {}).join('", "'))}" for`,
  })

export const answered = (
  model: Model.Model,
  card: Card.Card,
  answer: Answer,
  outcome: Outcome.Outcome,
): Model.Model => {
  const { project, request } = card
  const description = Label.of(Outcome.describe(outcome))
  if (outcome._tag === "Delivered") {
    const text = `${verb(request, answer)}${Outcome.proviso(outcome.isQueued)} ${Card.headline(card)}`
    const isReasonLost = outcome.channel === "keys" && answer._tag === "Deny" && answer.reason !== ""
    const logged = Model.record(model, [{ project, text, tone: answer._tag === "Deny" ? "bad" : "good" }])
    return isReasonLost ? Model.say(logged, description, "warning") : Model.say(logged, `${project}: ${text}`, "good")
  }
  const secondStep = outcome._tag === "AskAgain" ? outcome : undefined
  const reopened = Model.say(
    Model.changeCard(model, request, { stage: "open", firstYesAt: undefined, secondStep }),
    description,
    "warning",
  )
  const current = Model.cardOf(reopened, Card.key(request))
  const shown = current && model.focus?.key === Card.key(request) ? RequestQueue.present(reopened, current) : reopened
  return secondStep ? shown : Model.record(shown, [{ project, text: description, tone: "warning" }])
}
