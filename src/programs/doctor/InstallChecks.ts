/** Whether Claude Code loads watchdeck in this folder, and whether its gate and status line then work. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import { green, type Observation, orElse, red, yellow } from "../../domain/doctor/DoctorReport.ts"
import * as ProgramOutput from "../../domain/doctor/ProgramOutput.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import type { Words } from "../../domain/install/InstallMessages.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import * as InstallScope from "../../domain/install/InstallScope.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import type * as Reach from "../../domain/install/Reach.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"
import * as ManagedSettings from "../claude/ManagedSettings.ts"
import * as ClaudeCli from "../install/ClaudeCli.ts"
import * as PluginCopy from "../install/PluginCopy.ts"
import * as Check from "./Check.ts"

/** Sample calls get a state folder of their own, so that no deck shows them as a session. */
const SCRATCH = "doctor"

const UNKNOWN: Reach.Activity = { _tag: "Unknown" }

/** The settings files that count in a place, the strongest first. One that does not parse is `undefined`. */
const settingsFiles = Effect.fnUntraced(function* ({ personalSettings, settings }: InstallScope.Place) {
  const paths = new Set([personalSettings, settings, InstallScope.user((yield* Environment).folders).settings])
  return yield* Effect.forEach(paths, (path) =>
    Effect.match(UserJsonFile.open(path), {
      onSuccess: ({ text, values }) => ({ path, values: HostSettings.isPlainJson(text) ? values : undefined }),
      onFailure: () => ({ path, values: undefined }),
    }),
  )
})

/** What Claude Code says of the plugin in a place. A subfolder or worktree uses its repository's installation. */
export const standing = Effect.fnUntraced(function* (
  claude: string,
  { scope, folder, personalSettings }: InstallScope.Place,
) {
  const { stdout } = yield* Check.run([claude, "plugin", "list", "--json"], { cwd: folder })
  const repository = [(yield* ClaudeCli.place("project")).folder, Path.parent(Path.parent(personalSettings))]
  return ProgramOutput.standing(stdout, scope === "user" ? [folder] : [folder, ...repository])
})

/** Why the plugin is not enabled in the current folder, if none of that folder's settings files names it. */
const whyNotHere = Effect.gen(function* () {
  const root = yield* ClaudeCli.place("project")
  const isOnlyInRoot = root.folder !== (yield* Environment).cwd && (yield* ClaudeCli.enablesPlugin(root.settings))
  return isOnlyInRoot ? DoctorMessages.onlyInRoot(root.folder) : DoctorMessages.notEnabled
})

const blockedBy = (found: ReadonlyArray<Observation>): Reach.Activity =>
  found.length === 0 ? { _tag: "Acts" } : { _tag: "Blocked", reasons: found.map(({ words }) => words.en.join(" ")) }

/** `target` is the file that `install` enables the plugin in. Without `claude`, only the settings files are read. */
const activity = Effect.fnUntraced(
  function* (place: InstallScope.Place, target: string, claude: string | undefined, unnamed: Words) {
    const files = yield* settingsFiles(place)
    const hooksOff = [...Diagnosis.hooksOff(files), ...(yield* managedHooks), ...(yield* driver)]
    if (hooksOff.length > 0) return blockedBy(hooksOff)
    const listed = claude === undefined ? undefined : yield* standing(claude, place)
    // A file that Claude Code ignores is an obstacle only if no other file enables the plugin.
    const isEnabled = listed ? listed.enabled : files.some(({ path, values }) => path === target && values)
    const ignored = isEnabled ? [] : Diagnosis.ignored(files)
    if (ignored.length > 0) return blockedBy(ignored)
    if (claude === undefined || listed === undefined) return UNKNOWN
    if (listed.enabled === undefined) return blockedBy([Diagnosis.absence(files, listed.isInstalled, unnamed)])
    const hasDriver = listed.hasClassic || (yield* ClaudeCli.hasMods(claude))
    const errors = listed.enabled.errors.map((error) => red(DoctorMessages.notLoading(error)))
    return blockedBy(hasDriver ? errors : [...errors, red(DoctorMessages.noDriver)])
  },
  Log.orElse("It is unknown whether the installation acts.", UNKNOWN),
)

/** Where a finished installation acts. A dry run does not ask Claude Code, because even its list command writes files. */
export const reach = Effect.fnUntraced(function* (scope: InstallScope.Scope, isDryRun: boolean) {
  const claude = isDryRun ? undefined : yield* ClaudeCli.find
  const [place, session] = [yield* ClaudeCli.place(scope), yield* ClaudeCli.sessionPlace]
  // A session reads the project's shared settings whichever scope enables the plugin.
  const start = scope === "local" ? yield* ClaudeCli.place("project") : place
  const inScope = yield* activity(start, place.settings, claude, DoctorMessages.notInScope(scope))
  const here =
    session.folder === place.folder ? inScope : yield* activity(session, place.settings, claude, yield* whyNotHere)
  return { place, inScope, here } satisfies Reach.Reach
})

