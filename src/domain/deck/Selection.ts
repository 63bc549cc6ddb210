/** The session list: what is on it, in which order, and which row is selected. */
import type { Row } from "../sessions/SessionList.ts"
import * as Label from "./Label.ts"
import { labelOf, type Model } from "./Model.ts"
import * as Box from "./tui/Box.ts"
import * as Layout from "./tui/Layout.ts"

const STEADY_MS = 1500

const matches = (row: Row, model: Model): boolean => {
  const facts = [row.id, row.cwd, row.branch, row.status, Label.STATUS[row.status], row.tool, row.driver, row.model]
  const text = [labelOf(model, row.id), ...facts].join(" ").toLowerCase()
  return model.filter
    .toLowerCase()
    .split(" ")
    .every((word) => text.includes(word))
}

/** Newcomers go to the end. */
const inOrderOf = (before: ReadonlyArray<Row>, rows: ReadonlyArray<Row>): ReadonlyArray<Row> => {
  const positions = new Map(before.map(({ id }, position) => [id, position]))
  const position = ({ id }: Row): number => positions.get(id) ?? before.length
  return rows.toSorted((one, other) => position(one) - position(other))
}

export const position = ({ listed, selected }: Pick<Model, "listed" | "selected">): number =>
  listed.findIndex(({ id }) => id === selected)

const rowsOf = (model: Model): number => Layout.listRows(Layout.of(model))

/** The rows on screen. A selected one that lies beyond them is pinned to the nearer edge. */
export const inView = (model: Model): ReadonlyArray<Row> => {
  const rows = model.listed.slice(model.firstListed, model.firstListed + rowsOf(model))
  const selected = model.listed[position(model)]
  return selected ? rows.with(Box.clamp(position(model) - model.firstListed, 0, rows.length - 1), selected) : rows
}

/** The selection stays with its session. Only when that leaves the list does a neighbour get it. */
export const settle = (model: Model): Model => {
  const { roster, traces, filter } = model
  const rows = roster.rows.filter((row) => !traces.get(row.id)?.isHidden && (filter === "" || matches(row, model)))
  const isMoving = model.now < model.steadyUntil
  const listed = isMoving ? inOrderOf(model.listed, rows) : rows
  const kept = position({ listed, selected: model.selected })
  const cursor = kept >= 0 ? kept : Box.clamp(position(model), 0, listed.length - 1)
  // The list scrolls only for a person: a selected session that sinks must not push the urgent ones out of view.
  const firstListed = isMoving
    ? Box.follow(model.firstListed, cursor, listed.length, rowsOf(model))
    : Box.clamp(model.firstListed, 0, listed.length - rowsOf(model))
  return { ...model, listed, selected: listed[cursor]?.id, firstListed }
}

export const selectAt = (model: Model, cursor: number): Model => ({
  ...model,
  selected: model.listed[Box.clamp(cursor, 0, model.listed.length - 1)]?.id,
  steadyUntil: model.now + STEADY_MS,
})
