/** What the settings add to the built-in rules, each part with the file that it came from. */
import * as Say from "../messages/Gate.ts"
import * as Phrase from "../messages/Phrase.ts"
import * as Gate from "../settings/Gate.ts"
import * as General from "../settings/General.ts"
import * as Setting from "../settings/Setting.ts"
import * as Sources from "../settings/Sources.ts"
import * as Memo from "../shell/Memo.ts"
import * as Text from "../text/Text.ts"
import * as Catalogue from "./Catalogue.ts"
import type { Rule, Sourced } from "./Rule.ts"

export interface Policy {
  readonly language: Phrase.Language
  readonly protectedBranches: ReadonlyArray<Sourced>
  readonly rules: ReadonlyArray<Rule>
  /** The ids of rules that are switched off. */
  readonly exceptions: ReadonlyArray<Sourced>
}

/** A repository's entries follow the user's. */
const sourced = <A>(
  setting: Setting.Setting<ReadonlyArray<A>>,
  sources: Sources.Sources,
): ReadonlyArray<Sourced<A>> => {
  const own = Setting.resolve(setting, { ...sources, repository: Sources.empty("") })
  const all = Setting.resolve(setting, sources)
  return all.value.map((value, index) => ({ value, origin: index < own.value.length ? own.origin : all.origin }))
}

const toRule = ({ value: own, origin }: Sourced<Gate.OwnRule>): Rule => {
  const advice = (language: Phrase.Language) => ({
    reason: Text.plain(own.reason),
    replacement: Text.plain(own.replacement ?? Say.askTheOwner[language]),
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
export const from: (sources: Sources.Sources) => Policy = Memo.byIdentity((sources) => ({
  language: Phrase.language(Setting.resolve(General.language, sources).value, sources.variables),
  protectedBranches: sourced(Gate.protectedBranches, sources),
  rules: sourced(Gate.rules, sources).map(toRule),
  exceptions: sourced(Gate.exceptions, sources),
}))

/** A sentence for each exception that names no rule. */
export const strayExceptions = ({ rules, exceptions }: Policy): ReadonlyArray<string> => {
  const ids = new Set([...Catalogue.builtIn, ...rules].map(({ id }) => id.toLowerCase()))
  return exceptions
    .filter(({ value }) => !ids.has(value.toLowerCase()))
    .map(({ value, origin }) => `${origin}: exception ${value} names no rule that can be switched off`)
}
