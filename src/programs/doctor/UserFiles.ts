/** The files that the user writes: settings, themes and rules. */
import * as Effect from "effect/Effect"
import * as Remark from "../../domain/deck/Remark.ts"
import * as Report from "../../domain/doctor/Report.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import * as General from "../../domain/settings/General.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as Config from "../../services/Config.ts"
import * as Review from "../config/Review.ts"
import * as Rulebook from "../deck/Rulebook.ts"
import * as Catalogue from "../hud/Catalogue.ts"
import type * as Check from "./Check.ts"

export const config: Check.Check = Effect.gen(function* () {
  const sources = yield* Config.sources
  // An unreadable file may hold rules and branches that are not in force.
  const level = [sources.user, sources.repository].some(({ _tag }) => _tag === "Broken") ? Report.red : Report.yellow
  const problems = yield* Review.ofValues(yield* Config.language)
  return Report.orElse(
    problems.map((problem) => level(Say.inSetting(problem))),
    Say.settingsFine(Setting.resolve(General.profile, sources).value),
  )
})

export const theme: Check.Check = Effect.map(Catalogue.list, ({ entries, problem }) => {
  const problems = new Set([problem, ...entries.map((entry) => entry.problem)])
  return Report.orElse(
    [...problems].flatMap((text) => (text ? [Report.yellow(Say.noTheme(text))] : [])),
    Say.asIs(entries.find(({ current }) => current)?.name ?? ""),
  )
})

export const rules: Check.Check = Effect.map(Effect.all([Rulebook.path, Rulebook.load]), ([path, book]) =>
  book._tag === "Broken"
    ? [Report.red(Say.inFile(Remark.cite(path, book.problem)))]
    : Report.orElse(
        book.notes.map((note) => Report.yellow(Say.inFile(Remark.cite(path, note)))),
        Say.rules(book.rules.length),
      ),
)
