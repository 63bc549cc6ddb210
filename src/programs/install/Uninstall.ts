/** `watchdeck uninstall`. Settings, the state folder, briefs and memory stay, and so do the user's later changes. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import * as InstallRecord from "../../domain/install/InstallRecord.ts"
import * as InstallScope from "../../domain/install/InstallScope.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import * as Removal from "../../domain/install/Removal.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, removeIfEmpty, removeTree, replace } from "../../services/Files.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"
import * as ClaudeCli from "./ClaudeCli.ts"
import * as InstallPlan from "./InstallPlan.ts"
import * as Launchers from "./Launchers.ts"
import * as Leftover from "./Leftover.ts"
import * as RecordFile from "./RecordFile.ts"

const exists = (path: string) => Files.use((files) => Effect.map(files.stat(path), (stat) => stat !== undefined))

const planPlace = Effect.fnUntraced(function* (place: InstallScope.Place, record: InstallRecord.InstallRecord) {
  const paths = InstallPaths.from((yield* Environment).folders)
  const settings = yield* UserJsonFile.open(place.settings)
  const personal = yield* UserJsonFile.open(place.personalSettings)
  const others = InstallRecord.without(record, [place]).places
  const isShared = others.some(({ personalSettings }) => personalSettings === personal.path)
  const isDeclared = !isShared && HostSettings.marketplaceSource(personal.values) === paths.marketplace
  const hasOurLine = !isShared && HostSettings.statusCommand(personal.values) === Launcher.statusCommand(paths)
  const registered = (yield* exists(place.folder))
    ? yield* ClaudeCli.installedOf([HostSettings.CLASSIC, HostSettings.PLUGIN], place)
    : []
  const removals = [
    ...Removal.ofPlugins(settings, record.files[settings.path], registered),
    ...(isDeclared ? [Removal.ofMarketplace(personal.path, record.files[personal.path])] : []),
    ...(hasOurLine ? [Removal.ofStatusLine(personal.path, record.files[personal.path])] : []),
  ]

  const claude = yield* ClaudeCli.find
  const isKnown = isDeclared && (yield* ClaudeCli.knowsMarketplace)
  const commands = registered.map((plugin) => ["uninstall", plugin, "--scope", place.scope])
  if (isKnown)
    commands.push(["marketplace", "remove", HostSettings.MARKETPLACE, "--scope", InstallScope.personalScope(place)])
  const applyRemoval = Effect.fnUntraced(function* ({ path, edit }: Removal.Removal) {
    const file = yield* UserJsonFile.open(path)
    const text = edit(file.text)
    const isOursAndEmpty = record.files[path]?.existed === false && text.trim() === "{}"
    yield* isOursAndEmpty ? Files.use((files) => files.remove(path)) : UserJsonFile.save(file, text)
    return isOursAndEmpty
  })
  const applyLocked = Effect.fnUntraced(function* (removal: Removal.Removal) {
    const isRemoved = yield* UserJsonFile.locked(removal.path, applyRemoval(removal))
    if (isRemoved && place.scope !== "user") yield* removeIfEmpty(Path.parent(removal.path))
  })
  return InstallPlan.step(
    removals.map(({ action, path, what }) => ({ action, path, what })),
    Effect.andThen(
      // If Claude Code is gone, only its settings are cleaned up.
      claude === undefined ? Effect.void : ClaudeCli.runPluginCommands(claude, place, commands),
      Effect.forEach(removals, applyLocked, { discard: true }),
    ),
  )
})

/** The hooks of running sessions start from the copy, and without it they would refuse every tool call. */
const planFiles = Effect.fnUntraced(function* (paths: InstallPaths.InstallPaths, isInUse: boolean) {
  const forSessions = [
    { path: paths.node, what: "path of Node" },
    { path: paths.marketplace, what: "copy of the plugin" },
    { path: paths.uninstalled, what: "note of the uninstall" },
  ]
  const ours = [
    ...((yield* Launchers.owner(paths.launcher)) === "us" ? [{ path: paths.launcher, what: "launcher" }] : []),
    { path: paths.ownLauncher, what: "launcher for the status line" },
    ...(isInUse ? [] : forSessions),
    { path: paths.record, what: "notes for uninstall" },
  ]
  const present = yield* Effect.filter(ours, ({ path }) => exists(path))
  const needsNote = isInUse && (yield* exists(paths.node)) && !(yield* exists(paths.uninstalled))
  const { data } = (yield* Environment).folders
  const note = { action: "add", path: paths.uninstalled, what: "note for the last session to remove the rest" } as const
  const removeAll = Effect.forEach(present, ({ path }) => removeTree(path))
  return InstallPlan.all([
    InstallPlan.step(needsNote ? [note] : [], replace(paths.uninstalled, "")),
    InstallPlan.step(
      present.map((file) => ({ action: "remove", ...file })),
      Effect.andThen(removeAll, removeIfEmpty(data)),
    ),
  ])
})

