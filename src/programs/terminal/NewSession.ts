/** Starts a new session beside the deck. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import { SESSION_PROGRAM } from "../../domain/terminal/ScreenLocation.ts"
import * as TerminalApp from "../../domain/terminal/TerminalApp.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as TerminalCommand from "./TerminalCommand.ts"

/** Some terminals need the folder typed into a shell, and these characters cannot be quoted for every shell. */
const UNTYPEABLE = /[\x00-\x1f\x7f\\]/

/** Gives a description of what was opened. `typed` may be relative, or start with `~`. */
export const inFolder = Effect.fnUntraced(function* (typed: string) {
  const { variables, platform, folders, cwd } = yield* Environment
  const folder = Path.resolve(cwd, Path.expand(typed, folders.home))
  const stat = yield* Files.use((files) => files.stat(folder)).pipe(
    Log.orElseQuietly("The folder could not be checked.", undefined),
  )
  if (stat?.kind !== "dir") return yield* TerminalCommand.fail("bad folder", `${folder} is not a folder`)
  if (UNTYPEABLE.test(folder))
    return yield* TerminalCommand.fail("bad folder", "the folder's name contains a backslash or a control character")

  const server = Tmux.serverOf(variables)
  if (server !== undefined) {
    // tmux gives the new window the PATH of this process, so it needs no login shell.
    const naming = ["-n", Tmux.literal(Path.name(folder)), "-c", Tmux.literal(folder)]
    yield* TerminalCommand.tmux(server.socket, "new-window", ...naming, SESSION_PROGRAM)
    return "a new tmux window"
  }
  const app = TerminalApp.detect(variables, platform === "macos")
  if (app === undefined)
    return yield* TerminalCommand.fail("unsupported", "watchdeck cannot open a tab here; run the deck in tmux")
  return yield* Effect.as(TerminalCommand.output(app.open(folder, variables, platform)), `a new ${app.name} tab`)
})
