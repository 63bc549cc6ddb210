/** `watchdeck install`. Each step compares the present state with the wanted one, so a second run changes nothing. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as InstallMessages from "../../domain/install/InstallMessages.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import * as InstallRecord from "../../domain/install/InstallRecord.ts"
import * as InstallScope from "../../domain/install/InstallScope.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"
import * as ClaudeCli from "./ClaudeCli.ts"
import * as InstallPlan from "./InstallPlan.ts"
import * as Launchers from "./Launchers.ts"
import * as PluginCopy from "./PluginCopy.ts"
import * as RecordFile from "./RecordFile.ts"

export class NoClaudeError extends Data.TaggedError("NoClaudeError") {
  override readonly message = InstallMessages.noClaude.en.join(" ")
}

interface Target {
  readonly claude: string
  readonly hasMods: boolean
  readonly paths: InstallPaths.InstallPaths
  readonly place: InstallScope.Place
  readonly settings: UserJsonFile.UserJsonFile
  readonly personal: UserJsonFile.UserJsonFile
}

/** Whether this program runs from Claude Code's own copy of the plugin. */
const origin: Effect.Effect<Launcher.Origin, never, Environment | Files> = Effect.gen(function* () {
  const { folders, pluginRoot } = yield* Environment
  const plugins = yield* (yield* Files)
    .realPath(`${folders.claude}/plugins`)
    .pipe(Log.orElse("Claude Code's plugin folder could not be read.", undefined))
  return plugins !== undefined && Path.isWithin(plugins, pluginRoot)
    ? { _tag: "Marketplace" }
    : { _tag: "Copy", source: pluginRoot }
})

const isEnabled = Effect.fnUntraced(function* ({ place, settings }: Target, plugin: string) {
  const isInstalled = (yield* ClaudeCli.installPath(plugin, place)) !== undefined
  return isInstalled && Json.at(settings.values, ["enabledPlugins", plugin]) === true
})

const planRegistration = Effect.fnUntraced(function* (target: Target, source: string) {
  const { claude, paths, place, settings, personal } = target
  const declared = HostSettings.marketplaceSource(personal.values)
  const isDeclared = declared === paths.marketplace && (yield* ClaudeCli.knowsMarketplace)
  const cached = yield* ClaudeCli.installPath(HostSettings.PLUGIN, place)
  // A host with mods loads a folder marketplace in place. An older one may keep the copy it made for that version number.
  const isStale = cached !== undefined && !target.hasMods && !(yield* PluginCopy.isAlike(source, cached))
  const plugins = [HostSettings.PLUGIN, HostSettings.CLASSIC]
  const enabled = yield* Effect.filter(plugins, (plugin) => isEnabled(target, plugin))
  const stale = isStale ? yield* ClaudeCli.installedOf(plugins.toReversed(), place) : []

  const marketplace: InstallRecord.Change = {
    action: declared === undefined ? "add" : "replace",
    path: personal.path,
    what: `marketplace ${HostSettings.MARKETPLACE}${declared === undefined || declared === paths.marketplace ? "" : `, which was ${declared}`}`,
  }
  const installs = plugins
    .filter((plugin) => isStale || !enabled.includes(plugin))
    .map((plugin): InstallRecord.Change => ({
      action: enabled.includes(plugin) ? "replace" : "add",
      path: settings.path,
      what: `plugin ${plugin}`,
    }))
  return InstallPlan.step(
    [...(isDeclared ? [] : [marketplace]), ...installs],
    ClaudeCli.runPluginCommands(claude, place, [
      ["marketplace", "add", paths.marketplace, "--scope", InstallScope.personalScope(place)],
      ...stale.map((plugin) => ["uninstall", plugin, "--scope", place.scope, "--keep-data"]),
      ...plugins.map((plugin) => ["install", plugin, "--scope", place.scope]),
    ]),
  )
})

