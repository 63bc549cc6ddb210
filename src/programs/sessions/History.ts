/** Reads the stored history. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Time from "../../domain/base/Time.ts"
import { Kind, type Report } from "../../domain/sessions/History.ts"
import type { Entry, HistoryFile } from "../../domain/sessions/HistoryFile.ts"
import * as HistoryLines from "../../domain/sessions/HistoryLines.ts"
import * as HistorySettings from "../../domain/sessions/HistorySettings.ts"
import { Files } from "../../services/Files.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as TranscriptRows from "../claude/TranscriptRows.ts"
import * as Costs from "./Costs.ts"
import * as HistoryLog from "./HistoryLog.ts"
import { SessionError } from "./SessionError.ts"

/** Bounds the memory that a report takes. */
export const MOST_EVENTS = 50_000

export class History extends Context.Service<
  History,
  {
    /** With `most`, only that many of the newest events. The costs always cover the whole span. */
    readonly since: (time: number, most?: number, kinds?: ReadonlyArray<Kind>) => Effect.Effect<Report, SessionError>
  }
>()("watchdeck/History") {}

/** Folds a file's lines, a batch at a time. */
const fold = Effect.fnUntraced(function* <A>(
  file: HistoryFile,
  first: A,
  step: (before: A, lines: ReadonlyArray<string>) => A,
) {
  const path = (yield* State).absolute(file.path)
  const end = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
  let value = first
  yield* TranscriptRows.forwards({ path, start: 0, end }, (lines) => {
    value = step(value, lines)
    return true
  })
  return value
})

/** `files` has the newest first. */
const readEvents = Effect.fnUntraced(function* (
  files: ReadonlyArray<HistoryFile>,
  since: number,
  most: number,
  kinds: ReadonlyArray<Kind>,
) {
  let found: ReadonlyArray<Entry> = []
  for (const file of files) {
    const room = most - found.length
    if (room <= 0) break
    const earlier = yield* fold<ReadonlyArray<Entry>>(file, [], (before, lines) =>
      before.concat(HistoryLines.entries(lines, since).filter(({ kind }) => kinds.includes(kind))).slice(-room),
    )
    found = earlier.concat(found)
  }
  return HistoryLines.events(found)
})

const readCosts = Effect.fnUntraced(function* (files: ReadonlyArray<HistoryFile>, since: number) {
  let costs: Report["costs"] = []
  for (const file of files)
    costs = yield* fold(file, costs, (before, lines) =>
      HistoryLines.byProject(before.concat(HistoryLines.charges(lines, since))),
    )
  return costs
})

/** Without a history, only today's total is known, and it has no project. */
const totalOnly = (since: number): Effect.Effect<Report, never, State> =>
  Effect.map(Costs.today, ({ from, costUsd }) => ({
    events: [],
    costs: since <= from && costUsd > 0 ? [{ project: "", costUsd }] : [],
  }))

const read = Effect.fnUntraced(
  function* (time: number, most: number = MOST_EVENTS, kinds: ReadonlyArray<Kind> = Kind.literals) {
    yield* HistoryLog.prune
    const days = yield* Settings.get(HistorySettings.days)
    if (days === 0) return yield* totalOnly(time)
    const since = Math.max(time, (yield* Clock.currentTimeMillis) - days * Time.DAY)
    const files = (yield* HistoryLog.files).filter(({ endsAt }) => endsAt > since)
    const holding = (wanted: HistoryFile["content"]) => files.filter(({ content }) => content === wanted)
    return {
      events: yield* readEvents(holding("events"), since, Math.min(most, MOST_EVENTS), kinds),
      costs: yield* readCosts(holding("costs"), since),
    }
  },
  Effect.mapError(({ message }) => new SessionError({ message: `The history cannot be read: ${message}.` })),
)

export const layer: Layer.Layer<History, never, Files | Settings.Settings | State> = Layer.effect(
  History,
  Effect.map(Effect.context<Files | Settings.Settings | State>(), (context) => ({
    since: (time, most, kinds) => Effect.provideContext(read(time, most, kinds), context),
  })),
)
