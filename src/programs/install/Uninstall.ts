/** `watchdeck uninstall`. Settings, briefs, receipts and memory stay, and so does all that the user has changed since. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/host/Path.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import * as Layout from "../../domain/install/Layout.ts"
import * as Ledger from "../../domain/install/Ledger.ts"
import * as Place from "../../domain/install/Place.ts"
import * as Removal from "../../domain/install/Removal.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, removeIfEmpty, removeTree, replace } from "../../services/Files.ts"
import * as Dotfile from "../config/Dotfile.ts"
import * as Host from "./Host.ts"
import * as Launchers from "./Launchers.ts"
import * as LedgerFile from "./LedgerFile.ts"
import * as Plan from "./Plan.ts"
import * as Leftover from "./Leftover.ts"

const exists = (path: string) => Files.use((files) => Effect.map(files.stat(path), (stat) => stat !== undefined))

/** In a project, the folder goes with the last file in it. */
const removeSettings = Effect.fnUntraced(function* (path: string, { scope }: Place.Place) {
  const files = yield* Files
  yield* files.remove(path)
  const folder = Path.parent(path)
  if (scope !== "user") yield* removeIfEmpty(folder)
})

const planPlace = Effect.fnUntraced(function* (layout: Layout.Layout, place: Place.Place, ledger: Ledger.Ledger) {
  const [settings, personal] = yield* Effect.all([Dotfile.open(place.settings), Dotfile.open(place.personalSettings)])
  const others = Ledger.without(ledger, [place]).places
  const isShared = others.some(({ personalSettings }) => personalSettings === personal.path)
  const isDeclared = !isShared && HostSettings.marketplaceSource(personal.values) === layout.marketplace
  const hasOurLine = !isShared && HostSettings.statusCommand(personal.values) === Launcher.statusCommand(layout)
  const registered = (yield* exists(place.folder))
    ? yield* Host.installedOf([HostSettings.CLASSIC, HostSettings.PLUGIN], place)
    : []
  const removals = [
    ...Removal.ofPlugin(settings, ledger.files[settings.path], registered),
    ...(isDeclared ? [Removal.ofMarketplace(personal.path, ledger.files[personal.path])] : []),
    ...(hasOurLine ? [Removal.ofStatusLine(personal.path, ledger.files[personal.path])] : []),
  ]

  const claude = yield* Host.find
  const isKnown = isDeclared && (yield* Host.knowsMarketplace)
  const commands = [
    ...registered.map((plugin) => ["uninstall", plugin, "--scope", place.scope]),
    ...(isKnown ? [["marketplace", "remove", HostSettings.MARKETPLACE, "--scope", Place.personalScope(place)]] : []),
  ]
  const edit = Effect.fnUntraced(function* ({ path, from }: Removal.Removal) {
    const file = yield* Dotfile.open(path)
    const text = from(file.text)
    const isOursAndEmpty = ledger.files[path]?.existed === false && text.trim() === "{}"
    yield* isOursAndEmpty ? removeSettings(path, place) : Dotfile.save(file, text)
  })
  return Plan.step(
    removals.map(({ action, path, what }) => ({ action, path, what })),
    Effect.andThen(
      // Without Claude Code there is nothing left to tell, and its settings are still put right.
      claude === undefined ? Effect.void : Host.runPluginCommands(claude, place, commands),
      Effect.forEach(removals, edit, { discard: true }),
    ),
  )
})

/** The hooks of running sessions start from the copy, and without it they would refuse every tool call. */
const planFiles = Effect.fnUntraced(function* (layout: Layout.Layout, isInUse: boolean) {
  const forSessions = [
    { path: layout.node, what: "path of Node" },
    { path: layout.marketplace, what: "copy of the plugin" },
    { path: layout.uninstalled, what: "note of the uninstall" },
  ]
  const ours = [
    ...((yield* Launchers.owner(layout.launcher)) === "us" ? [{ path: layout.launcher, what: "launcher" }] : []),
    { path: layout.ownLauncher, what: "launcher for the status line" },
    ...(isInUse ? [] : forSessions),
    { path: layout.ledger, what: "notes for uninstall" },
  ]
  const present = yield* Effect.filter(ours, ({ path }) => exists(path))
  const needsNote = isInUse && (yield* exists(layout.node)) && !(yield* exists(layout.uninstalled))
  const { data } = (yield* Environment).folders
  return Plan.all([
    Plan.step(
      needsNote
        ? [{ action: "add", path: layout.uninstalled, what: "note for the last session to remove the rest" }]
        : [],
      replace(layout.uninstalled, ""),
    ),
    Plan.step(
      present.map((file) => ({ action: "remove", ...file })),
      Effect.andThen(
        Effect.forEach(present, ({ path }) => removeTree(path)),
        removeIfEmpty(data),
      ),
    ),
  ])
})

const nameSessions = (running: ReadonlyArray<string>): Plan.Plan =>
  running.length === 0
    ? Plan.nothing
    : Plan.warning(`These sessions go on working, and may keep watchdeck until they end: ${running.join(", ")}.`)

/** With no scope, every installation for this Claude Code folder. The files go with the last one. */
export const plan = Effect.fnUntraced(function* (scope: Place.Scope | undefined) {
  const { folders } = yield* Environment
  const layout = Layout.from(folders)
  const plans: Array<Plan.Plan> = []
  let ledger = yield* LedgerFile.load(layout)
  const known = ledger.places.length
  const places =
    scope === undefined
      ? [...ledger.places.filter((one) => one.claude === folders.claude && one.scope !== "user"), Place.user(folders)]
      : [yield* Host.place(scope)]
  for (const place of places) {
    plans.push(yield* planPlace(layout, place, ledger))
    ledger = Ledger.without(ledger, [place])
  }

  const running = yield* Leftover.runningSessions
  if (Plan.changes(Plan.all(plans)).length > 0) plans.push(nameSessions(running))
  if (ledger.places.length === 0) return Plan.all([...plans, yield* planFiles(layout, running.length > 0)])
  return Plan.all([
    ...plans,
    Plan.step(
      ledger.places.length === known ? [] : [{ action: "replace", path: layout.ledger, what: "notes for uninstall" }],
      LedgerFile.save(layout, ledger),
    ),
    Plan.warning(`The launcher and the copy stay, for ${ledger.places.map(({ settings }) => settings).join(" and ")}.`),
  ])
})
