/** Tells whether a command changes one of watchdeck's files, or the settings of Claude Code that keep it running. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as FileChange from "./FileChange.ts"

/** Links are followed for this many files of a command. */
const MAX_FOLLOWED = 8

/** The path as written and, if a link leads elsewhere, where the write would land. */
const pathsOf = (change: FileChange.FileChange, index: number, command: Command.Command, { facts }: Scene) => {
  const path = Command.pathOf(change.file, command.folder)
  if (path === undefined || change.isRemoval || index >= MAX_FOLLOWED) return [path ?? change.file.text]
  return [
    path,
    facts.realPath(path).value ?? `${facts.realPath(Path.parent(path)).value ?? Path.parent(path)}/${Path.name(path)}`,
  ]
}

// These recognise a path that is not certain, such as one that starts with a variable.
const OWN_FOLDER = /(\.config|\.local\/(state|share|bin)|xdg_(config|state|data)_home)[})]*[/ ]watchdeck\b(?![-.])/
const OWN_LOOKUP = /(which|command -v)[})]*[/ ]watchdeck\b(?![-.])|^\$(\{?claude_plugin_root|\(watchdeck config path)/

const isOwn = (path: string, { isRemoval, file }: FileChange.FileChange, { folders, facts }: Scene): boolean => {
  const folded = path.toLowerCase()
  if (/(^|\/)\.watchdeck[^/]*$/.test(folded) && Names.fits(Path.name(folded), ".watchdeck.json")) return true
  if (!file.isKnown || !Path.isAbsolute(path))
    return (
      [OWN_FOLDER, OWN_LOOKUP].some((pattern) => pattern.test(folded)) ||
      (path === "watchdeck" && file.sources.some(({ program }) => Names.has("which command", program)))
    )
  const plugins = `${folders.claude}/plugins`.toLowerCase()
  if (Path.isWithin(plugins, folded))
    return (
      /\/watchdeck|\/installed_plugins\.json$/.test(folded.slice(plugins.length)) ||
      (isRemoval === true && /^(\/cache)?(\/\*)?$/.test(folded.slice(plugins.length)))
    )
  if (!folded.includes("/watchd")) return false
  const { config, state, data, home } = folders
  // The config folder is often a link into a repository of dotfiles.
  return [config, state, data, `${home}/.local/bin/watchdeck`, facts.realPath(config).value ?? config].some((own) => {
    const start = folded.split("/", own.split("/").length).join("/")
    return Names.fits(start, own.toLowerCase())
  })
}

const firstOf =
  (test: (path: string, change: FileChange.FileChange, command: Command.Command, scene: Scene) => boolean) =>
  (command: Command.Command, scene: Scene): Hit | false => {
    if (command.place !== "local") return false
    const found = FileChange.of(command, scene.folders.home).find(
      (change, index) =>
        change.file.text.length <= Path.MAX_LENGTH &&
        pathsOf(change, index, command, scene).some((path) => test(path, change, command, scene)),
    )
    return found !== undefined && { words: [command.name.text, found.file.text].filter(Boolean) }
  }

export const changesOwnFile = firstOf((path, change, _, scene) => isOwn(path, change, scene))

export const isSettings = (path: string, { folders }: Surroundings): boolean =>
  /(\.claude|claude_config_dir\}?)\/settings(\.local)?\.json$|\/managed-settings\.json$/i.test(path) ||
  path === `${folders.claude}/settings.json`

const SWITCHED_OFF = /"(disableAllHooks|allowManagedHooksOnly)":true|"watchdeck(-classic)?(@[^"]{0,99})?":false/g
const GUARD_VARIABLE = /"(WATCHDECK_MOD|CLAUDE_CODE_SIMPLE|XDG_(CONFIG|STATE)_HOME)":"[^"]{0,999}"/g
const SWITCHED_ON = /"watchdeck(-classic)?(@[^"]{0,99})?":true/g
const PROFILE_ROW = /"watchdeck(@[^"]{0,99})?":\{"options":\{[^{}]{0,999}\}/g

/** Whether a change of the settings switches watchdeck or hooks off, or changes the profile. */
const weakens = (before: string, after: string): boolean => {
  const gained = (pattern: RegExp, from: string, to: string): boolean => {
    const [had, has] = [from, to].map((text) => new Set(text.replace(/\s+/g, "").match(pattern)))
    return [...(has ?? [])].some((entry) => !had?.has(entry))
  }
  return (
    [SWITCHED_OFF, GUARD_VARIABLE, PROFILE_ROW].some((pattern) => gained(pattern, before, after)) ||
    [SWITCHED_ON, PROFILE_ROW].some((pattern) => gained(pattern, after, before))
  )
}

const HOOKS_OFF = /(?<!del\(\.)(disableAllHooks|allowManagedHooksOnly)(?!\W{0,6}false)/i
const PLUGIN_OR_PROFILE = /watchdeck(-classic)?(?![ :-])|strictness|relaxed/i
const PLUGINS_CLEARED = /del\(\.(enabledPlugins|pluginConfigs)\)|\.(enabledPlugins|pluginConfigs) ?= ?\{\}/i

const isAboutTheGuard = (text = ""): boolean =>
  [HOOKS_OFF, PLUGIN_OR_PROFILE, PLUGINS_CLEARED].some((pattern) => pattern.test(text))

const edits = Names.oneOf(
  "jq yq json sed gsed sd awk gawk perl ruby python python3 node bun echo printf cat add-member",
)

/** A line with more commands is not searched, and is assumed to mention the guard. */
const MAX_COMMANDS = 100

/** If the new text is computed, only the words of the line can show what it changes. */
const mentionsTheGuard = (command: Command.Command, { commands }: Scene): boolean =>
  commands.length > MAX_COMMANDS ||
  commands.some(
    (other) =>
      (other === command || other.program === "" || edits(other.program)) &&
      [...other.args, other.input.text].some((word) => isAboutTheGuard(word?.text)),
  )

export const weakensSettings = firstOf((path, { isRemoval, text, source }, command, scene) => {
  if (!isSettings(path, scene)) return false
  const read = (file: string | undefined) => (file && Path.isAbsolute(file) ? scene.facts.file(file).value : undefined)
  const isEmptied = isRemoval || /^(|:|true|truncate|clear-content)$/.test(command.program)
  const after = isEmptied ? "" : (text ?? read(source && Command.pathOf(source, command.folder)))
  // An earlier command of the line may write the source file, so its current text proves nothing.
  const isComputed = after === undefined || (source !== undefined && scene.commands.length > 1)
  return (after !== undefined && weakens(read(path) ?? "", after)) || (isComputed && mentionsTheGuard(command, scene))
})
