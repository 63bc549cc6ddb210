/** The buttons from which a new user picks a profile, and `/profile`. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Offer from "../../domain/guard/Offer.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Say from "../../domain/messages/Profile.ts"
import * as General from "../../domain/settings/General.ts"
import * as ProfilePlaces from "../../domain/settings/ProfilePlaces.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"
import type { Sources } from "../../domain/settings/Sources.ts"
import type { Response, Row } from "../../bridge/protocol.d.ts"
import * as Log from "../../services/Log.ts"

const resolved = Effect.map(Config.sources, (sources) => Setting.resolve(General.profile, sources))

/** The note of a choice outlives the row in `/config`, which a user may clear. */
export const isNewUser: Effect.Effect<boolean, never, InSession> = Effect.gen(function* () {
  if ((yield* resolved).origin !== "default") return false
  return (
    (yield* State.use((state) =>
      state.read(ProfilePlaces.FILE).pipe(Log.orElse("It is unknown whether a profile has been chosen.", undefined)),
    )) === undefined
  )
})

export const row = (canClose: boolean): Effect.Effect<Row, never, InSession> =>
  Effect.zipWith(Config.language, resolved, (language, { value }) => Offer.row(value, canClose, language))

const inForce = Effect.fnUntraced(function* (sources: Sources) {
  const { value, origin } = Setting.resolve(General.profile, sources)
  return { value, place: Text.plain(Path.abbreviate(origin, (yield* Environment).folders.home)) }
})

export const explain: Effect.Effect<string, never, InSession> = Effect.zipWith(
  Config.language,
  Effect.flatMap(Config.sources, inForce),
  (language, { value, place }) => Offer.explanation(value, place, language),
)

/** The bridge saves the choice as the row in `/config`, so the text says what will be in force after that. */
export const choose = Effect.fnUntraced(function* (word: string): Effect.fn.Return<Response, never, InSession> {
  yield* Config.Config.use((config) => config.reload)
  const [language, sources, state] = [yield* Config.language, yield* Config.sources, yield* State]
  const decoded = Setting.decode(General.profile, word)
  if (Result.isFailure(decoded)) return { text: Say.unknown[language](Text.plain(word)) }
  const profile = decoded.success
  if ((yield* state.load(ProfilePlaces.FILE, ProfilePlaces.Places)) === undefined)
    yield* state.save(ProfilePlaces.FILE, {}).pipe(Log.ignore("The choice of a profile was not noted."))
  const { value, place } = yield* inForce({
    ...sources,
    rows: { _tag: "Read", place: sources.rows.place, values: { profile } },
  })
  const names = Say.name[language]
  return {
    text:
      value === profile
        ? Say.chosen[language](names[value])
        : Say.outranked[language](names[profile], names[value], place),
    save: { profile, refusal: Say.notSaved[language]("%s") },
  }
})
