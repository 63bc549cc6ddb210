/** The places that settings come from, before any of their values is decoded. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import type { Variables } from "../base/System.ts"

type JsonObject = Json.JsonObject

export type Source =
  | { readonly _tag: "Read"; readonly place: string; readonly values: JsonObject }
  /** `remains` are the `"key": "text"` pairs that can still be read. They can only tighten the gates. */
  | { readonly _tag: "Broken"; readonly place: string; readonly cause: string; readonly remains: JsonObject }

export interface Sources {
  readonly variables: Variables
  /** The plugin's rows in `/config`, from the user's own settings.json. */
  readonly rows: Source
  /** config.json. */
  readonly user: Source
  /** The repository's .watchdeck.json, which can only tighten the gates. */
  readonly repository: Source
}

export const empty = (place: string): Source => ({ _tag: "Read", place, values: {} })

export const parse = (place: string, text: string): Source =>
  Result.match(Json.parseHandWritten(text), {
    onSuccess: (values): Source => ({ _tag: "Read", place, values }),
    onFailure: (cause): Source => {
      const pairs = Array.from(text.matchAll(/"([\w-]{1,40})"\s*:\s*"(\w{1,40})"/g), ([, key, value]) => [key, value])
      return { _tag: "Broken", place, cause, remains: Object.fromEntries(pairs) }
    },
  })

export const remainsOf = (source: Source): Source => ({
  _tag: "Read",
  place: source.place,
  values: source._tag === "Broken" ? source.remains : {},
})

/** Keys match in any letter case, and with or without `_` and `-`. */
export const fold = (key: string): string =>
  key.toLowerCase().replaceAll("-", "").replaceAll("_", "").replaceAll(" ", "")

const keysOf = (source: Source): ReadonlyArray<string> =>
  Object.keys(source._tag === "Read" ? source.values : source.remains)

/** Every key in the files, folded. */
export const written = ({ rows, user, repository }: Sources): ReadonlyArray<string> =>
  keysOf(rows).concat(keysOf(user), keysOf(repository)).map(fold)

export const lookUp = (source: Source, keys: ReadonlyArray<string>): unknown =>
  source._tag === "Read" ? Object.entries(source.values).findLast(([key]) => keys.includes(fold(key)))?.[1] : undefined

/** Claude Code stores a plugin's rows under `watchdeck` or `watchdeck@<marketplace>`. */
export const pluginConfigs = ({ pluginConfigs: all }: JsonObject): ReadonlyArray<readonly [string, JsonObject]> =>
  Object.entries(Predicate.isObject(all) ? all : {}).flatMap(([id, entry]) =>
    /^watchdeck(@|$)/.test(id) && Predicate.isObject(entry) && Predicate.isObject(entry.options)
      ? [[id, entry.options] as const]
      : [],
  )

export const rowsOf = (settings: Source): Source =>
  settings._tag === "Broken"
    ? settings
    : {
        ...settings,
        values: Object.fromEntries(pluginConfigs(settings.values).flatMap(([, rows]) => Object.entries(rows))),
      }
