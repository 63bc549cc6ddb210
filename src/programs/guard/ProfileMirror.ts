/** Carries a change of profile from the `/config` row to config.json, or the other way. */
import * as Effect from "effect/Effect"
import * as ProfilePlaces from "../../domain/settings/ProfilePlaces.ts"
import { Config } from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import { State } from "../../services/State.ts"
import * as Cli from "../session/Cli.ts"
import * as Log from "../../services/Log.ts"

export const follow: Effect.Effect<void, never, Core> = Effect.gen(function* () {
  const [config, state] = [yield* Config, yield* State]
  const before = (yield* state.load(ProfilePlaces.FILE, ProfilePlaces.Places)) ?? {}
  const changed = Effect.map(config.sources, (sources) => {
    const places = ProfilePlaces.read(sources)
    return places !== undefined && ProfilePlaces.differ(before, places) ? places : undefined
  })
  // Settings that were read before the note could undo a change that another session has just carried over.
  const now = (yield* changed) && (yield* Effect.andThen(config.reload, changed))
  if (now === undefined) return
  yield* state.save(ProfilePlaces.FILE, now)
  const profile = ProfilePlaces.toCopy(before, now)
  if (profile === undefined) return
  // The code that edits a person's files is in the CLI alone.
  yield* Cli.detach(["config", "set", "profile", profile])
}).pipe(Log.ignore("A change of profile was not carried over."))
