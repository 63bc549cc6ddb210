/** What setting a value does to the text of each file that holds it. `undefined` removes the value. */
import type { JsonObject } from "../base/Json.ts"
import * as JsonEdit from "../base/JsonEdit.ts"
import * as Stored from "../base/Stored.ts"
import * as Setting from "./Setting.ts"
import * as SettingSources from "./SettingSources.ts"

interface File {
  readonly text: string
  readonly values: JsonObject
}

const spellings = (values: JsonObject, setting: Setting.Setting<unknown>): ReadonlyArray<string> =>
  Object.keys(values).filter((key) => Setting.answersTo(setting, SettingSources.fold(key)))

const atEach = (text: string, paths: ReadonlyArray<JsonEdit.KeyPath>, value: unknown): string =>
  paths.reduce(
    (edited, path) => (value === undefined ? JsonEdit.remove(edited, path) : JsonEdit.set(edited, path, value)),
    text,
  )

/** config.json. A key that is there keeps its spelling. */
export const inConfig = ({ text, values }: File, setting: Setting.Setting<unknown>, value: unknown): string => {
  const keys = spellings(values, setting)
  const start = text === "" && value !== undefined ? JsonEdit.set(text, ["version"], Stored.VERSION) : text
  return atEach(start, keys.length === 0 ? [[setting.key]] : keys.map((key) => [key]), value)
}

/** Claude Code's settings.json. Only a row that is filled in outranks config.json, so no row is added. */
export const inRows = ({ text, values }: File, setting: Setting.Setting<unknown>, value: unknown): string =>
  atEach(
    text,
    SettingSources.pluginConfigs(values).flatMap(([id, rows]) =>
      spellings(rows, setting)
        .filter((key) => rows[key] !== "" && rows[key] !== null)
        .map((key) => ["pluginConfigs", id, "options", key]),
    ),
    value,
  )
