/** A theme as it is written: every key is optional, and letter case matters only in text that is drawn. */
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Colour from "../base/Colour.ts"
import * as Json from "../base/Json.ts"
import * as Line from "../base/Line.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as SettingMessages from "../settings/SettingMessages.ts"
import * as BuiltInThemes from "./BuiltInThemes.ts"
import * as StatusMessages from "./StatusMessages.ts"
import * as Theme from "./Theme.ts"

export const MAX_BYTES = 64 * 1024

const NAMED = ["default", "dim", ...Colour.NAMES]

const schema = () => {
  const optional = Schema.optionalKey
  const stringThat = (expected: string, test: (text: string) => boolean) =>
    Schema.String.check(Schema.makeFilter(test, { expected }))
  const colour = stringThat(`#rrggbb or one of ${NAMED.join(", ")}`, (it) => NAMED.includes(it) || !!Colour.toRgb(it))
  const cell = stringThat("one narrow character", (it) => Line.narrowCells(it) === 1)
  const text = optional(Schema.String)
  const segments = Schema.Array(Schema.Literals(Theme.SEGMENTS))
  const row = Schema.Struct({ segments, start: text, separator: text, fill: optional(cell), end: text })
  const width = Schema.Int.check(Schema.isBetween({ minimum: 2, maximum: 60 }))
  return Schema.Struct({
    extends: optional(Schema.Literals(BuiltInThemes.NAMES)),
    description: text,
    icons: optional(Schema.Literals(Theme.TIERS)),
    separator: text,
    lines: optional(Schema.NonEmptyArray(row).check(Schema.isMaxLength(4))),
    blocks: optional(segments),
    colors: optional(Schema.Record(Schema.String, colour)),
    gradient: optional(Schema.NonEmptyArray(colour)),
    bar: optional(Schema.Struct({ width: optional(width), filled: optional(cell), empty: optional(cell) })),
  })
}

const DRAWN = ["description", "separator", "start", "fill", "end", "filled", "empty"]
const DEEPEST = 4

const tidyWord = (word: string): string =>
  NAMED.find((name) => name.toLowerCase() === word.replace(/[-_ ]/g, "").replace("grey", "gray")) ??
  word.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3")

/** Brings keys and names into the schema's spelling. A line may be just its list of segments, and null is no value. */
const tidy = (value: unknown, key = "", depth = 0): unknown => {
  if (key === "width" && typeof value === "string") return Number(value) || value
  if (typeof value === "string") return DRAWN.includes(key) ? Text.plain(value) : tidyWord(value.trim().toLowerCase())
  if (depth > DEEPEST) return null
  if (key === "lines" && Array.isArray(value) && typeof value[0] === "string") return tidy([value], key, depth)
  if (Array.isArray(value))
    return value.map((entry) =>
      tidy(key === "lines" && Array.isArray(entry) ? { segments: entry } : entry, key, depth + 1),
    )
  if (!Predicate.isObject(value)) return value
  const folded = Record.mapKeys(Record.filter(value, Predicate.isNotNull), (name) => name.toLowerCase())
  return Record.map(folded, (entry, name) => tidy(entry, name, depth + 1))
}

export type Fault =
  | { readonly _tag: "Unreadable"; readonly cause: string }
  | { readonly _tag: "Wrong"; readonly key: string; readonly value: string; readonly allowed: string }

export const unreadable = (cause: string): Fault => ({ _tag: "Unreadable", cause })

/** The schema says `Expected <allowed> at ["colors"]["git"]`, and does not name the value. */
const faultIn = (file: unknown, message: string): Fault => {
  const [, complaint = message, path = ""] = /^(.*?) at \[(.*)\]$/.exec(message.replace(/\s+/g, " ")) ?? []
  const steps = path.split("][")
  const key = steps
    .map((step) => (step.startsWith('"') ? `.${step.slice(1, -1)}` : `[${step}]`))
    .join("")
    .slice(1)
  const value = steps.reduce(
    (inner, step) => (Array.isArray(inner) ? inner[Number(step)] : Json.at(inner, [step.slice(1, -1)])),
    file,
  )
  if (value === undefined) return unreadable(`${key}: ${complaint}`)
  const allowed = complaint.replace("Expected ", "").replaceAll('" | "', ", ").replaceAll('"', "")
  return { _tag: "Wrong", key, value: Text.clip(JSON.stringify(value), 40), allowed }
}

export const decode = (text: string): Result.Result<Theme.Theme, Fault> =>
  Json.parseHandWritten(text).pipe(
    Result.mapBoth({ onSuccess: (json) => tidy(json), onFailure: unreadable }),
    Result.flatMap((file) =>
      Result.mapError(Schema.decodeUnknownResult(schema())(file), ({ message }) => faultIn(file, message)),
    ),
    Result.map(({ extends: parent, ...file }) =>
      Theme.over(parent === undefined ? Theme.BASE : BuiltInThemes.get(parent), file),
    ),
  )

export const describe = (fault: Fault, place: string, language: Language): string =>
  fault._tag === "Wrong"
    ? SettingMessages.wrongValue[language](place, fault.key, fault.value, fault.allowed)
    : StatusMessages.brokenTheme[language](place, fault.cause)

const unknownKeys = (written: unknown, known: ReadonlyArray<string>, prefix = ""): ReadonlyArray<string> =>
  Object.keys(Predicate.isObject(written) ? written : {}).flatMap((key) => (known.includes(key) ? [] : prefix + key))

/** Keys that have no effect, because they are misspelled or come from a newer release. */
export const ignoredKeys = (text: string): ReadonlyArray<string> => {
  const file = tidy(Result.getOrUndefined(Json.parseHandWritten(text)))
  if (!Predicate.isObject(file)) return []
  return [
    ...unknownKeys(file, ["$schema", "extends", ...Object.keys(Theme.BASE)]),
    ...unknownKeys(file.colors, [...Theme.SEGMENTS, ...Theme.ROLES], "colors."),
    ...unknownKeys(file.bar, Object.keys(Theme.BASE.bar), "bar."),
    ...[file.lines].flat().flatMap((row) => unknownKeys(row, ["segments", ...DRAWN], "lines.")),
  ]
}
