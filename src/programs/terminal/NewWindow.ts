/** Runs a program in a new tmux window or terminal tab. */
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Launch from "../../domain/terminal/Launch.ts"
import * as TerminalApp from "../../domain/terminal/TerminalApp.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, temporaryName } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as Cleanup from "../sessions/Cleanup.ts"
import * as TerminalCommand from "./TerminalCommand.ts"

/** A shell's startup files can be slow. */
const BEGINS_WITHIN = "20 seconds"
const OWN_TMUX_SESSION = "watchdeck"
/** Some terminals need the script's path typed into a shell, and these characters cannot be quoted for every shell. */
const UNTYPEABLE = /[\x00-\x1f\x7f\\]/

export interface NewWindow {
  /** Such as "a new tmux window". */
  readonly description: string
  /** The program's process. It is unknown on Windows. */
  readonly pid: number | null
  /** What the program printed last, once it has ended. It is empty outside tmux. */
  readonly lastWords: Effect.Effect<string, never, Processes>
}

/** Without a server of our own, tmux uses the user's default one, and starts it if need be. */
const inTmux = Effect.fnUntraced(function* (server: Tmux.Server | undefined, launch: Launch.Launch, script: string) {
  const { variables, node } = yield* Environment
  // tmux gives the window the PATH of this process. Over ssh, that may lack the Node that the session needs.
  const env = { PATH: [variables.PATH, Path.parent(node)].filter((part) => part && part !== ".").join(":") }
  const tmux = (...args: ReadonlyArray<string>) =>
    TerminalCommand.output({ argv: ["tmux", "-u", ...(server ? ["-S", server.socket] : []), ...args], env })
  const sessions = Effect.catchTag(tmux("list-sessions"), "ExitError", () => Effect.succeed(""))
  const create =
    server !== undefined || (yield* sessions) !== ""
      ? ["new-window", ...(server && launch.takesFocus ? [] : ["-d"])]
      : ["new-session", "-d", "-s", OWN_TMUX_SESSION]
  const naming = ["-n", Tmux.literal(launch.name), "-c", Tmux.literal(launch.folder)]
  const printed = yield* tmux(...create, "-P", "-F", "#{pane_id}\t#{session_name}", ...naming, "/bin/sh", script)
  const [pane = "", session = ""] = printed.trimEnd().split("\t")
  yield* Effect.addFinalizer(() =>
    tmux(
      "set-option",
      "-wu",
      "-t",
      pane,
      "remain-on-exit",
      ";",
      "if-shell",
      "-F",
      "-t",
      pane,
      "#{pane_dead}",
      `kill-pane -t ${pane}`,
    ).pipe(Log.orElseQuietly("A new window has closed already.", "")),
  )
  const attach = Text.spaced(["tmux", "attach", "-t", Text.plain(session)])
  return {
    description: server === undefined ? `a new tmux window (\`${attach}\` shows it)` : "a new tmux window",
    lastWords: tmux("capture-pane", "-p", "-J", "-S", "-20", "-t", pane).pipe(
      Effect.map(Tmux.lastWords),
      Log.orElseQuietly("A window's text could not be read.", ""),
    ),
  }
})

const inTab = Effect.fnUntraced(function* (app: TerminalApp.TerminalApp, launch: Launch.Launch, script: string) {
  const { variables, platform } = yield* Environment
  if (platform === "macos" && UNTYPEABLE.test(script))
    return yield* TerminalCommand.fail("unsupported", "the state folder's path has a backslash or a control character")
  yield* TerminalCommand.output(app.open({ ...launch, script }, variables, platform))
  return { description: `a new ${app.name} tab`, lastWords: Effect.succeed("") }
})

/** Ends when the program has begun. Once the scope is closed, a window that comes late starts nothing. */
export const open = Effect.fnUntraced(function* (
  launch: Launch.Launch,
): Effect.fn.Return<NewWindow, TerminalCommand.Failure, Environment | Files | Processes | State | Scope.Scope> {
  const [state, { variables, platform }] = [yield* State, yield* Environment]
  const server = Tmux.serverOf(variables)
  const app = server === undefined ? TerminalApp.detect(variables, platform === "macos") : undefined
  const folder = yield* Effect.acquireRelease(temporaryName(`${Cleanup.LAUNCHES}/launch`), (path) =>
    state.remove(path).pipe(Log.ignore("The arguments of a new session could not be removed.")),
  )
  for (const [name, text] of Launch.files(launch, variables, app === undefined))
    yield* state.create(`${folder}/${name}`, text)
  const script = state.absolute(`${folder}/${Launch.SCRIPT_NAME}`)
  const window = yield* app === undefined
    ? inTmux(server, launch, script).pipe(
        Effect.catchIf(TerminalCommand.isMissing, () =>
          TerminalCommand.fail(
            "unsupported",
            "watchdeck cannot open a tab in this terminal, and tmux is not installed",
          ),
        ),
      )
    : inTab(app, launch, script)
  if (platform === "windows") return { ...window, pid: null }

  const pid = yield* state.read(`${folder}/${Launch.PID_NAME}`).pipe(
    Effect.map((text) => Beacon.toPid(text?.trim())),
    Effect.repeat({ until: (found) => found !== null, schedule: Schedule.spaced(25) }),
    Effect.timeoutOrElse({
      duration: BEGINS_WITHIN,
      orElse: () => TerminalCommand.fail("failed", `nothing began to run in ${window.description}`),
    }),
  )
  return { ...window, pid }
})
