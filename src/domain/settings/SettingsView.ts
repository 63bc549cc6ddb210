/** Settings as `watchdeck config` shows and takes them. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as Setting from "./Setting.ts"
import * as SettingList from "./SettingList.ts"
import * as SettingMessages from "./SettingMessages.ts"
import * as SettingSources from "./SettingSources.ts"

export interface Row {
  readonly key: string
  readonly value: unknown
  /** The file or variable that decided, or `default`. */
  readonly origin: string
  readonly default: unknown
  readonly allowed: string
}

export const row = (setting: Setting.Setting<unknown>, sources: SettingSources.Sources): Row => {
  const { value = null, origin } = Setting.resolve(setting, sources)
  return { key: setting.key, value, origin, default: setting.default ?? null, allowed: setting.value.allowed }
}

export const show = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value))

export const table = (rows: ReadonlyArray<Row>, home: string): string =>
  Line.table(
    rows.map(({ key, value, origin }) =>
      [key, Text.clip(show(value), 48), Path.abbreviate(origin, home)].map(Text.plain),
    ),
  )

/** Whether a value comes from where `watchdeck config` writes, and not from a variable or the repository. */
export const isOwn = (origin: string, { user, rows }: SettingSources.Sources): boolean =>
  ["default", user.place, rows.place].includes(origin)

const ignored = (
  all: SettingList.SettingList,
  source: SettingSources.Source,
  isRepository: boolean,
  language: Language,
): ReadonlyArray<string> =>
  SettingList.ignoredKeys(all, source, isRepository).map((key) =>
    SettingMessages.noEffect[language](
      source.place,
      key,
      SettingList.find(all, key) === undefined ? suggestion(all, key, language) : SettingMessages.onlyGates[language],
    ),
  )

/** Unreadable files, wrong values, and keys that do nothing. */
export const problems = (
  all: SettingList.SettingList,
  sources: SettingSources.Sources,
  language: Language = "en",
): ReadonlyArray<string> => [
  ...SettingList.problems(all, sources, language),
  ...ignored(all, sources.user, false, language),
  ...ignored(all, sources.repository, true, language),
]

const pairs = (word: string): ReadonlyArray<string> => Array.from(word.slice(1), (_, at) => word.slice(at, at + 2))

/** The share of letter pairs that two words have in common. */
const likeness = (one: string, other: string): number =>
  (2 * pairs(one).filter((pair) => other.includes(pair)).length) / (one.length + other.length - 2)

const suggestion = (all: SettingList.SettingList, key: string, language: Language): string => {
  const [nearest] = all
    .map((setting) => ({
      key: setting.key,
      score: likeness(SettingSources.fold(key), SettingSources.fold(setting.key)),
    }))
    .filter(({ score }) => score >= 0.5)
    .toSorted((one, other) => other.score - one.score)
  return nearest === undefined ? SettingMessages.seeList[language] : SettingMessages.didYouMean[language](nearest.key)
}

export const find = (all: SettingList.SettingList, key: string): Result.Result<Setting.Setting<unknown>, string> =>
  Result.fromNullishOr(SettingList.find(all, key), () => `There is no setting "${key}". ${suggestion(all, key, "en")}`)

/** Words from a command line: one value, the entries of a list, or JSON. Fails with what is allowed. */
export const parse = <A>(setting: Setting.Setting<A>, words: ReadonlyArray<string>): Result.Result<A, string> => {
  const [only = ""] = words
  if (words.length > 1) return Setting.decode(setting, words)
  const json = /^\s*[[{]/.test(only)
    ? Result.flatMap(Json.parse(only), (raw) => Setting.decode(setting, raw))
    : undefined
  return json !== undefined && Result.isSuccess(json) ? json : Setting.decode(setting, only)
}
