/** The options that give one run of Claude Code watchdeck, with no file changed. */
import * as Effect from "effect/Effect"
import * as Launch from "../../domain/handoff/Launch.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Sources from "../../domain/settings/Sources.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"

const valueIn = (file: string, key: string) =>
  Effect.map(Config.readSource(file), (source) => Sources.lookUp(source, [Sources.fold(key)]))

/** The host prefers a plugin that `--plugin-dir` names to an installed one of the same name, and loads only that. */
export const flags = Effect.fnUntraced(function* (args: ReadonlyArray<string>) {
  const { cwd, folders, node, pluginRoot } = yield* Environment
  const named = yield* Effect.forEach(Launch.valuesOf(args, "--plugin-dir"), (folder) =>
    valueIn(`${Path.resolve(cwd, folder)}/.claude-plugin/plugin.json`, "name"),
  )
  const ownLines = yield* Effect.forEach(
    [`${folders.claude}/settings.json`, `${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`],
    (file) => valueIn(file, "statusLine"),
  )
  const hasOwnLine = ownLines.some((line) => line !== undefined) || Launch.valuesOf(args, "--settings").length > 0
  return [
    ...(named.includes("watchdeck") ? [] : [`--plugin-dir=${pluginRoot}`]),
    ...(named.includes("watchdeck-classic") ? [] : [`--plugin-dir=${pluginRoot}/classic`]),
    ...(hasOwnLine ? [] : [Launch.statusLine(node, pluginRoot)]),
  ]
})
