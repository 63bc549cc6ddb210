/** Whether Claude Code loads watchdeck in this folder, and whether its gate and status line then work. */
import * as Effect from "effect/Effect"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as Reading from "../../domain/doctor/Reading.ts"
import * as Report from "../../domain/doctor/Report.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import * as Layout from "../../domain/install/Layout.ts"
import * as Place from "../../domain/install/Place.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import * as Hud from "../../domain/settings/Hud.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Dotfile from "../config/Dotfile.ts"
import * as Copy from "../install/Copy.ts"
import * as Host from "../install/Host.ts"
import * as Check from "./Check.ts"
import * as Policy from "./Policy.ts"
import * as Log from "../../services/Log.ts"

/** Sample calls get a state folder of their own, so that no deck shows them as a session. */
const SCRATCH = "doctor"

/** The settings files that count in a place, the strongest first. One that does not parse is `undefined`. */
const settingsFiles = Effect.fnUntraced(function* (scope: Place.Scope) {
  const { personalSettings, settings } = yield* Host.place(scope)
  const paths = new Set([personalSettings, settings, Place.user((yield* Environment).folders).settings])
  return yield* Effect.forEach(paths, (path) =>
    Effect.match(Dotfile.open(path), {
      onSuccess: ({ text, values }) => ({ path, values: HostSettings.isPlainJson(text) ? values : undefined }),
      onFailure: () => ({ path, values: undefined }),
    }),
  )
})

export const standing = Effect.fnUntraced(function* (claude: string, scope: Place.Scope) {
  const { folder } = yield* Host.place(scope)
  return Reading.standing((yield* Check.run([claude, "plugin", "list", "--json"], { cwd: folder })).stdout, folder)
})

/** What keeps a finished installation from acting. */
export const obstacles = (scope: Place.Scope): Check.Check =>
  Effect.gen(function* () {
    const files = yield* settingsFiles(scope)
    const inSettings = [...Diagnosis.settings(files), ...(yield* Policy.hooks), ...(yield* Policy.driver)]
    const claude = yield* Host.find
    if (inSettings.length > 0 || claude === undefined) return inSettings
    const { isInstalled, enabled } = yield* standing(claude, scope)
    return isInstalled && enabled === undefined ? [Diagnosis.absence(files, isInstalled)] : []
  })

export const plugin = (
  { isInstalled, enabled, hasClassic }: Reading.Standing,
  isInSession: boolean,
  hasMods: boolean,
): Check.Check =>
  Effect.gen(function* () {
    const { pluginRoot, folders } = yield* Environment
    const files = yield* settingsFiles("project")
    const inSettings = [...Diagnosis.settings(files), ...(yield* Policy.hooks), ...(yield* Policy.driver)]
    if (enabled === undefined)
      return [...inSettings, isInSession ? Report.yellow(Say.thisSessionOnly) : Diagnosis.absence(files, isInstalled)]
    const isOutdated = enabled.root === Layout.from(folders).plugin && !(yield* Copy.isAlike(pluginRoot, enabled.root))
    return Report.orElse(
      [
        ...inSettings,
        ...enabled.errors.map((error) => Report.red(Say.notLoading(error))),
        ...(hasClassic ? [] : [hasMods ? Report.yellow(Say.noFallback) : Report.red(Say.noDriver)]),
        ...(isOutdated ? [Report.yellow(Say.outdated(pluginRoot))] : []),
      ],
      Say.enabled(enabled.root),
    )
  })

/** Runs a command of ours as Claude Code would, on a sample payload. */
const trial = Effect.fnUntraced(function* (command: string, root: string, payload: object) {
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
    const hook = Reading.gateCommand(
      (yield* Files.use((files) => files.read(`${root}/classic/hooks/hooks.json`))) ?? "",
    )
    if (hook === undefined) return [Report.red(Say.gateOpen)]
    const refusal = (command: string) =>
      Effect.map(
        trial(hook, `${root}/classic`, { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
        Reading.refusal,
      )
    const jam = yield* refusal("pwd")
    if (jam !== undefined) return [Report.red(Say.gateJammed(Text.clip(jam, 300)))]
    return [(yield* refusal("cat .env")) === undefined ? Report.red(Say.gateOpen) : Report.green(Say.gateLive)]
  })

export const statusLine = (root: string, isMod: boolean): Check.Check =>
  Effect.gen(function* () {
    const isOn = yield* Config.get(Hud.statusLine)
    if (isMod && isOn) return [Report.green(Say.lineByMod)]
    const command =
      (yield* settingsFiles("project")).map(({ values = {} }) => HostSettings.statusCommand(values)).find(Boolean) ?? ""
    if (Launcher.showsOurStatusLine(command)) {
      // A repository can name a status command, so only the very one that `install` writes is tried.
      const isOurs = command === Launcher.statusCommand(Layout.from((yield* Environment).folders))
      const isBlank = isOurs && (yield* trial(command, root, {})).stdout.trim() === ""
      return [isBlank ? Report.yellow(Say.noLine) : Report.green(Say.lineByCommand)]
    }
    return [isOn ? Report.yellow(Say.noLine) : Report.green(Say.lineOff)]
  })
