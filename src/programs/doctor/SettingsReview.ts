/** What is wrong with the settings, as `config` and `doctor` both tell it. */
import * as Effect from "effect/Effect"
import type { Language } from "../../domain/base/Phrase.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as SettingsView from "../../domain/settings/SettingsView.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { Environment } from "../../services/Environment.ts"
import * as Settings from "../../services/Settings.ts"
import * as Explain from "../gate/Explain.ts"
import * as Themes from "../status-line/Themes.ts"

/** Every setting but the theme, which has a check of its own. */
export const ofValues = Effect.fnUntraced(function* (language: Language) {
  const sources = yield* Settings.sources
  const [soft, hard] = [
    Setting.resolve(StatusSettings.softThreshold, sources),
    Setting.resolve(StatusSettings.hardThreshold, sources).value,
  ]
  // A low hard threshold also lowers the default soft one. That is intended, and not a problem.
  const isCrossed = soft.origin !== "default" && soft.value >= hard
  return [
    ...SettingsView.problems(yield* Settings.KnownSettings, sources, language),
    ...(yield* Explain.problems((yield* Environment).cwd)),
    ...(isCrossed ? [DoctorMessages.crossedThresholds[language](soft.origin, soft.value, hard)] : []),
  ]
})

export const problems = Effect.fnUntraced(function* (language: Language) {
  const { problem } = yield* Themes.choose()
  return [...(yield* ofValues(language)), ...(problem === undefined ? [] : [problem])]
})

/** Makes a change, and returns the problems that it introduced. */
export const brought = Effect.fnUntraced(function* <E, R>(change: Effect.Effect<void, E, R>) {
  const before = yield* problems("en")
  yield* change
  return (yield* problems("en")).filter((problem) => !before.includes(problem))
})
