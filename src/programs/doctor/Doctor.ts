/** `watchdeck doctor`. The names of the checks are part of its JSON. */
import * as Effect from "effect/Effect"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import * as DoctorReport from "../../domain/doctor/DoctorReport.ts"
import * as ProgramOutput from "../../domain/doctor/ProgramOutput.ts"
import * as InstallMessages from "../../domain/install/InstallMessages.ts"
import { Environment } from "../../services/Environment.ts"
import * as Settings from "../../services/Settings.ts"
import * as ClaudeCli from "../install/ClaudeCli.ts"
import * as Sessions from "../sessions/Sessions.ts"
import * as Check from "./Check.ts"
import * as InstallChecks from "./InstallChecks.ts"
import * as MachineChecks from "./MachineChecks.ts"
import * as NotifyChecks from "./NotifyChecks.ts"
import * as ProjectChecks from "./ProjectChecks.ts"
import * as RemoteChecks from "./RemoteChecks.ts"
import * as SessionChecks from "./SessionChecks.ts"
import * as SnapshotChecks from "./SnapshotChecks.ts"
import * as UserFileChecks from "./UserFileChecks.ts"

const settle = <R>(check: Check.Check<R>) =>
  Effect.catch(check, ({ message }) => Effect.succeed([DoctorReport.red(DoctorMessages.checkFailed(message))]))

const withoutHost = (words: InstallMessages.Words) => ({
  observed: DoctorReport.red(words),
  hasMods: false,
  standing: ProgramOutput.absent,
})

const askHost = Effect.gen(function* () {
  const claude = yield* ClaudeCli.find
  const version = claude && (yield* Check.version(claude))
  if (!claude || !version) return withoutHost(InstallMessages.noClaude)
  const listed = InstallChecks.standing(claude, yield* ClaudeCli.sessionPlace)
  const [hasMods, standing = ProgramOutput.absent] = yield* Effect.all([ClaudeCli.hasMods(claude), listed], {
    concurrency: 2,
  })
  return { observed: DoctorReport.green(DoctorMessages.asIs(version)), hasMods, standing }
}).pipe(Effect.catch(({ message }) => Effect.succeed(withoutHost(DoctorMessages.checkFailed(message)))))

export const examine = Effect.gen(function* () {
  const { variables, pluginRoot } = yield* Environment
  const state = yield* settle(MachineChecks.stateFolder)
  const host = yield* askHost
  const sessions = yield* Sessions.snapshot
  const { isMod, isInSession, observed } = Diagnosis.driver(sessions, variables.CLAUDE_CODE_SESSION_ID, host.hasMods)
  const root = host.standing.enabled?.root ?? (isInSession ? pluginRoot : undefined)
  const whenLoaded = (check: (root: string) => Check.Check) =>
    root === undefined ? Effect.succeed([]) : settle(check(root))

  const checks = yield* Effect.all({
    node: settle(MachineChecks.node),
    git: settle(MachineChecks.optionalProgram("git", "--version", DoctorMessages.noGit)),
    tmux: settle(MachineChecks.optionalProgram("tmux", "-V", DoctorMessages.noTmux)),
    claude: Effect.succeed([host.observed]),
    plugin: settle(InstallChecks.plugin(host.standing, isInSession, host.hasMods)),
    driver: whenLoaded(() => Effect.succeed([observed])),
    gate: whenLoaded(InstallChecks.gate),
    engine: isMod ? whenLoaded(InstallChecks.engine) : Effect.succeed([]),
    statusline: whenLoaded((loaded) => InstallChecks.statusLine(loaded, isMod)),
    config: settle(UserFileChecks.config),
    theme: settle(UserFileChecks.theme),
    rules: settle(UserFileChecks.rules),
    trust: settle(UserFileChecks.trust),
    notify: settle(NotifyChecks.command),
    state: Effect.succeed(state),
    snapshots: settle(SnapshotChecks.store),
    launcher: settle(MachineChecks.launcher),
    sessions: settle(SessionChecks.beacons(sessions)),
    engines: settle(SessionChecks.engines(sessions)),
    supervisor: settle(SessionChecks.supervisor(isMod)),
    handoff: settle(ProjectChecks.handoffs),
    memory: settle(ProjectChecks.memory),
    machines: settle(RemoteChecks.machines),
    log: settle(MachineChecks.log),
  })
  return DoctorReport.make(checks, yield* Settings.language)
})
