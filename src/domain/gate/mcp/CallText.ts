/** An MCP call as a question shows it: the tool, and then one argument on each line. */
import * as Predicate from "effect/Predicate"
import type { Language } from "../../base/Phrase.ts"
import type * as ToolCall from "../../claude/ToolCall.ts"
import * as Shield from "../../shield/Shield.ts"

const MAX_SHORT = 80

const lineOf = ([name, value]: readonly [string, unknown]): string =>
  `${name}: ${Predicate.isString(value) ? value : JSON.stringify(value)}`.replaceAll("\n", "\n    ")

/** Long arguments come last, since a question shows only the start of a long call. */
export const of = ({ server, name, input }: ToolCall.External, language: Language): string => {
  const masked = Shield.redactArguments(input, language).value
  const lines = Object.entries(Predicate.isObject(masked) ? masked : { input: masked ?? null }).map(lineOf)
  const ordered = lines.toSorted((one, other) => Number(one.length > MAX_SHORT) - Number(other.length > MAX_SHORT))
  return [server === "" ? name : `${server}: ${name}`, ...ordered].join("\n  ")
}
