/** Writes the history, and removes what is too old. Any number of processes can write at once. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as HistoryFile from "../../domain/sessions/HistoryFile.ts"
import * as HistorySettings from "../../domain/sessions/HistorySettings.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"

/** Its summary must be masked already. */
type Happening = Omit<HistoryFile.Entry, "time" | "session" | "project">

export const isOn: Effect.Effect<boolean, never, Settings.Settings> = Effect.map(
  Settings.get(HistorySettings.days),
  (days) => days > 0,
)

/** Newest first. */
export const files: Effect.Effect<ReadonlyArray<HistoryFile.HistoryFile>, FileError, State> = Effect.map(
  State.use((state) => state.list(HistoryFile.FOLDER)),
  (entries) =>
    entries
      .flatMap(({ name, kind }) => (kind === "file" ? (HistoryFile.named(name) ?? []) : []))
      .toSorted((one, other) => other.endsAt - one.endsAt),
)

export const prune: Effect.Effect<void, never, Settings.Settings | State> = Effect.gen(function* () {
  const [state, sources] = [yield* State, yield* Settings.sources]
  const { value: days, problems } = Setting.resolve(HistorySettings.days, sources)
  // A typing error in the settings must not shorten a long history to the default.
  if (sources.user._tag === "Broken" || problems.length > 0) return
  if (days === 0) return yield* state.remove(HistoryFile.FOLDER)
  const oldest = (yield* Clock.currentTimeMillis) - days * Time.DAY
  for (const { path, endsAt } of yield* files) if (endsAt <= oldest) yield* state.remove(path)
}).pipe(Log.ignore("Old history could not be removed."))

/** Whoever begins an hour's file also prunes. */
export const append = Effect.fnUntraced(function* (
  content: HistoryFile.Content,
  line: object,
): Effect.fn.Return<void, FileError, Settings.Settings | State> {
  if (!(yield* isOn)) return yield* prune
  const [state, time] = [yield* State, yield* Clock.currentTimeMillis]
  const path = HistoryFile.path(content, time)
  const isFirst = yield* state.create(path, "")
  yield* state.append(path, Stored.encode({ time, ...line }))
  if (isFirst) yield* prune
}, Log.ignore("The history was not written."))

type Subject = Pick<Beacon.Beacon, "id" | "cwd" | "workingCopy">

const about = (session: Subject) => ({ session: hostId(session.id), project: HistoryFile.project(session) })

export const record = (session: Subject, happening: Happening): Effect.Effect<void, never, Settings.Settings | State> =>
  append("events", { ...about(session), ...happening })

/** Whatever lists sessions can find one lost, without having read the settings. So this adds only to a history that exists. */
export const recordLoss = Effect.fnUntraced(function* (session: Subject): Effect.fn.Return<void, FileError, State> {
  if ((yield* files).length === 0) return
  const [state, time] = [yield* State, yield* Clock.currentTimeMillis]
  const entry: HistoryFile.Entry = { time, ...about(session), kind: "lost", summary: "The session was lost." }
  yield* state.append(HistoryFile.path("events", time), Stored.encode(entry))
}, Log.ignore("The history was not written."))

/** For the session that this process acts for. */
export const recordOwn = Effect.fnUntraced(function* (
  happening: Happening,
): Effect.fn.Return<void, never, Session.Session | Settings.Settings | State> {
  const { id, project } = yield* Session.identity
  yield* record((yield* Session.read(Beacon.document)) ?? { id, cwd: project, workingCopy: null }, happening)
})
