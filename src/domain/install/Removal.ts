/** The edits that take watchdeck out of a settings file. */
import * as JsonEdit from "../settings/JsonEdit.ts"
import * as Result from "effect/Result"
import * as Json from "../store/Json.ts"
import type { Change } from "./Change.ts"
import * as HostSettings from "./HostSettings.ts"
import type { FileBefore } from "./Ledger.ts"

export interface Removal extends Change {
  readonly from: (text: string) => string
}

/** Also removes the object around the entry, if that is left empty and was not the user's. */
const ofEntry = (path: string, keys: JsonEdit.KeyPath, what: string, before: FileBefore | undefined): Removal => ({
  action: "remove",
  path,
  what,
  from: (text) => {
    const edited = JsonEdit.remove(text, keys)
    const [outer = ""] = keys
    const rest = Json.at(Result.getOrUndefined(Json.parseHandWritten(edited)), [outer])
    return Json.isSame(rest, {}) && !before?.keys.includes(outer) ? JsonEdit.remove(edited, [outer]) : edited
  },
})

export const ofPlugin = (
  { path, values }: { readonly path: string; readonly values: Json.JsonObject },
  before: FileBefore | undefined,
  registered: ReadonlyArray<string>,
): ReadonlyArray<Removal> => [
  ...[HostSettings.PLUGIN, HostSettings.CLASSIC]
    .filter((plugin) => registered.includes(plugin) || Json.at(values, ["enabledPlugins", plugin]) !== undefined)
    .map((plugin) => ofEntry(path, ["enabledPlugins", plugin], `plugin ${plugin}`, before)),
  ...(Json.at(values, HostSettings.ROWS) === undefined
    ? []
    : [ofEntry(path, HostSettings.ROWS, "the plugin's /config rows", before)]),
]

export const ofMarketplace = (path: string, before: FileBefore | undefined): Removal =>
  ofEntry(path, HostSettings.DECLARED, `marketplace ${HostSettings.MARKETPLACE}`, before)

export const ofStatusLine = (path: string, before: FileBefore | undefined): Removal => {
  const old = before?.statusCommand
  return old === undefined
    ? { action: "remove", path, what: "status line", from: (text) => JsonEdit.remove(text, ["statusLine"]) }
    : {
        action: "restore",
        path,
        what: `status line ${old}`,
        from: (text) => JsonEdit.set(text, HostSettings.STATUS_COMMAND, old),
      }
}
