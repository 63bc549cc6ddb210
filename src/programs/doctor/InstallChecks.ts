/** Whether Claude Code loads watchdeck in this folder, and whether its gate and status line then work. */
import * as Effect from "effect/Effect"
import type { Platform } from "../../domain/base/System.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import { green, orElse, red, yellow } from "../../domain/doctor/DoctorReport.ts"
import * as ProgramOutput from "../../domain/doctor/ProgramOutput.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import * as InstallScope from "../../domain/install/InstallScope.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"
import * as ClaudeCli from "../install/ClaudeCli.ts"
import * as PluginCopy from "../install/PluginCopy.ts"
import * as Check from "./Check.ts"

/** Sample calls get a state folder of their own, so that no deck shows them as a session. */
const SCRATCH = "doctor"

/** The settings files that count in a place, the strongest first. One that does not parse is `undefined`. */
const settingsFiles = Effect.fnUntraced(function* (scope: InstallScope.Scope) {
  const { personalSettings, settings } = yield* ClaudeCli.place(scope)
  const paths = new Set([personalSettings, settings, InstallScope.user((yield* Environment).folders).settings])
  return yield* Effect.forEach(paths, (path) =>
    Effect.match(UserJsonFile.open(path), {
      onSuccess: ({ text, values }) => ({ path, values: HostSettings.isPlainJson(text) ? values : undefined }),
      onFailure: () => ({ path, values: undefined }),
    }),
  )
})

export const standing = Effect.fnUntraced(function* (claude: string, scope: InstallScope.Scope) {
  const { folder } = yield* ClaudeCli.place(scope)
  const { stdout } = yield* Check.run([claude, "plugin", "list", "--json"], { cwd: folder })
  return ProgramOutput.standing(stdout, folder)
})

/** What keeps a finished installation from acting. */
export const obstacles = (scope: InstallScope.Scope): Check.Check =>
  Effect.gen(function* () {
    const files = yield* settingsFiles(scope)
    const inSettings = [...Diagnosis.settings(files), ...(yield* managedHooks), ...(yield* driver)]
    const claude = yield* ClaudeCli.find
    if (inSettings.length > 0 || claude === undefined) return inSettings
    const { isInstalled, enabled } = yield* standing(claude, scope)
    return isInstalled && enabled === undefined ? [Diagnosis.absence(files, isInstalled)] : []
  })

export const plugin = (listed: ProgramOutput.Standing, isInSession: boolean, hasMods: boolean): Check.Check =>
  Effect.gen(function* () {
    const { isInstalled, enabled, hasClassic } = listed
    const { pluginRoot, folders } = yield* Environment
    const files = yield* settingsFiles("project")
    const inSettings = [...Diagnosis.settings(files), ...(yield* managedHooks), ...(yield* driver)]
    if (enabled === undefined)
      return [
        ...inSettings,
        isInSession ? yellow(DoctorMessages.thisSessionOnly) : Diagnosis.absence(files, isInstalled),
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
  }).pipe(Effect.ensuring(state.remove(SCRATCH).pipe(Log.ignore("The doctor's scratch folder stays."))))
})

/** A gate that refuses everything is as broken as one that refuses nothing, so it gets one call of each kind. */
export const gate = (root: string): Check.Check =>
  Effect.gen(function* () {
    const hooks = yield* Files.use((files) => files.read(`${root}/classic/hooks/hooks.json`))
    const hook = ProgramOutput.gateCommand(hooks ?? "")
    if (hook === undefined) return [red(DoctorMessages.gateOpen)]
    const refusal = (command: string) =>
      Effect.map(
        runSample(hook, `${root}/classic`, {
          hook_event_name: "PreToolUse",
          tool_name: "Bash",
          tool_input: { command },
        }),
        ProgramOutput.refusal,
      )
    const wrongRefusal = yield* refusal("pwd")
    if (wrongRefusal !== undefined) return [red(DoctorMessages.gateJammed(Text.clip(wrongRefusal, 300)))]
    return [(yield* refusal("cat .env")) === undefined ? red(DoctorMessages.gateOpen) : green(DoctorMessages.gateLive)]
  })

export const statusLine = (root: string, isMod: boolean): Check.Check =>
  Effect.gen(function* () {
    const isOn = yield* Settings.get(StatusSettings.statusLine)
    if (isMod && isOn) return [green(DoctorMessages.lineByMod)]
    const command =
      (yield* settingsFiles("project")).map(({ values = {} }) => HostSettings.statusCommand(values)).find(Boolean) ?? ""
    if (Launcher.showsOurStatusLine(command)) {
      // A repository can name a status command, so only the very one that `install` writes is tried.
      const isOurs = command === Launcher.statusCommand(InstallPaths.from((yield* Environment).folders))
      const isBlank = isOurs && (yield* runSample(command, root, {})).stdout.trim() === ""
      return [isBlank ? yellow(DoctorMessages.noLine) : green(DoctorMessages.lineByCommand)]
    }
    return [isOn ? yellow(DoctorMessages.noLine) : green(DoctorMessages.lineOff)]
  })

/** Where managed settings are kept. They can stop every hook while Claude Code still lists the plugin as enabled. */
const POLICY_FOLDERS: Readonly<Record<Platform, string>> = {
  linux: "/etc/claude-code",
  macos: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
}

const policies = Effect.gen(function* () {
  const { platform, folders } = yield* Environment
  const base = `${POLICY_FOLDERS[platform]}/managed-settings`
  const parts = yield* Files.use((files) =>
    files.list(`${base}.d`).pipe(Log.orElseQuietly("The managed settings could not be listed.", [])),
  )
  const paths = [
    `${folders.claude}/remote-settings.json`,
    `${base}.json`,
    ...parts.filter(({ name }) => name.endsWith(".json")).map(({ name }) => `${base}.d/${name}`),
  ]
  return yield* Effect.forEach(paths, Settings.readSource)
})

export const managedHooks: Check.Check = Effect.map(policies, (sources) => {
  const found = HostSettings.policyAgainstHooks(sources)
  return found === undefined ? [] : [red(DoctorMessages.forbiddenByPolicy(found.place, found.key))]
})

export const driver: Check.Check = Effect.map(policies, (sources) => {
  const place = HostSettings.policyWithoutDriver(sources)
  return place === undefined ? [] : [red(DoctorMessages.classicForbiddenByPolicy(place))]
})
