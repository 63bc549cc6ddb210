/** `watchdeck install`. Every part compares what is with what should be, so a second run finds nothing to do. */
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Path from "../../domain/host/Path.ts"
import type { Change } from "../../domain/install/Change.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import * as Layout from "../../domain/install/Layout.ts"
import * as Ledger from "../../domain/install/Ledger.ts"
import * as Place from "../../domain/install/Place.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import * as Json from "../../domain/store/Json.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Dotfile from "../config/Dotfile.ts"
import * as Copy from "./Copy.ts"
import * as Host from "./Host.ts"
import * as Launchers from "./Launchers.ts"
import * as LedgerFile from "./LedgerFile.ts"
import * as Plan from "./Plan.ts"
import * as Log from "../../services/Log.ts"

export interface Options {
  readonly scope: Place.Scope
  readonly takesStatusLine: boolean
}

interface Site {
  readonly claude: string
  readonly hasMods: boolean
  readonly layout: Layout.Layout
  readonly place: Place.Place
  readonly settings: Dotfile.Dotfile
  readonly personal: Dotfile.Dotfile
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
  const isInstalled = (yield* Host.installPath(plugin, place)) !== undefined
  return isInstalled && Json.at(settings.values, ["enabledPlugins", plugin]) === true
})

const planRegistration = Effect.fnUntraced(function* (site: Site, source: string) {
  const { claude, layout, place, settings, personal } = site
  const declared = HostSettings.marketplaceSource(personal.values)
  const isDeclared = declared === layout.marketplace && (yield* Host.knowsMarketplace)
  const cached = yield* Host.installPath(HostSettings.PLUGIN, place)
  // A host with mods loads a folder marketplace in place. An older one may keep the copy it made for that version number.
  const isStale = cached !== undefined && !site.hasMods && !(yield* Copy.isAlike(source, cached))
  const plugins = [HostSettings.PLUGIN, HostSettings.CLASSIC]
  const enabled = yield* Effect.filter(plugins, (plugin) => isEnabled(site, plugin))
  const stale = isStale ? yield* Host.installedOf(plugins.toReversed(), place) : []

  const marketplace: Change = {
    action: declared === undefined ? "add" : "replace",
    path: personal.path,
    what: `marketplace ${HostSettings.MARKETPLACE}${declared === undefined || declared === layout.marketplace ? "" : `, which was ${declared}`}`,
  }
  const installs = plugins
    .filter((plugin) => isStale || !enabled.includes(plugin))
    .map((plugin): Change => ({
      action: enabled.includes(plugin) ? "replace" : "add",
      path: settings.path,
      what: `plugin ${plugin}`,
    }))
  return Plan.step(
    [...(isDeclared ? [] : [marketplace]), ...installs],
    Host.runPluginCommands(claude, place, [
      ["marketplace", "add", layout.marketplace, "--scope", Place.personalScope(place)],
      ...stale.map((plugin) => ["uninstall", plugin, "--scope", place.scope, "--keep-data"]),
      ...plugins.map((plugin) => ["install", plugin, "--scope", place.scope]),
    ]),
  )
})

/** An update through the marketplace does not add the plugin that a new version depends on. */
const planClassic = Effect.fnUntraced(function* (site: Site) {
  const { claude, place, settings } = site
  if (!(yield* isEnabled(site, HostSettings.PLUGIN)) || (yield* isEnabled(site, HostSettings.CLASSIC)))
    return Plan.nothing
  return Plan.step(
    [{ action: "add", path: settings.path, what: `plugin ${HostSettings.CLASSIC}` }],
    Host.runPluginCommands(claude, place, [["install", HostSettings.CLASSIC, "--scope", place.scope]]),
  )
})

/** The mod draws the line without any setting. The command is for a host without mods, or in place of the user's own. */
const planStatusLine = Effect.fnUntraced(function* ({ hasMods, layout, personal, settings }: Site, isTaking: boolean) {
  const { folders } = yield* Environment
  const inForce = [personal, settings, yield* Dotfile.open(Place.user(folders).settings)]
    .map(({ values }) => HostSettings.statusCommand(values))
    .find((command) => command !== undefined)
  if (inForce === undefined ? hasMods && !isTaking : Launcher.showsOurStatusLine(inForce)) return Plan.nothing
  if (inForce !== undefined && !isTaking)
    return hasMods
      ? Plan.nothing
      : Plan.warning("Your status line stays, and this Claude Code shows only one. For watchdeck's, add --statusline.")

  const old = HostSettings.statusCommand(personal.values)
  const what = `status line${old === undefined ? "" : `, which was ${old}`}`
  return Plan.step(
    [{ action: old === undefined ? "add" : "replace", path: personal.path, what }],
    Effect.gen(function* () {
      yield* LedgerFile.save(layout, Ledger.withStatusCommand(yield* LedgerFile.load(layout), personal.path, old))
      const file = yield* Dotfile.open(personal.path)
      yield* Dotfile.save(file, HostSettings.withStatusCommand(file.text, file.values, Launcher.statusCommand(layout)))
    }),
  )
})

const planLedger = Effect.fnUntraced(function* ({ layout, place, settings, personal }: Site) {
  const before = yield* LedgerFile.load(layout)
  const files = [settings, personal].map(
    ({ path, text, values }) => [path, { existed: text !== "", keys: Object.keys(values) }] as const,
  )
  const after = Ledger.withPlace(before, place, Object.fromEntries(files))
  const action = before.places.length === 0 ? "add" : "replace"
  return Plan.step(
    Equal.equals(before, after) ? [] : [{ action, path: layout.ledger, what: "notes for uninstall" }],
    LedgerFile.save(layout, after),
  )
})

export const plan = Effect.fnUntraced(function* ({ scope, takesStatusLine }: Options) {
  const place = yield* Host.place(scope)
  const [settings, personal] = yield* Effect.all([Dotfile.open(place.settings), Dotfile.open(place.personalSettings)])
  const claude = yield* Host.find
  if (claude === undefined) return yield* new Plan.InstallError({ message: Say.noClaude.en.join(" ") })

  const layout = Layout.from((yield* Environment).folders)
  const site: Site = { claude, hasMods: yield* Host.hasMods(claude), layout, place, settings, personal }
  const from = yield* origin
  const unloadable = [settings, personal].filter(({ text }) => !HostSettings.isPlainJson(text)).map(({ path }) => path)
  return Plan.all([
    yield* planLedger(site),
    ...(from._tag === "Copy"
      ? [yield* Copy.plan(from.source, layout), yield* planRegistration(site, from.source)]
      : [yield* planClassic(site)]),
    yield* Launchers.plan(layout, from),
    yield* planStatusLine(site, takesStatusLine),
    ...[...new Set(unloadable)].map((path) => Plan.warning(Say.ignoredSettings(path).en.join(" "))),
  ])
})
