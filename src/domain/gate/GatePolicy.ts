/** What the settings add to the built-in rules, and the file that each addition comes from. */
import * as Memo from "../base/Memo.ts"
import * as Phrase from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as GeneralSettings from "../settings/GeneralSettings.ts"
import * as Setting from "../settings/Setting.ts"
import * as SettingSources from "../settings/SettingSources.ts"
import * as Catalogue from "./Catalogue.ts"
import * as CommandPattern from "./CommandPattern.ts"
import * as GateSettings from "./GateSettings.ts"
import * as GateMessages from "./messages/GateMessages.ts"
import { patternsOf, type Rule, type Sourced } from "./Rule.ts"

export interface GatePolicy {
  readonly language: Phrase.Language
  readonly protectedBranches: ReadonlyArray<Sourced>
  readonly rules: ReadonlyArray<Rule>
  /** The ids of rules that are switched off. */
  readonly exceptions: ReadonlyArray<Sourced>
}

/** Pairs each entry with its file. The user's entries come first, and then the repository's. */
const sourced = <A>(
  setting: Setting.Setting<ReadonlyArray<A>>,
  sources: SettingSources.Sources,
): ReadonlyArray<Sourced<A>> => {
  const own = Setting.resolve(setting, { ...sources, repository: SettingSources.empty("") })
  const all = Setting.resolve(setting, sources)
  return all.value.map((value, index) => ({ value, origin: index < own.value.length ? own.origin : all.origin }))
}

const toRule = ({ value: own, origin }: Sourced<GateSettings.OwnRule>): Rule => {
  const { en, de } = GateMessages.askTheOwner
  const advice = (fallback: string) => [Text.plain(own.reason), Text.plain(own.replacement ?? fallback)] as const
  const patterns = CommandPattern.lines(own.commands.join("\n").replace(/[^\S\n]/g, " "))
  return {
    id: own.id,
    class: own.class,
    kind: own.kind ?? (own.class === "outward" ? "deploy" : "own"),
    advice: GateMessages.advice(advice(en), advice(de)),
    commands: patterns.map((line) => line.replace(/^\S+/, (programs) => programs.toLowerCase())).join("\n"),
    origin,
    docs: { about: own.reason, matches: own.matches ?? [], ignores: own.ignores ?? [] },
  }
}

/** Cached, because decoding the settings again would be most of the work for a tool call. */
export const from: (sources: SettingSources.Sources) => GatePolicy = Memo.byIdentity((sources) => ({
  language: Phrase.language(Setting.resolve(GeneralSettings.language, sources).value, sources.variables),
  protectedBranches: sourced(GateSettings.protectedBranches, sources),
  rules: sourced(GateSettings.rules, sources).map(toRule),
  exceptions: sourced(GateSettings.exceptions, sources),
}))

/** A warning for each exception that names no rule. */
export const strayExceptions = ({ rules, exceptions }: GatePolicy): ReadonlyArray<string> => {
  const ids = new Set([...Catalogue.builtIn, ...rules].map(({ id }) => id.toLowerCase()))
  return exceptions
    .filter(({ value }) => !ids.has(value.toLowerCase()))
    .map(({ value, origin }) => `${origin}: exception ${value} names no rule that can be switched off`)
}

/** A warning for each pattern with a mistake in the user's rules. */
export const badPatterns = ({ rules }: GatePolicy): ReadonlyArray<string> =>
  rules.flatMap((rule) =>
    patternsOf(rule)
      .split("\n")
      .flatMap((line) => {
        const result = CommandPattern.validate(line)
        if (result._tag === "Success") return []
        const pattern = Text.visible(Text.clip(line, 80))
        return `${rule.origin}: rule ${rule.id} has the bad pattern "${pattern}". ${result.failure}. Its other patterns still apply`
      }),
  )
