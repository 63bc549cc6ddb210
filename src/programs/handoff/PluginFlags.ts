/** The options that load watchdeck into one run of Claude Code without changing any file. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as ClaudeArguments from "../../domain/handoff/ClaudeArguments.ts"
import * as SettingSources from "../../domain/settings/SettingSources.ts"
import { Environment } from "../../services/Environment.ts"
import * as Settings from "../../services/Settings.ts"

const valueIn = (file: string, key: string) =>
  Effect.map(Settings.readSource(file), (source) => SettingSources.lookUp(source, [SettingSources.fold(key)]))

/** A plugin that `--plugin-dir` names replaces an installed one of the same name, so watchdeck never loads twice. */
export const of = Effect.fnUntraced(function* (args: ReadonlyArray<string>) {
  const { cwd, folders, node, nodeVersion, pluginRoot } = yield* Environment
  const named = yield* Effect.forEach(ClaudeArguments.valuesOf(args, "--plugin-dir"), (folder) =>
    valueIn(`${Path.resolve(cwd, folder)}/.claude-plugin/plugin.json`, "name"),
  )
  const ownLines = yield* Effect.forEach(
    [`${folders.claude}/settings.json`, `${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`],
    (file) => valueIn(file, "statusLine"),
  )
  const hasOwnLine =
    ownLines.some((line) => line !== undefined) || ClaudeArguments.valuesOf(args, "--settings").length > 0
  return [
    ...(named.includes("watchdeck") ? [] : [`--plugin-dir=${pluginRoot}`]),
    ...(named.includes("watchdeck-classic") ? [] : [`--plugin-dir=${pluginRoot}/classic`]),
    ...(hasOwnLine ? [] : [ClaudeArguments.statusLine(node, nodeVersion, pluginRoot)]),
  ]
})
