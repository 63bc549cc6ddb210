/** `watchdeck doctor`. The names of the checks are part of its JSON. */
import * as Effect from "effect/Effect"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as Reading from "../../domain/doctor/Reading.ts"
import * as Report from "../../domain/doctor/Report.ts"
import type * as Place from "../../domain/install/Place.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import * as Config from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import * as Tracker from "../deck/Tracker.ts"
import * as Host from "../install/Host.ts"
import * as Check from "./Check.ts"
import * as Installation from "./Installation.ts"
import * as Machine from "./Machine.ts"
import * as Projects from "./Projects.ts"
import * as Sessions from "./Sessions.ts"
import * as UserFiles from "./UserFiles.ts"
import * as Log from "../../services/Log.ts"

const settle = <R>(check: Check.Check<R>) =>
  Effect.catch(check, ({ message }) => Effect.succeed([Report.red(Say.checkFailed(message))]))

const askHost = Effect.gen(function* () {
  const claude = yield* Host.find
  const version = claude && (yield* Check.version(claude))
  if (!claude || !version) return { observed: Report.red(Say.noClaude), hasMods: false, standing: Reading.absent }
  const [hasMods, standing] = yield* Effect.all([Host.hasMods(claude), Installation.standing(claude, "project")], {
    concurrency: 2,
  })
  return { observed: Report.green(Say.asIs(version)), hasMods, standing }
}).pipe(
  Effect.catch(({ message }) =>
    Effect.succeed({ observed: Report.red(Say.checkFailed(message)), hasMods: false, standing: Reading.absent }),
  ),
)

export const examine = Effect.gen(function* () {
  const { variables, pluginRoot } = yield* Environment
  const state = yield* settle(Machine.stateFolder)
  const host = yield* askHost
  const roster = yield* Tracker.snapshot
  const { isMod, isInSession, observed } = Diagnosis.driver(roster, variables.CLAUDE_CODE_SESSION_ID, host.hasMods)
  const root = host.standing.enabled?.root ?? (isInSession ? pluginRoot : undefined)
  const whenLoaded = (check: (root: string) => Check.Check) =>
    root === undefined ? Effect.succeed([]) : settle(check(root))

  const checks = yield* Effect.all({
    node: settle(Machine.node),
    git: settle(Machine.optionalProgram("git", "--version", Say.noGit)),
    tmux: settle(Machine.optionalProgram("tmux", "-V", Say.noTmux)),
    claude: Effect.succeed([host.observed]),
    plugin: settle(Installation.plugin(host.standing, isInSession, host.hasMods)),
    driver: whenLoaded(() => Effect.succeed([observed])),
    gate: whenLoaded(Installation.gate),
    statusline: whenLoaded((loaded) => Installation.statusLine(loaded, isMod)),
    config: settle(UserFiles.config),
    theme: settle(UserFiles.theme),
    rules: settle(UserFiles.rules),
    state: Effect.succeed(state),
    launcher: settle(Machine.launcher),
    sessions: settle(Sessions.beacons(roster)),
    engines: settle(Sessions.engines(roster)),
    supervisor: settle(Sessions.supervisor(isMod)),
    handoff: settle(Projects.handoffs),
    memory: settle(Projects.memory),
    log: settle(Machine.log),
  })
  return Report.make(checks, yield* Config.language)
})

/** For `install`, which must not promise what Claude Code will not do. */
export const obstacles = (scope: Place.Scope): Effect.Effect<ReadonlyArray<string>, never, Core> =>
  Installation.obstacles(scope).pipe(
    Effect.map((found) => found.map(({ words }) => words.en.join(" "))),
    Log.orElse("It is unknown whether the installation acts.", []),
  )