/** An update through the marketplace does not add the plugin that a new version depends on. */
const planClassic = Effect.fnUntraced(function* (target: Target) {
  const { claude, place, settings } = target
  if (!(yield* isEnabled(target, HostSettings.PLUGIN)) || (yield* isEnabled(target, HostSettings.CLASSIC)))
    return InstallPlan.nothing
  return InstallPlan.step(
    [{ action: "add", path: settings.path, what: `plugin ${HostSettings.CLASSIC}` }],
    ClaudeCli.runPluginCommands(claude, place, [["install", HostSettings.CLASSIC, "--scope", place.scope]]),
  )
})

/** The mod draws the line without any setting. The command is for a host without mods, or in place of the user's own. */
const planStatusLine = Effect.fnUntraced(function* (
  { hasMods, paths, personal, settings }: Target,
  replacesOwn: boolean,
) {
  const { folders } = yield* Environment
  const inForce = [personal, settings, yield* UserJsonFile.open(InstallScope.user(folders).settings)]
    .map(({ values }) => HostSettings.statusCommand(values))
    .find((command) => command !== undefined)
  if (inForce === undefined ? hasMods && !replacesOwn : Launcher.showsOurStatusLine(inForce)) return InstallPlan.nothing
  const kept = "Your status line stays, and this Claude Code shows only one. For watchdeck's, add --statusline."
  if (inForce !== undefined && !replacesOwn) return hasMods ? InstallPlan.nothing : InstallPlan.warning(kept)

  const old = HostSettings.statusCommand(personal.values)
  const what = `status line${old === undefined ? "" : `, which was ${old}`}`
  return InstallPlan.step(
    [{ action: old === undefined ? "add" : "replace", path: personal.path, what }],
    Effect.gen(function* () {
      const record = yield* RecordFile.load(paths)
      yield* RecordFile.save(paths, InstallRecord.withStatusCommand(record, personal.path, old))
      const command = Launcher.statusCommand(paths)
      yield* UserJsonFile.update(personal.path, ({ text, values }) =>
        HostSettings.withStatusCommand(text, values, command),
      )
    }),
  )
})

const planRecord = Effect.fnUntraced(function* ({ paths, place, settings, personal }: Target) {
  const before = yield* RecordFile.load(paths)
  const files = [settings, personal].map(
    ({ path, text, values }) => [path, { existed: text !== "", keys: Object.keys(values) }] as const,
  )
  const after = InstallRecord.withPlace(before, place, Object.fromEntries(files))
  const action = before.places.length === 0 ? "add" : "replace"
  return InstallPlan.step(
    Equal.equals(before, after) ? [] : [{ action, path: paths.record, what: "notes for uninstall" }],
    RecordFile.save(paths, after),
  )
})

export const plan = Effect.fnUntraced(function* (scope: InstallScope.Scope, takesStatusLine: boolean) {
  const place = yield* ClaudeCli.placeToChange(scope)
  const settings = yield* UserJsonFile.open(place.settings)
  const personal = yield* UserJsonFile.open(place.personalSettings)
  const claude = yield* ClaudeCli.find
  if (claude === undefined) return yield* new NoClaudeError()

  const paths = InstallPaths.from((yield* Environment).folders)
  const target: Target = { claude, hasMods: yield* ClaudeCli.hasMods(claude), paths, place, settings, personal }
  const from = yield* origin
  const unloadable = [settings, personal].filter(({ text }) => !HostSettings.isPlainJson(text)).map(({ path }) => path)
  return InstallPlan.all([
    yield* planRecord(target),
    ...(from._tag === "Copy"
      ? [
          yield* PluginCopy.plan(from.source, paths),
          yield* planRegistration(target, from.source),
          target.hasMods ? yield* PluginCopy.planHostCopies(paths) : InstallPlan.nothing,
        ]
      : [yield* planClassic(target)]),
    yield* Launchers.plan(paths, from),
    yield* planStatusLine(target, takesStatusLine),
    ...[...new Set(unloadable)].map((path) => InstallPlan.warning(InstallMessages.ignoredSettings(path).en.join(" "))),
  ])
})
