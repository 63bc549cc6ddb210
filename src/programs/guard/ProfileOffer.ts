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
import { Surface } from "../../services/Surface.ts"
import * as Bridge from "../../services/Bridge.ts"
import type { Row } from "../../bridge/protocol.d.ts"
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

const inForce = Effect.gen(function* () {
  const { value, origin } = yield* resolved
  return { value, place: Text.plain(Path.abbreviate(origin, (yield* Environment).folders.home)) }
})

export const explain: Effect.Effect<string, never, InSession> = Effect.zipWith(
  Config.language,
  inForce,
  (language, { value, place }) => Offer.explanation(value, place, language),
)

/** Saves the choice as the row in `/config`, and gives the line to show. */
export const choose = Effect.fnUntraced(function* (
  word: string,
): Effect.fn.Return<string, never, InSession | Bridge.Bridge> {
  const language = yield* Config.language
  const profile = Setting.decode(General.profile, word)
  if (Result.isFailure(profile)) return Say.unknown[language](Text.plain(word))
  const refusal = yield* Effect.catch(Bridge.call("saveProfile", profile.success), ({ reason }) =>
    Effect.succeed(reason),
  )
  if (refusal !== null) return Say.notSaved[language](refusal)
  yield* State.use((state) =>
    state.save(ProfilePlaces.FILE, {}).pipe(Log.ignore("The choice of a profile was not noted.")),
  )
  yield* Config.Config.use((config) => config.reload)
  yield* Surface.use((surface) => surface.redraw)
  const { value, place } = yield* inForce
  const names = Say.name[language]
  return value === profile.success
    ? Say.chosen[language](names[value])
    : Say.outranked[language](names[profile.success], names[value], place)
})
