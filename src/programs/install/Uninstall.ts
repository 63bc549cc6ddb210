/** `watchdeck uninstall`. Settings, briefs, receipts and memory stay, and so does all that the user has changed since. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import * as InstallRecord from "../../domain/install/InstallRecord.ts"
import * as InstallScope from "../../domain/install/InstallScope.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, removeIfEmpty, removeTree, replace } from "../../services/Files.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"
import * as ClaudeCli from "./ClaudeCli.ts"
import * as InstallPlan from "./InstallPlan.ts"
import * as Launchers from "./Launchers.ts"
import * as Leftover from "./Leftover.ts"

const exists = (path: string) => Files.use((files) => Effect.map(files.stat(path), (stat) => stat !== undefined))

/** In a project, the folder goes with the last file in it. */
const removeSettings = Effect.fnUntraced(function* (path: string, { scope }: InstallScope.Place) {
  const files = yield* Files
  yield* files.remove(path)
  const folder = Path.parent(path)
  if (scope !== "user") yield* removeIfEmpty(folder)
})

const planPlace = Effect.fnUntraced(function* (
  layout: InstallPaths.InstallPaths,
  place: InstallScope.Place,
  ledger: InstallRecord.InstallRecord,
) {
  const [settings, personal] = yield* Effect.all([
    UserJsonFile.open(place.settings),
    UserJsonFile.open(place.personalSettings),
  ])
  const others = InstallRecord.without(ledger, [place]).places
  const isShared = others.some(({ personalSettings }) => personalSettings === personal.path)
  const isDeclared = !isShared && HostSettings.marketplaceSource(personal.values) === layout.marketplace
  const hasOurLine = !isShared && HostSettings.statusCommand(personal.values) === Launcher.statusCommand(layout)
  const registered = (yield* exists(place.folder))
    ? yield* ClaudeCli.installedOf([HostSettings.CLASSIC, HostSettings.PLUGIN], place)
    : []
  const removals = [
    ...HostSettings.withoutPlugin(settings, ledger.files[settings.path], registered),
    ...(isDeclared ? [HostSettings.withoutMarketplace(personal.path, ledger.files[personal.path])] : []),
    ...(hasOurLine ? [HostSettings.withoutStatusLine(personal.path, ledger.files[personal.path])] : []),
  ]

  const claude = yield* ClaudeCli.find
  const isKnown = isDeclared && (yield* ClaudeCli.knowsMarketplace)
  const commands = [
    ...registered.map((plugin) => ["uninstall", plugin, "--scope", place.scope]),
    ...(isKnown
      ? [["marketplace", "remove", HostSettings.MARKETPLACE, "--scope", InstallScope.personalScope(place)]]
      : []),
  ]
  const edit = Effect.fnUntraced(function* ({ path, from }: HostSettings.Removal) {
    const file = yield* UserJsonFile.open(path)
    const text = from(file.text)
    const isOursAndEmpty = ledger.files[path]?.existed === false && text.trim() === "{}"
    yield* isOursAndEmpty ? removeSettings(path, place) : UserJsonFile.save(file, text)
  })
  return InstallPlan.step(
    removals.map(({ action, path, what }) => ({ action, path, what })),
    Effect.andThen(
      // Without Claude Code there is nothing left to tell, and its settings are still put right.
      claude === undefined ? Effect.void : ClaudeCli.runPluginCommands(claude, place, commands),
      Effect.forEach(removals, edit, { discard: true }),
    ),
  )
})

/** The hooks of running sessions start from the copy, and without it they would refuse every tool call. */
const planFiles = Effect.fnUntraced(function* (layout: InstallPaths.InstallPaths, isInUse: boolean) {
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
  return InstallPlan.all([
    InstallPlan.step(
      needsNote
        ? [{ action: "add", path: layout.uninstalled, what: "note for the last session to remove the rest" }]
        : [],
      replace(layout.uninstalled, ""),
    ),
    InstallPlan.step(
      present.map((file) => ({ action: "remove", ...file })),
      Effect.andThen(
        Effect.forEach(present, ({ path }) => removeTree(path)),
        removeIfEmpty(data),
      ),
    ),
  ])
})

const nameSessions = (running: ReadonlyArray<string>): InstallPlan.Plan =>
  running.length === 0
    ? InstallPlan.nothing
    : InstallPlan.warning(`These sessions go on working, and may keep watchdeck until they end: ${running.join(", ")}.`)

/** With no scope, every installation for this Claude Code folder. The files go with the last one. */
export const plan = Effect.fnUntraced(function* (scope: InstallScope.Scope | undefined) {
  const { folders } = yield* Environment
  const layout = InstallPaths.from(folders)
  const plans: Array<InstallPlan.Plan> = []
  let ledger = yield* InstallPlan.loadRecord(layout)
  const known = ledger.places.length
  const places =
    scope === undefined
      ? [
          ...ledger.places.filter((one) => one.claude === folders.claude && one.scope !== "user"),
          InstallScope.user(folders),
        ]
      : [yield* ClaudeCli.place(scope)]
  for (const place of places) {
    plans.push(yield* planPlace(layout, place, ledger))
    ledger = InstallRecord.without(ledger, [place])
  }

  const running = yield* Leftover.runningSessions
  if (InstallPlan.changes(InstallPlan.all(plans)).length > 0) plans.push(nameSessions(running))
  if (ledger.places.length === 0) return InstallPlan.all([...plans, yield* planFiles(layout, running.length > 0)])
  return InstallPlan.all([
    ...plans,
    InstallPlan.step(
      ledger.places.length === known ? [] : [{ action: "replace", path: layout.ledger, what: "notes for uninstall" }],
      InstallPlan.saveRecord(layout, ledger),
    ),
    InstallPlan.warning(
      `The launcher and the copy stay, for ${ledger.places.map(({ settings }) => settings).join(" and ")}.`,
    ),
  ])
})
