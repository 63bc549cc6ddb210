/** Settings as `watchdeck config` shows and takes them. */
import * as Result from "effect/Result"
import * as Path from "../host/Path.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Say from "../messages/Settings.ts"
import * as Table from "../screen/Table.ts"
import * as Json from "../store/Json.ts"
import * as Text from "../text/Text.ts"
import * as Setting from "./Setting.ts"
import * as Settings from "./Settings.ts"
import * as Sources from "./Sources.ts"

export interface Row {
  readonly key: string
  readonly value: unknown
  /** The file or variable that decided, or `default`. */
  readonly origin: string
  readonly default: unknown
  readonly allowed: string
}

export const row = (setting: Setting.Setting<unknown>, sources: Sources.Sources): Row => {
  const { value = null, origin } = Setting.resolve(setting, sources)
  return { key: setting.key, value, origin, default: setting.default ?? null, allowed: setting.value.allowed }
}

export const show = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value))

export const table = (rows: ReadonlyArray<Row>, home: string): string =>
  Table.format(
    rows.map(({ key, value, origin }) =>
      [key, Text.clip(show(value), 48), Path.abbreviate(origin, home)].map(Text.plain),
    ),
  )

/** Whether a value comes from where `watchdeck config` writes, and not from a variable or the repository. */
export const isOwn = (origin: string, { user, rows }: Sources.Sources): boolean =>
  ["default", user.place, rows.place].includes(origin)

const ignored = (source: Sources.Source, isRepository: boolean, language: Language): ReadonlyArray<string> =>
  Settings.ignoredKeys(source, isRepository).map((key) =>
    Say.noEffect[language](
      source.place,
      key,
      Settings.find(key) === undefined ? suggestion(key, language) : Say.onlyGates[language],
    ),
  )

/** Unreadable files, wrong values, and keys that do nothing. */
export const problems = (sources: Sources.Sources, language: Language = "en"): ReadonlyArray<string> => [
  ...Settings.problems(sources, language),
  ...ignored(sources.user, false, language),
  ...ignored(sources.repository, true, language),
]

const pairs = (word: string): ReadonlyArray<string> => Array.from(word.slice(1), (_, at) => word.slice(at, at + 2))

/** The share of letter pairs that two words have in common. */
const likeness = (one: string, other: string): number =>
  (2 * pairs(one).filter((pair) => other.includes(pair)).length) / (one.length + other.length - 2)

const suggestion = (key: string, language: Language): string => {
  const [nearest] = Settings.all
    .map((setting) => ({ key: setting.key, score: likeness(Sources.fold(key), Sources.fold(setting.key)) }))
    .filter(({ score }) => score >= 0.5)
    .toSorted((one, other) => other.score - one.score)
  return nearest === undefined ? Say.seeList[language] : Say.didYouMean[language](nearest.key)
}

export const find = (key: string): Result.Result<Setting.Setting<unknown>, string> =>
  Result.fromNullishOr(Settings.find(key), () => `There is no setting "${key}". ${suggestion(key, "en")}`)

/** Words from a command line: one value, the entries of a list, or JSON. Fails with what is allowed. */
export const parse = <A>(setting: Setting.Setting<A>, words: ReadonlyArray<string>): Result.Result<A, string> => {
  const [only = ""] = words
  if (words.length > 1) return Setting.decode(setting, words)
  const json = /^\s*[[{]/.test(only)
    ? Result.flatMap(Json.parse(only), (raw) => Setting.decode(setting, raw))
    : undefined
  return json !== undefined && Result.isSuccess(json) ? json : Setting.decode(setting, only)
}
