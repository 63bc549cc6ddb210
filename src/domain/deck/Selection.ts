/** The session list: what is on it, in which order, and which row is selected. */
import type { Row } from "../sessions/SessionList.ts"
import * as Label from "./Label.ts"
import { labelOf, type Model, queue } from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"

const STEADY_MS = 1500

const matches = (row: Row, model: Model): boolean => {
  const facts = [row.id, row.cwd, row.branch, row.status, Label.STATUS[Label.stateOf(row)], row.tool, row.driver]
  const text = [labelOf(model, row.id), ...facts, row.model, row.task, row.isUnread ? "unread" : ""]
    .join(" ")
    .toLowerCase()
  const words = model.filter.toLowerCase().split(" ")
  return words.every((word) => text.includes(word))
}

/** Keeps the earlier order, and puts new sessions at the end. */
const inOrderOf = (before: ReadonlyArray<Row>, rows: ReadonlyArray<Row>): ReadonlyArray<Row> => {
  const positions = new Map(before.map(({ id }, position) => [id, position]))
  const position = ({ id }: Row): number => positions.get(id) ?? before.length
  return rows.toSorted((one, other) => position(one) - position(other))
}

export const position = ({ listed, selected }: Model): number => listed.findIndex(({ id }) => id === selected)

/** The same process goes on under another id after `/clear` or a handoff. */
const isSameProcess = (one: Row | undefined, other: Row): boolean =>
  other.pid !== null && one?.pid === other.pid && one.pidSpace === other.pidSpace

/**
 * The selection stays on its session, and moves to a neighbour only when that session leaves the list.
 * A filter keeps the selected session when it stops matching, as it does once it has been read or has a new task.
 */
export const settle = (model: Model): Model => {
  const { sessions, states, filter, now } = model
  const before = model.listed[position(model)]
  const passes = (row: Row): boolean => filter === "" || row.id === before?.id || matches(row, model)
  const rows = sessions.rows.filter((row) => !states.get(row.id)?.isHidden && passes(row))
  const listed = now < model.steadyUntil ? inOrderOf(model.listed, rows) : rows
  const same = listed.find(({ id }) => id === model.selected) ?? listed.find((row) => isSameProcess(before, row))
  const row = same ?? listed[Math.max(0, position(model))] ?? listed.at(-1)
  const slippedAt = before !== undefined && same === undefined ? now : model.slippedAt
  return { ...model, listed, selected: row?.id, slippedAt, marked: model.marked.filter((id) => states.has(id)) }
}

export const filter = (model: Model, text: string): Model => {
  const next = { ...model, filter: text }
  return { ...next, listed: model.listed.filter((row) => matches(row, next)) }
}

export const select = (model: Model, session: string | undefined, keepsFocus: boolean): Model => {
  const card = keepsFocus ? undefined : queue(model).find(({ request }) => request.session === session)
  return RequestQueue.pick(
    { ...model, selected: session, slippedAt: -Infinity, steadyUntil: model.now + STEADY_MS },
    card,
  )
}
