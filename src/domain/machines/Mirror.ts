/** This machine's copy of another machine's sessions, and the changes that keep it up to date. */
import * as Arr from "effect/Array"
import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Request from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as Problem from "./Problem.ts"
import type { Changed } from "./Protocol.ts"

export const MAX_ROWS = 2000
const MAX_REQUESTS = 100
/** Of all sessions together. The deck's work grows with the square of its queue. */
export const MAX_QUEUE = 500
/** These are lengths of JSON. The first is for a row without its requests, and the second for a request without its input. */
const MAX_ROW = 16 * 1024
const MAX_REQUEST = 64 * 1024
const MAX_TOTAL = 48 * 1024 * 1024
const MAX_COST_USD = 1e6
/** A server leaves out the inputs of requests beyond these, so that it stays within a client's limits. */
const SENT_ROW = Request.MAX_BYTES
const SENT_TOTAL = MAX_TOTAL / 4
const SENT_MESSAGE = 1024 * 1024

const lengthOf = (value: unknown): number => JSON.stringify(value).length

/** The JSON of each row that the client has, and of the totals. */
export interface Sent {
  readonly rows: ReadonlyMap<string, string>
  readonly totals: string
}

export const NOTHING_SENT: Sent = { rows: new Map(), totals: "" }

const withoutInputs = (row: SessionList.Row): SessionList.Row => ({
  ...row,
  pending: row.pending.map((request) => ({ ...request, input: null, fidelity: "omitted" })),
})

/** For the server: the messages that bring a client up to date. There are none if nothing has changed. */
export const changes = (before: Sent, list: SessionList.SessionList): readonly [Sent, ReadonlyArray<Changed>] => {
  const texts = new Map<string, string>()
  const batches: Array<Array<readonly [string, SessionList.Row]>> = [[]]
  let [total, batched] = [0, 0]
  for (const listed of list.rows.slice(0, MAX_ROWS)) {
    const whole = { ...listed, pending: listed.pending.slice(0, MAX_REQUESTS) }
    const wholeText = JSON.stringify(whole)
    const row = wholeText.length > Math.min(SENT_ROW, SENT_TOTAL - total) ? withoutInputs(whole) : whole
    const text = row === whole ? wholeText : JSON.stringify(row)
    texts.set(row.id, text)
    total += text.length
    if (before.rows.get(row.id) === text) continue
    if (batched > SENT_MESSAGE) {
      batches.push([])
      batched = 0
    }
    batches.at(-1)?.push([row.id, row])
    batched += text.length
  }
  const removed = [...before.rows.keys()].filter((id) => !texts.has(id))
  const totals = {
    skipped: list.skipped + Math.max(0, list.rows.length - MAX_ROWS),
    costTodayUsd: list.costTodayUsd ?? 0,
  }
  const after = { rows: texts, totals: JSON.stringify(totals) }
  const messages = batches.map((rows, index): Changed => ({
    _tag: "Changed",
    rows,
    removed: index === 0 ? removed : [],
    ...totals,
    isLast: index === batches.length - 1,
  }))
  return [after, batched === 0 && removed.length === 0 && after.totals === before.totals ? [] : messages]
}

interface Entry {
  /** Nothing if it cannot be read. */
  readonly row: SessionList.Row | undefined
  readonly length: number
}

export interface Mirror {
  readonly entries: ReadonlyMap<string, Entry>
  readonly skipped: number
  readonly costTodayUsd: number
}

export const EMPTY: Mirror = { entries: new Map(), skipped: 0, costTodayUsd: 0 }

let rowSchema: Schema.Decoder<SessionList.Row> | undefined

const isWithinLimits = ({ pending, ...rest }: SessionList.Row): boolean =>
  lengthOf(rest) <= MAX_ROW &&
  pending.length <= MAX_REQUESTS &&
  new Set(pending.map(({ id }) => id)).size === pending.length &&
  pending.every(({ input, ...request }) => lengthOf(request) <= MAX_REQUEST && lengthOf([input]) <= Request.MAX_BYTES)

const entryOf = (id: string, sent: unknown): Entry => {
  const row = Json.as((rowSchema ??= SessionList.rowSchema()), sent)
  return row?.id === id && isWithinLimits(row) ? { row, length: lengthOf(row) } : { row: undefined, length: 0 }
}

export const boundedCost = (usd: number): number => Math.min(MAX_COST_USD, Math.max(0, usd))

/** For the client. */
export const apply = (before: Mirror, change: Changed): Result.Result<Mirror, Problem.Problem> => {
  if (change.rows.length > MAX_ROWS) return Result.fail(Problem.excessive)
  const entries = new Map(before.entries)
  for (const id of change.removed) entries.delete(id)
  for (const [id, sent] of change.rows) entries.set(id, entryOf(id, sent))
  const total = Arr.reduce(entries.values(), 0, (sum, { length }) => sum + length)
  return entries.size > MAX_ROWS || total > MAX_TOTAL
    ? Result.fail(Problem.excessive)
    : Result.succeed({ entries, skipped: change.skipped, costTodayUsd: boundedCost(change.costTodayUsd) })
}

/** Keeps the requests of the sessions that have waited longest. The others come as those are answered. */
const withShortQueue = (rows: ReadonlyArray<SessionList.Row>): ReadonlyArray<SessionList.Row> => {
  if (rows.reduce((count, { pending }) => count + pending.length, 0) <= MAX_QUEUE) return rows
  return Arr.mapAccum(rows.toSorted(SessionList.byUrgency), MAX_QUEUE, (room, row) =>
    row.pending.length <= room ? [room - row.pending.length, row] : [0, { ...row, pending: [] }],
  )[1]
}

/** With the ids and times of the other machine. */
export const list = ({ entries, skipped, costTodayUsd }: Mirror): SessionList.SessionList => {
  const rows = [...entries.values()].flatMap(({ row }) => row ?? [])
  return { rows: withShortQueue(rows), skipped: skipped + entries.size - rows.length, costTodayUsd }
}
