/** What the settings add to the built-in rules, each part with the file that it came from. */
import * as Memo from "../base/Memo.ts"
import * as Phrase from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as GeneralSettings from "../settings/GeneralSettings.ts"
import * as Setting from "../settings/Setting.ts"
import * as SettingSources from "../settings/SettingSources.ts"
import * as Catalogue from "./Catalogue.ts"
import * as GateSettings from "./GateSettings.ts"
import * as GateMessages from "./messages/GateMessages.ts"
import type { Rule, Sourced } from "./Rule.ts"

export interface GatePolicy {
  readonly language: Phrase.Language
  readonly protectedBranches: ReadonlyArray<Sourced>
  readonly rules: ReadonlyArray<Rule>
  /** The ids of rules that are switched off. */
  readonly exceptions: ReadonlyArray<Sourced>
}

/** A repository's entries follow the user's. */
const sourced = <A>(
  setting: Setting.Setting<ReadonlyArray<A>>,
  sources: SettingSources.Sources,
): ReadonlyArray<Sourced<A>> => {
  const own = Setting.resolve(setting, { ...sources, repository: SettingSources.empty("") })
  const all = Setting.resolve(setting, sources)
  return all.value.map((value, index) => ({ value, origin: index < own.value.length ? own.origin : all.origin }))
}

const toRule = ({ value: own, origin }: Sourced<GateSettings.OwnRule>): Rule => {
  const advice = (language: Phrase.Language) => ({
    reason: Text.plain(own.reason),
    replacement: Text.plain(own.replacement ?? GateMessages.askTheOwner[language]),
  })
  return {
    id: own.id,
    class: own.class,
    kind: own.kind ?? (own.class === "outward" ? "deploy" : "own"),
    advice: Phrase.phrase(advice("en"), advice("de")),
    commands: own.commands.join("\n").replace(/[^\S\n]/g, " "),
    origin,
    docs: { about: own.reason, matches: own.matches ?? [], ignores: own.ignores ?? [] },
  }
}

/** Every tool call needs the policy, and decoding it again would be most of the work. */
export const from: (sources: SettingSources.Sources) => GatePolicy = Memo.byIdentity((sources) => ({
  language: Phrase.language(Setting.resolve(GeneralSettings.language, sources).value, sources.variables),
  protectedBranches: sourced(GateSettings.protectedBranches, sources),
  rules: sourced(GateSettings.rules, sources).map(toRule),
  exceptions: sourced(GateSettings.exceptions, sources),
}))

/** A sentence for each exception that names no rule. */
export const strayExceptions = ({ rules, exceptions }: GatePolicy): ReadonlyArray<string> => {
  const ids = new Set([...Catalogue.builtIn, ...rules].map(({ id }) => id.toLowerCase()))
  return exceptions
    .filter(({ value }) => !ids.has(value.toLowerCase()))
    .map(({ value, origin }) => `${origin}: exception ${value} names no rule that can be switched off`)
}
