/** The files that the user writes: settings, themes and rules. */
import * as Effect from "effect/Effect"
import * as Remark from "../../domain/approvals/Remark.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import * as DoctorReport from "../../domain/doctor/DoctorReport.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import type { Core } from "../../services/Core.ts"
import * as Settings from "../../services/Settings.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import * as TrustStore from "../guard/TrustStore.ts"
import * as ThemeCommands from "../status-line/ThemeCommands.ts"
import type * as Check from "./Check.ts"
import * as SettingsReview from "./SettingsReview.ts"

export const config: Check.Check<Core | Settings.KnownSettings> = Effect.gen(function* () {
  const sources = yield* Settings.sources
  // An unreadable file may hold rules and branches that are not in force.
  const level = [sources.user, sources.repository].some(({ _tag }) => _tag === "Broken")
    ? DoctorReport.red
    : DoctorReport.yellow
  const problems = yield* SettingsReview.ofValues(yield* Settings.language)
  return DoctorReport.orElse(
    problems.map((problem) => level(DoctorMessages.inSetting(problem))),
    DoctorMessages.settingsFine(Setting.resolve(GateSettings.profile, sources).value),
  )
})

export const theme: Check.Check = Effect.map(ThemeCommands.list, ({ entries, problem }) => {
  const problems = new Set([problem, ...entries.map((entry) => entry.problem)])
  return DoctorReport.orElse(
    [...problems].flatMap((text) => (text ? [DoctorReport.yellow(DoctorMessages.noTheme(text))] : [])),
    DoctorMessages.asIs(entries.find(({ current }) => current)?.name ?? ""),
  )
})

export const rules: Check.Check = Effect.map(Effect.all([RulesStore.path, RulesStore.load]), ([path, book]) =>
  book._tag === "Broken"
    ? [DoctorReport.red(DoctorMessages.inFile(Remark.cite(path, book.problem)))]
    : DoctorReport.orElse(
        book.notes.map((note) => DoctorReport.yellow(DoctorMessages.inFile(Remark.cite(path, note)))),
        DoctorMessages.rules(book.rules.length),
      ),
)

export const trust: Check.Check = Effect.match(TrustStore.read, {
  onSuccess: ({ all, repositories }) => [DoctorReport.green(DoctorMessages.trust(all, repositories))],
  onFailure: ({ message }) => [DoctorReport.yellow(DoctorMessages.checkFailed(message))],
})
