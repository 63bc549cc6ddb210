/** The edits that take watchdeck out of a settings file of Claude Code. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as JsonEdit from "../base/JsonEdit.ts"
import { CLASSIC, DECLARED, MARKETPLACE, PLUGIN, ROWS, STATUS_COMMAND } from "./HostSettings.ts"
import type { Change, FileBefore } from "./InstallRecord.ts"

export interface Removal extends Change {
  readonly edit: (text: string) => string
}

/** Also removes the object around the entry, if that is left empty and was not the user's. */
const ofEntry = (path: string, keys: JsonEdit.KeyPath, what: string, before: FileBefore | undefined): Removal => ({
  action: "remove",
  path,
  what,
  edit: (text) => {
    const edited = JsonEdit.remove(text, keys)
    const [outer = ""] = keys
    const rest = Json.at(Result.getOrUndefined(Json.parseHandWritten(edited)), [outer])
    return Json.isSame(rest, {}) && !before?.keys.includes(outer) ? JsonEdit.remove(edited, [outer]) : edited
  },
})

export const ofPlugins = (
  { path, values }: { readonly path: string; readonly values: Json.JsonObject },
  before: FileBefore | undefined,
  registered: ReadonlyArray<string>,
): ReadonlyArray<Removal> => [
  ...[PLUGIN, CLASSIC]
    .filter((plugin) => registered.includes(plugin) || Json.at(values, ["enabledPlugins", plugin]) !== undefined)
    .map((plugin) => ofEntry(path, ["enabledPlugins", plugin], `plugin ${plugin}`, before)),
  ...(Json.at(values, ROWS) === undefined ? [] : [ofEntry(path, ROWS, "the plugin's /config rows", before)]),
]

export const ofMarketplace = (path: string, before: FileBefore | undefined): Removal =>
  ofEntry(path, DECLARED, `marketplace ${MARKETPLACE}`, before)

export const ofStatusLine = (path: string, before: FileBefore | undefined): Removal => {
  const old = before?.statusCommand
  if (old === undefined)
    return { action: "remove", path, what: "status line", edit: (text) => JsonEdit.remove(text, ["statusLine"]) }
  return {
    action: "restore",
    path,
    what: `status line ${old}`,
    edit: (text) => JsonEdit.set(text, STATUS_COMMAND, old),
  }
}
