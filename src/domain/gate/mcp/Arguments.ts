/** A tool's arguments, found by name in any spelling: `dryRun`, `dry_run` and `dry-run` are all `dryrun`. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../../base/Json.ts"
import * as Names from "../../shell/Names.ts"

export type Arguments = ReadonlyArray<readonly [name: string, value: unknown]>

/** Many servers put the real arguments into one of these. Any other object is data, such as a row or a filter. */
const isEnvelope = Names.oneOf("params parameters arguments args input inputs options request requestbody payload")

export const of = (input: unknown): Arguments =>
  Object.entries(Predicate.isObject(input) ? input : {}).flatMap(([key, value]): Arguments => {
    const name = key.toLowerCase().replace(/[^a-z\d]/g, "")
    if (!isEnvelope(name)) return [[name, value]]
    const inner = Predicate.isString(value) ? Result.getOrUndefined(Json.parse(value)) : value
    return Predicate.isObject(inner) ? of(inner) : [[name, value]]
  })

export const values = (given: Arguments, names: string): ReadonlyArray<unknown> =>
  given.filter(([name]) => Names.has(names, name)).map(([, value]) => value)

/** The texts and numbers under these names, also from lists, and from objects that use the same names. */
export const texts = (given: Arguments, names: string): ReadonlyArray<string> =>
  values(given, names)
    .flat()
    .flatMap((value) => {
      if (Predicate.isObject(value)) return texts(of(value), names)
      return Predicate.isString(value) || Predicate.isNumber(value) ? [`${value}`] : []
    })

/** The text of the first of these names that has one. */
export const text = (given: Arguments, names: string): string | undefined =>
  Names.split(names)
    .flatMap((name) => texts(given, name))
    .find((found) => found !== "")

export const has = (given: Arguments, names: string): boolean => text(given, names) !== undefined

export const isOn = (given: Arguments, names: string): boolean =>
  values(given, names).some((value) => value === true || value === "true")

export const isOff = (given: Arguments, names: string): boolean =>
  values(given, names).some((value) => value === false || value === "false")

/** Every plain value at any depth, with the key that is nearest to it. */
export const leaves = (value: unknown, key = ""): ReadonlyArray<readonly [key: string, text: string]> => {
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, key))
  if (Predicate.isObject(value)) return Object.entries(value).flatMap(([name, inner]) => leaves(inner, name))
  return Predicate.isNullish(value) ? [] : [[key, Predicate.isString(value) ? value : JSON.stringify(value)]]
}
