/** watchdeck's entries in a settings file of Claude Code. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as JsonEdit from "../base/JsonEdit.ts"
import type { Source } from "../settings/SettingSources.ts"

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
export const policyAgainstHooks = (policies: ReadonlyArray<Source>): { place: string; key: string } | undefined => {
  const read = policies.filter((policy) => policy._tag === "Read")
  const isManaged = read.some(({ values }) => Json.at(values, ENABLED) === true)
  const keys = isManaged ? ["disableAllHooks"] : ["disableAllHooks", "allowManagedHooksOnly"]
  return read.flatMap(({ place, values }) => keys.flatMap((key) => (values[key] === true ? { place, key } : [])))[0]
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
