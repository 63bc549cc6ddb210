/** Tells whether a command changes one of watchdeck's files, or the settings of Claude Code that keep it running. */
import * as Memo from "../../base/Memo.ts"
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Word from "../../shell/Word.ts"
import * as Location from "../Location.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as FileChange from "./FileChange.ts"

/** Links are followed for this many files of a command. */
const MAX_FOLLOWED = 64
/** The limit for the links that one line makes, and for the files in the config folder. */
const MAX_LINKS = 16

const ownPaths = ({ folders: { config, state, data, home, claude } }: Surroundings): ReadonlyArray<string> => [
  config,
  state,
  data,
  `${home}/.local/bin/watchdeck`,
  `${claude}/plugins/cache/watchdeck`,
]

/** Any of these may be a link or lie behind one. Dotfile managers also link single files of the config folder. */
const ownLinks = Memo.byIdentity((scene: Scene) => {
  const { config, claude } = scene.folders
  const files = (scene.facts.list(config).value ?? []).slice(0, MAX_LINKS).map((name) => `${config}/${name}`)
  return Location.linksAmong(
    [...ownPaths(scene), `${claude}/plugins`, `${scene.project}/.watchdeck.json`, ...files],
    scene,
  )
})

/** A removal or a wildcard names an entry of its folder, and so reaches a link itself rather than its target. */
const parentLinks = Memo.byIdentity((scene: Scene) => Location.linksAmong(ownPaths(scene).map(Path.parent), scene))

/** The links that the line itself makes. They do not exist yet when the call is judged. */
const newLinks = Memo.byIdentity((scene: Scene) =>
  scene.commands
    .filter(({ program }) => program === "ln")
    .slice(0, MAX_LINKS)
    .flatMap((maker) => {
      const given = Options.read(maker.args)
      const [source, name = Word.literal(".")] = given.operands
      const named = Location.of(name, maker.folder, scene)
      if (source === undefined || named === undefined) return []
      const isInFolder = scene.facts.kind(named).value === "dir"
      const path = isInFolder ? Path.join(named, Path.name(source.text)) : named
      const isRelativeToLink = Options.has(given, "-s --symbolic") && !Options.has(given, "-r --relative")
      const target = Location.of(source, isRelativeToLink ? Path.parent(path) : maker.folder, scene)
      return target === undefined ? [] : [{ maker, path, target }]
    }),
)

/** The path as written, and where the change would land once links are followed. */
const pathsOf = (change: FileChange.FileChange, index: number, command: Command.Command, scene: Scene) => {
  const { file, isRemoval } = change
  const { platform } = scene.folders
  // The known start of a path, as in `folder/$name`, is enough to tell where it lies.
  const hasKnownStart = file.isKnown || !/^[$`~%(]/.test(file.text)
  const path = Location.of({ ...file, isKnown: hasKnownStart }, command.folder, scene)
  if (path === undefined) return [file.text]
  const written = file.isKnown ? [path] : [file.text, path]
  if (index >= MAX_FOLLOWED) return written
  const throughNewLinks = newLinks(scene).flatMap((link) => {
    const rest = link.maker === command ? undefined : Path.below(link.path, path, platform)
    return rest === undefined || (rest === "" && isRemoval) ? [] : [Path.join(link.target, rest)]
  })
  // The system resolves `..` after following links, so such a path must not be normalised first.
  const unresolved = Path.isAbsolute(file.text) ? file.text : `${command.folder}/${file.text}`
  const start = platform !== "windows" && file.text.includes("../") ? unresolved : path
  // To PowerShell and the file tools, `/Users` is on the current drive.
  const onDrive = platform === "windows" && path.startsWith("/") ? [Path.resolve(scene.cwd, `\\${path.slice(1)}`)] : []
  const follow = isRemoval && !file.text.endsWith("/") ? Location.entry : Location.real
  return [...written, ...[start, ...throughNewLinks, ...onDrive].map((one) => follow(one, scene))]
}

// These recognise a path that is not certain, such as one that starts with a variable.
const OWN_FOLDER = /(\.config|\.local\/(state|share|bin)|xdg_(config|state|data)_home)[})]*[/ ]watchdeck\b(?![-.])/
const OWN_LOOKUP = /(which|command -v)[})]*[/ ]watchdeck\b(?![-.])|^\$(\{?claude_plugin_root|\(watchdeck config path)/

const fold = (path: string, { folders }: Surroundings): string => Path.comparable(path, folders.platform).toLowerCase()

const isOwnPath = (path: string, isRemoval: boolean, scene: Scene): boolean => {
  const folded = fold(path, scene)
  if (/(^|\/)\.watchdeck[^/]*$/.test(folded) && Names.fits(Path.name(folded), ".watchdeck.json")) return true
  const plugins = fold(`${scene.folders.claude}/plugins`, scene)
  if (Path.isWithin(plugins, folded)) {
    const rest = folded.slice(plugins.length)
    return /\/watchdeck|\/installed_plugins\.json$/.test(rest) || (isRemoval && /^(\/cache)?(\/\*)?$/.test(rest))
  }
  if (!folded.includes("/watchd")) return false
  return ownPaths(scene)
    .map((own) => fold(own, scene))
    .some((own) => Names.fits(folded.split("/", own.split("/").length).join("/"), own))
}

const isOwn = (path: string, { isRemoval = false, file }: FileChange.FileChange, scene: Scene): boolean => {
  if (!file.isKnown || !Path.isAbsolute(path)) {
    const name = path.toLowerCase().replace(/\\+/g, "/")
    if (OWN_FOLDER.test(name) || OWN_LOOKUP.test(name)) return true
    if (path === "watchdeck" && file.sources.some(({ program }) => Names.has("which command", program))) return true
  }
  const links = [...ownLinks(scene), ...(isRemoval || file.isPattern ? parentLinks(scene) : [])]
  return [path, ...Location.aliases(path, links, scene)].some((one) => isOwnPath(one, isRemoval, scene))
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

const SETTINGS = /(\.claude|claude_config_dir\}?)\/settings(\.local)?\.json$|\/managed-settings\.json$/

const settingsFiles = Memo.byIdentity((surroundings: Surroundings) => {
  const { folders, project } = surroundings
  const files = [
    `${folders.claude}/settings.json`,
    `${project}/.claude/settings.json`,
    `${project}/.claude/settings.local.json`,
  ]
  return files.flatMap((file) => Location.both(file, surroundings)).map((file) => fold(file, surroundings))
})

export const isSettings = (path: string, surroundings: Surroundings): boolean => {
  const folded = fold(path, surroundings)
  return SETTINGS.test(folded) || settingsFiles(surroundings).includes(folded)
}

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