const planRemoval = Effect.fnUntraced(function* (
  places: ReadonlyArray<InstallScope.Place>,
  before: InstallRecord.InstallRecord,
) {
  const paths = InstallPaths.from((yield* Environment).folders)
  const plans = yield* Effect.forEach(places, (place, index) =>
    planPlace(place, InstallRecord.without(before, places.slice(0, index))),
  )
  const after = InstallRecord.without(before, places)

  const running = yield* Leftover.runningSessions
  const sessions = `These sessions go on working, and may keep watchdeck until they end: ${running.join(", ")}.`
  if (running.length > 0 && InstallPlan.all(plans).changes.length > 0) plans.push(InstallPlan.warning(sessions))
  if (after.places.length === 0) return InstallPlan.all([...plans, yield* planFiles(paths, running.length > 0)])
  const update = { action: "replace", path: paths.record, what: "notes for uninstall" } as const
  const users = after.places.map(({ settings }) => settings).join(" and ")
  return InstallPlan.all([
    ...plans,
    InstallPlan.step(after.places.length === before.places.length ? [] : [update], RecordFile.save(paths, after)),
    InstallPlan.warning(`The launcher and the copy of the plugin stay, for ${users}.`),
  ])
})

/** The installations of this Claude Code folder: those that `install` recorded, and those from the marketplace. */
const knownPlaces = Effect.fnUntraced(function* ({ places }: InstallRecord.InstallRecord) {
  const { folders } = yield* Environment
  const recorded = places.filter((one) => one.claude === folders.claude && one.scope !== "user")
  // Claude Code adds an entry to its list for every subfolder and worktree that a session has started in.
  const listed = Arr.dedupeWith(yield* ClaudeCli.projectPlaces, (one, other) => one.settings === other.settings)
  const unrecorded = yield* Effect.filter(
    listed.filter(({ settings }) => !recorded.some((one) => one.settings === settings)),
    ({ settings }) => ClaudeCli.enablesPlugin(settings),
  )
  return [...recorded, ...unrecorded, InstallScope.user(folders)]
})

/** Matches by settings file, because all worktrees of a repository share the one of the local scope. */
const placesOf = Effect.fnUntraced(function* (scope: InstallScope.Scope, known: ReadonlyArray<InstallScope.Place>) {
  const wanted = yield* ClaudeCli.placeToChange(scope)
  const files = scope === "project" ? [wanted.settings, (yield* ClaudeCli.sessionPlace).settings] : [wanted.settings]
  const found = known.filter(({ settings }) => files.includes(settings))
  return found.length > 0 ? found : [wanted]
})

/**
 * Without a scope, removes every installation for this Claude Code folder. Our files are removed with the last one.
 * `remaining` has the places whose settings will still enable the plugin.
 */
export const plan = Effect.fnUntraced(function* (scope: InstallScope.Scope | undefined) {
  const record = yield* RecordFile.load(InstallPaths.from((yield* Environment).folders))
  const known = yield* knownPlaces(record)
  const places = scope === undefined ? known : yield* placesOf(scope, known)
  const here = [yield* ClaudeCli.place("local"), yield* ClaudeCli.place("project"), yield* ClaudeCli.sessionPlace]
  const untouched = Arr.dedupeWith([...known, ...here], (one, other) => one.settings === other.settings).filter(
    ({ settings }) => !places.some((one) => one.settings === settings),
  )
  const remaining = yield* Effect.filter(untouched, ({ settings }) => ClaudeCli.enablesPlugin(settings))
  return { ...(yield* planRemoval(places, record)), remaining }
})
