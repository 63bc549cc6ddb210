/** Picks values out of a parsed YAML or TOML file, where most keys allow several shapes. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../../base/Json.ts"

/** A file that does not parse has no tasks. Its tool would refuse it too. */
export const parsed = (parse: () => unknown): unknown => Result.getOrUndefined(Result.try(parse))

export const text = (value: unknown, ...keys: ReadonlyArray<string>): string | undefined => {
  const found = Json.at(value, keys)
  return typeof found === "string" || typeof found === "number" || typeof found === "boolean"
    ? String(found)
    : undefined
}

/** A single value counts as a list of one. */
export const list = (value: unknown, ...keys: ReadonlyArray<string>): ReadonlyArray<unknown> =>
  [Json.at(value, keys) ?? []].flat()

export const entries = (value: unknown, ...keys: ReadonlyArray<string>): ReadonlyArray<readonly [string, unknown]> => {
  const found = Json.at(value, keys)
  return Predicate.isObject(found) ? Object.entries(found) : []
}
