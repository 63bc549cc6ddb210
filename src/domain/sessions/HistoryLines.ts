/** Builds a report from the lines of the history's files. */
import * as Arr from "effect/Array"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Stored from "../base/Stored.ts"
import { Instant } from "../base/Time.ts"
import { Event, type Report } from "./History.ts"
import type { Entry } from "./HistoryFile.ts"

const REPEAT_MS = 5000

const EntryLine = Schema.Struct({
  ...Event.fields,
  request: Schema.optionalKey(Schema.String),
  isInferred: Schema.optionalKey(Schema.Boolean),
})

const ChargeLine = Schema.Struct({ time: Instant, project: Schema.String, costUsd: Schema.Finite })

/** Damaged lines, and those of a newer version, are skipped. */
const decodeAll =
  <A extends { readonly time: number }>(schema: Schema.Decoder<A>) =>
  (lines: ReadonlyArray<string>, since: number): ReadonlyArray<A> =>
    lines
      .flatMap((line) => (line === "" ? [] : (Result.getOrUndefined(Stored.decode(schema, line)) ?? [])))
      .filter(({ time }) => time >= since)

export const entries: (lines: ReadonlyArray<string>, since: number) => ReadonlyArray<Entry> = decodeAll(EntryLine)

export const charges: (lines: ReadonlyArray<string>, since: number) => Report["costs"] = decodeAll(ChargeLine)

/** One sum for each project, the highest first. */
export const byProject = (costs: Report["costs"]): Report["costs"] =>
  Object.values(Arr.groupBy(costs, ({ project }) => `/${project}`))
    .map((same) => ({ project: same[0].project, costUsd: same.reduce((sum, { costUsd }) => sum + costUsd, 0) }))
    .toSorted((one, other) => other.costUsd - one.costUsd)

/** Claude Code can report one end twice. */
const repeatsEnd = ({ kind, session, time }: Event, previous: Event | undefined): boolean =>
  kind === "ended" && previous?.kind === kind && previous.session === session && time - previous.time < REPEAT_MS

/** Oldest first. A key that the deck types looks like the owner's to the session, so a known answer hides an inferred one. */
export const events = (all: ReadonlyArray<Entry>): ReadonlyArray<Event> => {
  const answered = new Set(all.flatMap((it) => (it.kind === "request" || it.isInferred ? [] : (it.request ?? []))))
  return all
    .filter(({ isInferred, request = "" }) => !isInferred || (!answered.has(request) && answered.add(request)))
    .map(({ time, session, project, kind, summary }) => ({ time, session, project, kind, summary }))
    .toSorted((one, other) => one.time - other.time)
    .filter((event, index, sorted) => !repeatsEnd(event, sorted[index - 1]))
}
