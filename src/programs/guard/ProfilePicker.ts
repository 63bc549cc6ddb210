/** The buttons from which a new user picks a profile, and `/profile`. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Response, Row } from "../../bridge/protocol.d.ts"
import * as Path from "../../domain/base/Path.ts"
import * as Stored from "../../domain/base/Stored.ts"
import * as Text from "../../domain/base/Text.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as ProfileChoice from "../../domain/guard/ProfileChoice.ts"
import * as ProfileMessages from "../../domain/guard/ProfileMessages.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import type { Sources } from "../../domain/settings/SettingSources.ts"
import { Environment } from "../../services/Environment.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as OwnCli from "../base/OwnCli.ts"

const resolved = Effect.map(Settings.sources, (sources) => Setting.resolve(GateSettings.profile, sources))

/** A user may clear the row in `/config`, so a file of our own records that a profile has been chosen. */
export const isNewUser: Effect.Effect<boolean, never, Settings.Settings | State> = Effect.gen(function* () {
  if ((yield* resolved).origin !== "default") return false
  const choice = (yield* State).read(ProfileChoice.FILE)
  return (yield* choice.pipe(Log.orElse("It is unknown whether a profile has been chosen.", undefined))) === undefined
})

export const row = (canClose: boolean): Effect.Effect<Row, never, Settings.Settings> =>
  Effect.zipWith(Settings.language, resolved, (language, { value }) => ProfileChoice.row(value, canClose, language))

const inForce = Effect.fnUntraced(function* (sources: Sources) {
  const { value, origin } = Setting.resolve(GateSettings.profile, sources)
  return { value, place: Text.plain(Path.abbreviate(origin, (yield* Environment).folders.home)) }
})

export const explain: Effect.Effect<string, never, Environment | Settings.Settings> = Effect.zipWith(
  Settings.language,
  Effect.flatMap(Settings.sources, inForce),
  (language, { value, place }) => ProfileChoice.explanation(value, place, language),
)

/** The bridge saves the choice as the row in `/config`, so the text says what will be in force after that. */
export const choose = Effect.fnUntraced(function* (
  word: string,
): Effect.fn.Return<Response, never, Environment | Settings.Settings | State> {
  yield* Settings.Settings.use((settings) => settings.reload)
  const [language, sources, state] = [yield* Settings.language, yield* Settings.sources, yield* State]
  const decoded = Setting.decode(GateSettings.profile, word)
  if (Result.isFailure(decoded)) return { text: ProfileMessages.unknown[language](Text.plain(word)) }
  const profile = decoded.success
  yield* state
    .create(ProfileChoice.FILE, Stored.encode({}))
    .pipe(Log.ignore("The choice of a profile was not recorded."))
  const { value, place } = yield* inForce({
    ...sources,
    rows: { _tag: "Read", place: sources.rows.place, values: { profile } },
  })
  const names = ProfileMessages.name[language]
  return {
    text:
      value === profile
        ? ProfileMessages.chosen[language](names[value])
        : ProfileMessages.outranked[language](names[profile], names[value], place),
    save: { profile, refusal: ProfileMessages.notSaved[language]("%s") },
  }
})

const unrecordedChange = Effect.gen(function* () {
  const before = (yield* State.use((state) => state.load(ProfileChoice.FILE, ProfileChoice.Places))) ?? {}
  const now = ProfileChoice.read(yield* Settings.sources)
  return now !== undefined && ProfileChoice.differ(before, now) ? { before, now } : undefined
})

/** Gives the profile to copy. It reads the settings again, because stale ones could undo another session's copy. */
const recordChange = Effect.gen(function* () {
  yield* Settings.Settings.use((settings) => settings.reload)
  const change = yield* unrecordedChange
  if (change === undefined) return undefined
  yield* State.use((state) => state.save(ProfileChoice.FILE, change.now))
  return ProfileChoice.toCopy(change.before, change.now)
})

/** Copies a change of profile from the `/config` row to config.json, or the other way. Only one session does so. */
export const syncPlaces: Effect.Effect<void, never, Environment | Processes | Settings.Settings | State> = Effect.gen(
  function* () {
    if ((yield* unrecordedChange) === undefined) return
    const profile = yield* State.use((state) => state.locked(ProfileChoice.FILE, recordChange))
    if (profile === undefined) return
    // Only the CLI contains the code that edits the user's files.
    yield* OwnCli.detach(["config", "set", "profile", profile])
  },
).pipe(Log.ignore("A change of profile was not copied to its second place."))
