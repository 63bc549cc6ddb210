/** `watchdeck install`. Every part compares what is with what should be, so a second run finds nothing to do. */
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

export interface Options {
  readonly scope: InstallScope.Scope
  readonly takesStatusLine: boolean
}

interface Site {
  readonly claude: string
  readonly hasMods: boolean
  readonly layout: InstallPaths.InstallPaths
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

const isEnabled = Effect.fnUntraced(function* ({ place, settings }: Site, plugin: string) {
  const isInstalled = (yield* ClaudeCli.installPath(plugin, place)) !== undefined
  return isInstalled && Json.at(settings.values, ["enabledPlugins", plugin]) === true
})

const planRegistration = Effect.fnUntraced(function* (site: Site, source: string) {
  const { claude, layout, place, settings, personal } = site
  const declared = HostSettings.marketplaceSource(personal.values)
  const isDeclared = declared === layout.marketplace && (yield* ClaudeCli.knowsMarketplace)
  const cached = yield* ClaudeCli.installPath(HostSettings.PLUGIN, place)
  // A host with mods loads a folder marketplace in place. An older one may keep the copy it made for that version number.
  const isStale = cached !== undefined && !site.hasMods && !(yield* PluginCopy.isAlike(source, cached))
  const plugins = [HostSettings.PLUGIN, HostSettings.CLASSIC]
  const enabled = yield* Effect.filter(plugins, (plugin) => isEnabled(site, plugin))
  const stale = isStale ? yield* ClaudeCli.installedOf(plugins.toReversed(), place) : []

  const marketplace: InstallRecord.Change = {
    action: declared === undefined ? "add" : "replace",
    path: personal.path,
    what: `marketplace ${HostSettings.MARKETPLACE}${declared === undefined || declared === layout.marketplace ? "" : `, which was ${declared}`}`,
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
      ["marketplace", "add", layout.marketplace, "--scope", InstallScope.personalScope(place)],
      ...stale.map((plugin) => ["uninstall", plugin, "--scope", place.scope, "--keep-data"]),
      ...plugins.map((plugin) => ["install", plugin, "--scope", place.scope]),
    ]),
  )
})

/** An update through the marketplace does not add the plugin that a new version depends on. */
const planClassic = Effect.fnUntraced(function* (site: Site) {
  const { claude, place, settings } = site
  if (!(yield* isEnabled(site, HostSettings.PLUGIN)) || (yield* isEnabled(site, HostSettings.CLASSIC)))
    return InstallPlan.nothing
  return InstallPlan.step(
    [{ action: "add", path: settings.path, what: `plugin ${HostSettings.CLASSIC}` }],
    ClaudeCli.runPluginCommands(claude, place, [["install", HostSettings.CLASSIC, "--scope", place.scope]]),
  )
})

/** The mod draws the line without any setting. The command is for a host without mods, or in place of the user's own. */
const planStatusLine = Effect.fnUntraced(function* ({ hasMods, layout, personal, settings }: Site, isTaking: boolean) {
  const { folders } = yield* Environment
  const inForce = [personal, settings, yield* UserJsonFile.open(InstallScope.user(folders).settings)]
    .map(({ values }) => HostSettings.statusCommand(values))
    .find((command) => command !== undefined)
  if (inForce === undefined ? hasMods && !isTaking : Launcher.showsOurStatusLine(inForce)) return InstallPlan.nothing
  if (inForce !== undefined && !isTaking)
    return hasMods
      ? InstallPlan.nothing
      : InstallPlan.warning(
          "Your status line stays, and this Claude Code shows only one. For watchdeck's, add --statusline.",
        )

  const old = HostSettings.statusCommand(personal.values)
  const what = `status line${old === undefined ? "" : `, which was ${old}`}`
  return InstallPlan.step(
    [{ action: old === undefined ? "add" : "replace", path: personal.path, what }],
    Effect.gen(function* () {
      yield* InstallPlan.saveRecord(
        layout,
        InstallRecord.withStatusCommand(yield* InstallPlan.loadRecord(layout), personal.path, old),
      )
      const file = yield* UserJsonFile.open(personal.path)
      yield* UserJsonFile.save(
        file,
        HostSettings.withStatusCommand(file.text, file.values, Launcher.statusCommand(layout)),
      )
    }),
  )
})

const planLedger = Effect.fnUntraced(function* ({ layout, place, settings, personal }: Site) {
  const before = yield* InstallPlan.loadRecord(layout)
  const files = [settings, personal].map(
    ({ path, text, values }) => [path, { existed: text !== "", keys: Object.keys(values) }] as const,
  )
  const after = InstallRecord.withPlace(before, place, Object.fromEntries(files))
  const action = before.places.length === 0 ? "add" : "replace"
  return InstallPlan.step(
    Equal.equals(before, after) ? [] : [{ action, path: layout.ledger, what: "notes for uninstall" }],
    InstallPlan.saveRecord(layout, after),
  )
})

export const plan = Effect.fnUntraced(function* ({ scope, takesStatusLine }: Options) {
  const place = yield* ClaudeCli.place(scope)
  const [settings, personal] = yield* Effect.all([
    UserJsonFile.open(place.settings),
    UserJsonFile.open(place.personalSettings),
  ])
  const claude = yield* ClaudeCli.find
  if (claude === undefined)
    return yield* new InstallPlan.InstallError({ message: InstallMessages.noClaude.en.join(" ") })

  const layout = InstallPaths.from((yield* Environment).folders)
  const site: Site = { claude, hasMods: yield* ClaudeCli.hasMods(claude), layout, place, settings, personal }
  const from = yield* origin
  const unloadable = [settings, personal].filter(({ text }) => !HostSettings.isPlainJson(text)).map(({ path }) => path)
  return InstallPlan.all([
    yield* planLedger(site),
    ...(from._tag === "Copy"
      ? [yield* PluginCopy.plan(from.source, layout), yield* planRegistration(site, from.source)]
      : [yield* planClassic(site)]),
    yield* Launchers.plan(layout, from),
    yield* planStatusLine(site, takesStatusLine),
    ...[...new Set(unloadable)].map((path) => InstallPlan.warning(InstallMessages.ignoredSettings(path).en.join(" "))),
  ])
})
