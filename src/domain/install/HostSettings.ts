/** watchdeck's entries in a settings file of Claude Code. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as JsonEdit from "../base/JsonEdit.ts"
import type { Source } from "../settings/SettingSources.ts"
import type { Change, FileBefore } from "./InstallRecord.ts"

export const MARKETPLACE = "watchdeck"
export const PLUGIN = `watchdeck@${MARKETPLACE}`
/** The second plugin. It holds the classic hooks, which the mod takes out as it loads. */
export const CLASSIC = `watchdeck-classic@${MARKETPLACE}`

export const ENABLED: JsonEdit.KeyPath = ["enabledPlugins", PLUGIN]
export const CLASSIC_ENABLED: JsonEdit.KeyPath = ["enabledPlugins", CLASSIC]
export const DECLARED: JsonEdit.KeyPath = ["extraKnownMarketplaces", MARKETPLACE]
export const ROWS: JsonEdit.KeyPath = ["pluginConfigs", PLUGIN]
export const STATUS_COMMAND: JsonEdit.KeyPath = ["statusLine", "command"]

const textAt = (values: unknown, path: JsonEdit.KeyPath): string | undefined => {
  const value = Json.at(values, path)
  return typeof value === "string" && value.trim() !== "" ? value : undefined
}

export const statusCommand = (values: Json.JsonObject): string | undefined => textAt(values, STATUS_COMMAND)

/** The folder, URL or repository that the marketplace called watchdeck is declared with. */
export const marketplaceSource = (values: Json.JsonObject): string | undefined =>
  ["path", "url", "repo"].map((key) => textAt(values, [...DECLARED, "source", key])).find(Predicate.isNotUndefined)

/** Claude Code ignores a settings file that has a comment or a trailing comma. */
export const isPlainJson = (text: string): boolean =>
  text.trim() === "" || Result.isSuccess(Json.parse(Json.withoutMark(text)))

/** The user's text with the entries that Claude Code's plugin commands wrote, and none of their other changes. */
export const withRegistration = (text: string, before: Json.JsonObject, after: Json.JsonObject): string =>
  [DECLARED, ENABLED, CLASSIC_ENABLED]
    .filter((path) => Json.at(after, path) !== undefined && !Json.isSame(Json.at(after, path), Json.at(before, path)))
    .reduce((edited, path) => JsonEdit.set(edited, path, Json.at(after, path)), text)

/** An existing status line keeps its other fields, such as `padding`. */
export const withStatusCommand = (text: string, values: Json.JsonObject, command: string): string =>
  statusCommand(values) === undefined
    ? JsonEdit.set(text, ["statusLine"], { type: "command", command })
    : JsonEdit.set(text, STATUS_COMMAND, command)

/** The managed setting that keeps watchdeck's hooks from running. A plugin that the policy enables counts as managed. */
export const policyAgainstHooks = (
  policies: ReadonlyArray<Source>,
): { readonly place: string; readonly key: string } | undefined => {
  const read = policies.filter((policy) => policy._tag === "Read")
  const isManaged = read.some(({ values }) => Json.at(values, ENABLED) === true)
  const keys = isManaged ? ["disableAllHooks"] : ["disableAllHooks", "allowManagedHooksOnly"]
  return read.flatMap(({ place, values }) =>
    keys.filter((key) => values[key] === true).map((key) => ({ place, key })),
  )[0]
}

/**
 * Where a policy allows only its own hooks and enables watchdeck, but neither driver. The mod counts as the policy's
 * own only if that also declares the marketplace as a folder.
 */
export const policyWithoutDriver = (policies: ReadonlyArray<Source>): string | undefined => {
  const read = policies.filter((policy) => policy._tag === "Read")
  const has = (path: JsonEdit.KeyPath, value: unknown) => read.some(({ values }) => Json.at(values, path) === value)
  return has(ENABLED, true) && !has(CLASSIC_ENABLED, true) && !has([...DECLARED, "source", "source"], "directory")
    ? read.find(({ values }) => values.allowManagedHooksOnly === true)?.place
    : undefined
}

// The edits that take watchdeck out of a settings file.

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

export const withoutPlugin = (
  { path, values }: { readonly path: string; readonly values: Json.JsonObject },
  before: FileBefore | undefined,
  registered: ReadonlyArray<string>,
): ReadonlyArray<Removal> => [
  ...[PLUGIN, CLASSIC]
    .filter((plugin) => registered.includes(plugin) || Json.at(values, ["enabledPlugins", plugin]) !== undefined)
    .map((plugin) => ofEntry(path, ["enabledPlugins", plugin], `plugin ${plugin}`, before)),
  ...(Json.at(values, ROWS) === undefined ? [] : [ofEntry(path, ROWS, "the plugin's /config rows", before)]),
]

export const withoutMarketplace = (path: string, before: FileBefore | undefined): Removal =>
  ofEntry(path, DECLARED, `marketplace ${MARKETPLACE}`, before)

export const withoutStatusLine = (path: string, before: FileBefore | undefined): Removal => {
  const old = before?.statusCommand
  return old === undefined
    ? { action: "remove", path, what: "status line", from: (text) => JsonEdit.remove(text, ["statusLine"]) }
    : {
        action: "restore",
        path,
        what: `status line ${old}`,
        from: (text) => JsonEdit.set(text, STATUS_COMMAND, old),
      }
}
