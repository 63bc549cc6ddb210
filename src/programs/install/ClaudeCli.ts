/** Finds Claude Code, runs its plugin commands and reads its lists of plugins. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as GitFiles from "../../domain/base/GitFiles.ts"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import * as InstallScope from "../../domain/install/InstallScope.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError, Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import * as SearchPath from "../base/SearchPath.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"
import * as InstallPlan from "./InstallPlan.ts"

/** Claude Code's installers also use two folders that may be reached only through a shell alias. */
export const find: Effect.Effect<string | undefined, never, Environment | Files> = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  return yield* SearchPath.find("claude", [`${home}/.local/bin`, `${home}/.claude/local`])
})

/** The oldest Claude Code in which the mod was seen to work. Older ones have mods too, but lack `process.open`. */
const OLDEST_WITH_MOD = "2.1.336"

export const hasMods = (claude: string): Effect.Effect<boolean, InstallPlan.InstallError, Processes> =>
  Effect.map(
    InstallPlan.run([claude, "--version"]),
    (text) => (/\d+\.\d+\.\d+/.exec(text)?.[0] ?? "0").localeCompare(OLDEST_WITH_MOD, "en", { numeric: true }) >= 0,
  )

const placeAt = Effect.fnUntraced(function* (scope: "project" | "local", folder: string) {
  const { root = folder, commonDir = "" } = (yield* Git.use((git) => git.checkout(folder))) ?? {}
  const { claude } = (yield* Environment).folders
  return InstallScope.inProject(scope, claude, root, GitFiles.mainWorktree(commonDir) ?? root)
})

/** The place that a scope names, seen from the current folder. */
export const place = Effect.fnUntraced(function* (scope: InstallScope.Scope) {
  const { folders, cwd } = yield* Environment
  return scope === "user" ? InstallScope.user(folders) : yield* placeAt(scope, cwd)
})

/** What a session in the current folder reads. It takes shared settings from that folder, not the repository's root. */
export const sessionPlace = Effect.zipWith(place("project"), Environment, (root, { cwd }) => ({
  ...root,
  folder: cwd,
  settings: Path.join(cwd, ".claude/settings.json"),
}))

/** The place to install into or remove from. In the home folder, the project scope would silently be the user scope. */
export const placeToChange = Effect.fnUntraced(function* (scope: InstallScope.Scope) {
  const [files, wanted] = [yield* Files, yield* place(scope)]
  if (scope !== "project") return wanted
  const real = (path: string) => Effect.map(files.realPath(path), (found) => found ?? path)
  const resolved = (path: string) =>
    Effect.flatMap(real(Path.parent(path)), (up) => real(Path.join(up, Path.name(path))))
  if ((yield* resolved(Path.parent(wanted.settings))) !== (yield* resolved(wanted.claude))) return wanted
  const reason = "holds your settings for all projects. Run the command in a project, or without --scope project."
  return yield* new FileError({ path: wanted.settings, reason })
})

const Registered = Schema.Struct({
  scope: Schema.String,
  installPath: Schema.String,
  projectPath: Schema.optionalKey(Schema.String),
})

/** These lists are read from their files, because `claude plugin list` writes files, which a dry run must not. */
const readList = Effect.fnUntraced(function* (list: "registry" | "marketplaces", keys: ReadonlyArray<string>) {
  const path = InstallPaths.from((yield* Environment).folders)[list]
  return Json.at(Result.getOrUndefined(Json.parse((yield* Files.use((files) => files.read(path))) ?? "")), keys)
})

/** Settings that came from another machine can declare a marketplace that Claude Code has not registered here. */
export const knowsMarketplace: Effect.Effect<boolean, FileError, Environment | Files> = Effect.map(
  readList("marketplaces", [HostSettings.MARKETPLACE]),
  (entry) => entry !== undefined,
)

const registered = (plugin: string) =>
  Effect.map(readList("registry", ["plugins", plugin]), (entries) => Json.as(Schema.Array(Registered), entries) ?? [])

/** The folder of Claude Code's own copy of a plugin, if it is installed in that place. */
export const installPath = Effect.fnUntraced(function* (plugin: string, { scope, folder }: InstallScope.Place) {
  const entries = yield* registered(plugin)
  return entries.find((one) => one.scope === scope && Path.normalise(one.projectPath ?? folder) === folder)?.installPath
})

/** The projects that Claude Code has installed watchdeck in, also from the marketplace. */
export const projectPlaces = Effect.gen(function* () {
  const places: Array<InstallScope.Place> = []
  for (const { scope, projectPath } of yield* registered(HostSettings.PLUGIN)) {
    if (projectPath === undefined || (scope !== "project" && scope !== "local")) continue
    const folder = Path.normalise(projectPath)
    const root = yield* placeAt(scope, folder)
    places.push({
      ...root,
      folder,
      ...(scope === "project" && { settings: Path.join(folder, ".claude/settings.json") }),
    })
  }
  return places
})

export const enablesPlugin = (settings: string): Effect.Effect<boolean, never, Files> =>
  Effect.map(
    Settings.readSource(settings),
    (source) => source._tag === "Read" && Json.at(source.values, HostSettings.ENABLED) === true,
  )

/** Claude Code refuses a file with comments, so it gets a plain copy for now. The original is saved beside it. */
const stripComments = Effect.fnUntraced(function* (path: string) {
  const files = yield* Files
  const backup = `${path}.before-watchdeck`
  if ((yield* files.stat(backup)) !== undefined)
    return yield* new FileError({ path: backup, reason: "is left from an interrupted run. Move it back or delete it." })
  const file = yield* UserJsonFile.open(path)
  if (HostSettings.isPlainJson(file.text)) return { file, backup: undefined }
  yield* files.create(backup, file.text)
  yield* Effect.onError(UserJsonFile.save(file, JSON.stringify(file.values, null, 2)), () =>
    files.remove(backup).pipe(Log.ignore("A settings backup could not be removed.")),
  )
  return { file, backup }
})

const restoreText = Effect.fnUntraced(function* ({ file, backup }: Effect.Success<ReturnType<typeof stripComments>>) {
  const now = yield* UserJsonFile.open(file.path)
  // A file that Claude Code has just made holds nothing of the user's.
  if (file.text !== "") yield* UserJsonFile.save(now, HostSettings.withRegistration(file.text, file.values, now.values))
  if (backup !== undefined) yield* Files.use((files) => files.remove(backup))
})

/**
 * Runs `claude plugin …` for each list of arguments. Those commands rewrite a settings file whole and drop the keys
 * that they do not know. Afterwards each file therefore has the user's own text again, plus what was registered.
 */
export const runPluginCommands = Effect.fnUntraced(function* (
  claude: string,
  where: InstallScope.Place,
  commands: ReadonlyArray<ReadonlyArray<string>>,
) {
  const run = Effect.forEach(commands, (args) => InstallPlan.run([claude, "plugin", ...args], { cwd: where.folder }))
  yield* InstallScope.files(where).reduce<InstallPlan.Plan["apply"]>((work, path) => {
    const lent = Effect.acquireUseRelease(stripComments(path), () => work, restoreText)
    return commands.length === 0 ? lent : UserJsonFile.locked(path, lent)
  }, Effect.asVoid(run))
})

/** Those of the plugins that are installed in that place. */
export const installedOf = Effect.fnUntraced(function* (plugins: ReadonlyArray<string>, where: InstallScope.Place) {
  return yield* Effect.filter(plugins, (plugin) => Effect.map(installPath(plugin, where), (path) => path !== undefined))
})
