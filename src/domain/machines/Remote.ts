/** Turns what another machine has sent into this machine's terms, and joins it with what is here. */
import * as Result from "effect/Result"
import * as NoMatch from "../base/NoMatch.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Address from "../sessions/Address.ts"
import type { FileDiff } from "../sessions/Conversation.ts"
import type { Report } from "../sessions/History.ts"
import * as SessionList from "../sessions/SessionList.ts"
import type { UndoPreview } from "../steering/UndoPreview.ts"
import * as ClockOffset from "./ClockOffset.ts"
import * as Mirror from "./Mirror.ts"
import type * as Problem from "./Problem.ts"

/** Everything by which this machine could find a process, a terminal or a transcript is left out. */
export const row = (sent: SessionList.Row, machine: string, offsetMs: number): SessionList.Row => {
  const { engine: _engine, job: _job, claudeFolder: _folder, staleSince: _stale, ...rest } = sent
  const { handoffAt, repliedAt, background } = sent
  const id = Address.of(sent.id, machine)
  const here = (time: number): number => ClockOffset.toHere(time, offsetMs)
  return {
    ...rest,
    id,
    pid: null,
    processStart: null,
    pidSpace: Address.of("", machine),
    terminal: {},
    transcript: null,
    costUsd: sent.costUsd && Mirror.boundedCost(sent.costUsd),
    since: here(sent.since),
    startedAt: here(sent.startedAt),
    updatedAt: here(sent.updatedAt),
    ...(handoffAt !== undefined && { handoffAt: here(handoffAt) }),
    ...(repliedAt !== undefined && { repliedAt: here(repliedAt) }),
    ...(background !== undefined && { background: { until: background.until && here(background.until) } }),
    pending: sent.pending.map((request) => ({ ...request, session: id, askedAt: here(request.askedAt), waiter: null })),
  }
}

export const report = ({ events, costs }: Report, machine: string, offsetMs: number): Report => {
  const project = (name: string): string => `${machine}:${Text.clip(Text.plain(name), 200)}`
  return {
    events: events.map((event) => ({
      ...event,
      time: ClockOffset.toHere(event.time, offsetMs),
      session: Address.of(event.session.slice(0, 200).replace(/[^\w-]/g, ""), machine),
      project: project(event.project),
      summary: Text.clip(Text.plain(event.summary), 1000),
    })),
    costs: costs.map((cost) => ({
      ...cost,
      project: project(cost.project),
      costUsd: Mirror.boundedCost(cost.costUsd),
    })),
  }
}

export const diffs = (files: ReadonlyArray<FileDiff>): ReadonlyArray<FileDiff> =>
  files.map(({ path, note, rows }) => ({
    path: Text.plain(path),
    note: note && Text.plain(note),
    rows: rows.map((line) => ({ ...line, text: Text.plain(Text.visible(line.text)) })),
  }))

export const undoPreview = ({ snapshot, plan }: UndoPreview): UndoPreview => ({
  snapshot: Text.plain(snapshot),
  plan: Text.visible(plan),
})

/** The report ends with the command that reverses the undo, which works only on that machine. */
export const undoReport = (report: string, machine: string): string => `${Text.visible(report)} (on ${machine})`

export const joinReports = (reports: ReadonlyArray<Report>, most = Infinity): Report => {
  const events = reports.flatMap((each) => each.events).toSorted((one, other) => one.time - other.time)
  return { events: events.slice(Math.max(0, events.length - most)), costs: reports.flatMap(({ costs }) => costs) }
}

/** One machine's part of the list. */
export interface View {
  readonly link: SessionList.Link
  readonly list: SessionList.SessionList
}

export const NO_SESSIONS: SessionList.SessionList = { rows: [], skipped: 0 }

export const connecting = (machine: string): View => ({
  link: { machine, state: "connecting", problem: null },
  list: NO_SESSIONS,
})

/** The rows stay, and are marked with the time at which their machine last answered. */
export const lost = ({ link, list }: View, { message }: Pick<Problem.Problem, "message">, heardAt: number): View => ({
  link: { machine: link.machine, state: "lost", problem: message },
  list: link.state === "lost" ? list : { ...list, rows: list.rows.map((each) => ({ ...each, staleSince: heardAt })) },
})

/** What a machine reported before midnight is not today's cost. */
export const withoutOldCost = (view: View, heardAt: number, now: number): View =>
  view.list.costTodayUsd && heardAt < Time.midnight(now) ? { ...view, list: { ...view.list, costTodayUsd: 0 } } : view

export const join = (local: SessionList.SessionList, views: ReadonlyArray<View>): SessionList.SessionList => {
  if (views.length === 0) return local
  const lists = [local, ...views.map(({ list }) => list)]
  return {
    ...local,
    rows: lists.flatMap(({ rows }) => rows).toSorted(SessionList.byUrgency),
    skipped: lists.reduce((sum, { skipped }) => sum + skipped, 0),
    costTodayUsd: lists.reduce((sum, { costTodayUsd = 0 }) => sum + costTodayUsd, 0),
    links: views.map(({ link }) => link),
  }
}

/** The sessions of one machine, or without a name those of this one. */
export const on = (list: SessionList.SessionList, machine?: string): SessionList.SessionList =>
  list.links === undefined && machine === undefined
    ? list
    : { ...list, rows: list.rows.filter(({ id }) => Address.machine(id) === machine) }

/** Splits `ID@MACHINE`. A session's own name may hold an `@` too, so only a known machine counts. */
export const named = (typed: string, machines: ReadonlyArray<string>): readonly [id: string, machine?: string] => {
  const machine = machines.find((name) => typed.endsWith(`@${name}`))
  return machine === undefined ? [typed] : [typed.slice(0, -machine.length - 1), machine]
}

/** The address of the session on another machine that an id, a prefix or a name stands for, if there is one. */
export const address = (
  list: SessionList.SessionList,
  typed: string,
  wantsLost: boolean,
): Result.Result<string | undefined, NoMatch.NoMatch> => {
  const machines = (list.links ?? []).map(({ machine }) => machine)
  const [wanted, only] = named(typed, machines)
  const matches = (only === undefined ? machines : [only]).flatMap((machine) => {
    const rows = on(list, machine).rows.map((each) => ({ ...each, id: Address.id(each.id) }))
    return SessionList.matching({ ...list, rows }, wanted).map((each) => ({
      ...each,
      id: Address.of(each.id, machine),
    }))
  })
  const preferred = matches.filter((each) => SessionList.isLost(each) === wantsLost)
  const exact = matches.filter(({ id }) => Address.id(id) === wanted)
  const found = [exact, preferred].find((rows) => rows.length > 0) ?? matches
  if (found.length <= 1) return Result.succeed(found[0]?.id)
  const nameOf = SessionList.namesAmong(list.rows)
  const choices = found.map((each) => `${each.id}  ${nameOf(each)}`)
  return NoMatch.ambiguous(`Several sessions match "${typed}". Name one as ID@MACHINE:`, choices)
}
