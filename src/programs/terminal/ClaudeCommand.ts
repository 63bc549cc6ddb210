/** How Claude Code is started in a new window. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import * as PluginFolders from "../../domain/sessions/PluginFolders.ts"
import * as TerminalApp from "../../domain/terminal/TerminalApp.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as SearchPath from "../base/SearchPath.ts"
import { fail, type TerminalError } from "./TerminalCommand.ts"

/** Over ssh, the PATH often lacks the folder into which Claude Code was installed. */
export const program: Effect.Effect<string, TerminalError, Environment | Files> = Effect.gen(function* () {
  const { folders, node, variables, platform } = yield* Environment
  // A tab runs the user's shell, which finds it by itself.
  if (Tmux.serverOf(variables) === undefined && TerminalApp.detect(variables, platform === "macos")) return "claude"
  const usual = [`${folders.home}/.local/bin`, `${folders.home}/.claude/local`, Path.parent(node)]
  return (
    (yield* SearchPath.find("claude", usual.filter(Path.isAbsolute))) ??
    (yield* fail("unsupported", "`claude` is not on the PATH"))
  )
})

const textOf = (path: string): Effect.Effect<string, never, Files> =>
  Files.use((files) => files.read(path)).pipe(
    Effect.map((text) => text ?? ""),
    Log.orElseQuietly("A plugin's file could not be read.", ""),
  )

const nameOf = (plugin: string): Effect.Effect<unknown, never, Files> =>
  Effect.map(textOf(`${plugin}/.claude-plugin/plugin.json`), (text) =>
    Json.at(Result.getOrUndefined(Json.parse(text)), ["name"]),
  )

/** The program, and the options that load those of `plugins` that still exist, and watchdeck unless it is installed. */
export const withPlugins = Effect.fnUntraced(function* (
  claudeFolder: string | undefined,
  plugins: ReadonlyArray<string>,
) {
  const { folders, pluginRoot } = yield* Environment
  const kept = yield* Effect.filter(plugins, (path) =>
    Files.use((files) => Effect.map(files.stat(path), (stat) => stat !== undefined)),
  )
  const installed = yield* textOf(`${claudeFolder ?? `${folders.home}/.claude`}/plugins/installed_plugins.json`)
  const loadsAnyway = installed.includes('"watchdeck@') || (yield* Effect.forEach(kept, nameOf)).includes("watchdeck")
  const own = loadsAnyway ? [] : [pluginRoot, `${pluginRoot}/classic`]
  return [yield* program, ...PluginFolders.asOptions([...kept, ...own])]
})
