/** The buttons from which a new user picks a profile, and `/profile`. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Profile from "../../domain/gate/Profile.ts"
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

const resolved = Effect.map(Config.sources, (sources) => Setting.resolve(General.profile, sources))

/** The note of a choice outlives the row in `/config`, which a user may clear. */
export const isNewUser: Effect.Effect<boolean, never, InSession> = Effect.gen(function* () {
  if ((yield* resolved).origin !== "default") return false
  return (
    (yield* State.use((state) => Effect.orElseSucceed(state.read(ProfilePlaces.FILE), () => undefined))) === undefined
  )
})

export const buttons = (canClose: boolean): Effect.Effect<Offer.Offer, never, InSession> =>
  Effect.zipWith(Config.language, resolved, (language, { value }) => Offer.buttons(value, canClose, language))

const inForce = Effect.gen(function* () {
  const { value, origin } = yield* resolved
  return { value, place: Text.plain(Path.abbreviate(origin, (yield* Environment).folders.home)) }
})

export const explain: Effect.Effect<string, never, InSession> = Effect.zipWith(
  Config.language,
  inForce,
  (language, { value, place }) => Offer.explanation(value, place, language),
)

/** `save` writes the row in `/config`, and fails with the host's reason. Gives the line to show. */
export const choose = Effect.fnUntraced(function* (
  word: string,
  save: (profile: Profile.Profile) => Effect.Effect<void, string>,
): Effect.fn.Return<string, never, InSession> {
  const language = yield* Config.language
  const profile = Setting.decode(General.profile, word)
  if (Result.isFailure(profile)) return Say.unknown[language](Text.plain(word))
  const saved = yield* Effect.result(save(profile.success))
  if (Result.isFailure(saved)) return Say.notSaved[language](saved.failure)
  yield* State.use((state) => Effect.ignore(state.save(ProfilePlaces.FILE, {})))
  yield* Config.Config.use((config) => config.reload)
  yield* Surface.use((surface) => surface.redraw)
  const { value, place } = yield* inForce
  const names = Say.name[language]
  return value === profile.success
    ? Say.chosen[language](names[value])
    : Say.outranked[language](names[profile.success], names[value], place)
})
