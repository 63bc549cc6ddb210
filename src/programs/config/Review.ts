/** What is wrong with the settings, as `config` and `doctor` both tell it. */
import * as Effect from "effect/Effect"
import * as Say from "../../domain/messages/Doctor.ts"
import type { Language } from "../../domain/messages/Phrase.ts"
import * as Hud from "../../domain/settings/Hud.ts"
import * as Listing from "../../domain/settings/Listing.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import * as Explain from "../gate/Explain.ts"
import * as Themes from "../hud/Themes.ts"

/** All but the theme, which `doctor` checks apart. */
export const ofValues = Effect.fnUntraced(function* (language: Language) {
  const sources = yield* Config.sources
  const [soft, hard] = [Setting.resolve(Hud.softThreshold, sources), Setting.resolve(Hud.hardThreshold, sources).value]
  // A hard threshold that is set low takes the default soft one with it, as meant.
  const isCrossed = soft.origin !== "default" && soft.value >= hard
  return [
    ...Listing.problems(sources, language),
    ...(yield* Explain.problems((yield* Environment).cwd)),
    ...(isCrossed ? [Say.crossedThresholds[language](soft.origin, soft.value, hard)] : []),
  ]
})

export const problems = Effect.fnUntraced(function* (language: Language) {
  const { problem } = yield* Themes.choose()
  return [...(yield* ofValues(language)), ...(problem === undefined ? [] : [problem])]
})

/** Makes a change, and gives the problems that came with it. */
export const brought = Effect.fnUntraced(function* <E, R>(change: Effect.Effect<void, E, R>) {
  const before = yield* problems("en")
  yield* change
  return (yield* problems("en")).filter((problem) => !before.includes(problem))
})