export const plugin = (listed: ProgramOutput.Standing, isInSession: boolean, hasMods: boolean): Check.Check =>
  Effect.gen(function* () {
    const { isInstalled, enabled, hasClassic } = listed
    const { pluginRoot, folders } = yield* Environment
    const files = yield* settingsFiles(yield* ClaudeCli.sessionPlace)
    const inSettings = [
      ...Diagnosis.ignored(files),
      ...Diagnosis.hooksOff(files),
      ...(yield* managedHooks),
      ...(yield* driver),
    ]
    if (enabled === undefined)
      return [
        ...inSettings,
        isInSession ? yellow(DoctorMessages.thisSessionOnly) : Diagnosis.absence(files, isInstalled, yield* whyNotHere),
      ]
    const withoutClassic = hasMods ? yellow(DoctorMessages.noFallback) : red(DoctorMessages.noDriver)
    const isOutdated =
      enabled.root === InstallPaths.from(folders).plugin && !(yield* PluginCopy.isAlike(pluginRoot, enabled.root))
    return orElse(
      [
        ...inSettings,
        ...enabled.errors.map((error) => red(DoctorMessages.notLoading(error))),
        ...(hasClassic ? [] : [withoutClassic]),
        ...(isOutdated ? [yellow(DoctorMessages.outdated(pluginRoot))] : []),
      ],
      DoctorMessages.enabled(enabled.root),
    )
  })

/** Runs a command of ours as Claude Code would, on a sample payload. */
const runSample = Effect.fnUntraced(function* (command: string, root: string, payload: object) {
  const state = yield* State
  const { cwd } = yield* Environment
  return yield* Check.run(["sh", "-c", command], {
    stdin: JSON.stringify({ session_id: "doctor", cwd, ...payload }),
    env: { CLAUDE_PLUGIN_ROOT: root, WATCHDECK_MOD: "", XDG_STATE_HOME: state.absolute(SCRATCH) },
  }).pipe(Effect.ensuring(state.remove(SCRATCH).pipe(Log.ignore("A scratch folder could not be removed."))))
})

/** A gate that refuses everything is as broken as one that refuses nothing, so it gets one call of each kind. */
export const gate = (root: string): Check.Check =>
  Effect.gen(function* () {
    const hooks = yield* Files.use((files) => files.read(`${root}/classic/hooks/hooks.json`))
    const hook = ProgramOutput.gateCommand(hooks ?? "")
    if (hook === undefined) return [red(DoctorMessages.gateAllowsAll)]
    const call = (command: string) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } })
    const decide = (command: string) =>
      Effect.map(runSample(hook, `${root}/classic`, call(command)), ProgramOutput.decision)
    const harmless = yield* decide("pwd")
    if (harmless._tag === "Refuse") return [red(DoctorMessages.gateRefusesAll(Text.clip(harmless.reason, 300)))]
    const secret = yield* decide("cat .env")
    return [secret._tag === "Run" ? red(DoctorMessages.gateAllowsAll) : green(DoctorMessages.gateWorks)]
  })

const START_ENGINE =
  '. "$CLAUDE_PLUGIN_ROOT/hooks/node.sh"; "$node" "$CLAUDE_PLUGIN_ROOT/dist/main.cjs" engine </dev/null'

/** An engine that finds its input closed ends as soon as it has loaded. */
export const engine = (root: string): Check.Check =>
  Effect.map(runSample(START_ENGINE, root, {}), ({ exitCode, stderr }) => [
    exitCode === 0
      ? green(DoctorMessages.engineStarts)
      : red(DoctorMessages.engineFails(Text.clip(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim(), 300))),
  ])

export const statusLine = (root: string, isMod: boolean): Check.Check =>
  Effect.gen(function* () {
    const isOn = yield* Settings.get(StatusSettings.statusLine)
    if (isMod && isOn) return [green(DoctorMessages.lineByMod)]
    const command =
      (yield* settingsFiles(yield* ClaudeCli.sessionPlace))
        .map(({ values = {} }) => HostSettings.statusCommand(values))
        .find(Boolean) ?? ""
    if (Launcher.showsOurStatusLine(command)) {
      // A repository can name a status command, so only the very one that `install` writes is tried.
      const isOurs = command === Launcher.statusCommand(InstallPaths.from((yield* Environment).folders))
      const isBlank = isOurs && (yield* runSample(command, root, {})).stdout.trim() === ""
      return [isBlank ? yellow(DoctorMessages.noLine) : green(DoctorMessages.lineByCommand)]
    }
    return [isOn ? yellow(DoctorMessages.noLine) : green(DoctorMessages.lineOff)]
  })

const policies = Effect.flatMap(ManagedSettings.paths, Effect.forEach(Settings.readSource))

export const managedHooks: Check.Check = Effect.map(policies, (sources) => {
  const found = HostSettings.policyAgainstHooks(sources)
  return found === undefined ? [] : [red(DoctorMessages.forbiddenByPolicy(found.place, found.key))]
})

export const driver: Check.Check = Effect.map(policies, (sources) => {
  const place = HostSettings.policyWithoutDriver(sources)
  return place === undefined ? [] : [red(DoctorMessages.classicForbiddenByPolicy(place))]
})
