/** The programs, folders and PATH that watchdeck relies on. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as LogEntry from "../../domain/base/LogEntry.ts"
import * as NodeVersion from "../../domain/base/NodeVersion.ts"
import * as Time from "../../domain/base/Time.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import { green, orElse, red, yellow } from "../../domain/doctor/DoctorReport.ts"
import * as InstallMessages from "../../domain/install/InstallMessages.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as SearchPath from "../base/SearchPath.ts"
import * as Launchers from "../install/Launchers.ts"
import * as Check from "./Check.ts"

/** Checks the Node that the bridge and the classic hooks would start. */
export const node: Check.Check = Effect.gen(function* () {
  const paths = InstallPaths.from((yield* Environment).folders)
  const recorded = (yield* Files.use((files) => files.read(paths.node)))?.split("\n")[0]?.trim()
  const version = (recorded && (yield* Check.version(recorded))) || (yield* Check.version("node")) || ""
  return [NodeVersion.isSupported(version) ? green(DoctorMessages.asIs(version)) : red(DoctorMessages.noNode(version))]
})

export const optionalProgram = (name: string, flag: string, missing: InstallMessages.Words): Check.Check =>
  Effect.map(Check.version(name, flag), (version) => [
    version === undefined ? yellow(missing) : green(DoctorMessages.asIs(version)),
  ])

const OPEN_TO_OTHERS = ["g+r", "g+w", "o+r", "o+w"].flatMap((bit) => ["-o", "-perm", `-${bit}`]).slice(1)

/** Without `find` the permissions are unknown. The write that follows makes the folder private anyway. */
const firstOpenIn = (folder: string) =>
  Effect.match(Check.run(["find", folder, "-maxdepth", "1", "!", "-type", "l", "(", ...OPEN_TO_OTHERS, ")"]), {
    onSuccess: ({ stdout }) => stdout.split("\n")[0],
    onFailure: () => undefined,
  })

/** Must run first: any write to the state folder makes it private, which would hide the problem. */
export const stateFolder: Check.Check = Effect.gen(function* () {
  const state = yield* State
  const folder = state.absolute(".")
  const open = yield* firstOpenIn(folder)
  return yield* Effect.match(Effect.andThen(state.write("doctor.tmp", "\n"), state.remove("doctor.tmp")), {
    onFailure: ({ message }) => [red(DoctorMessages.stateUnusable(message))],
    onSuccess: () => [
      open ? yellow(DoctorMessages.stateOpen(open, folder)) : green(DoctorMessages.statePrivate(folder)),
    ],
  })
})

export const launcher: Check.Check = Effect.gen(function* () {
  const paths = InstallPaths.from((yield* Environment).folders)
  const first = yield* SearchPath.find("watchdeck")
  if (first === undefined && (yield* Launchers.owner(paths.launcher)) === "nobody")
    return [yellow(DoctorMessages.noLauncher)]
  const obstacle = yield* Launchers.obstacle(paths)
  return [obstacle ? yellow(obstacle) : green(DoctorMessages.asIs(first ?? paths.launcher))]
})

const MOST_PROBLEMS = 5

/** The latest problems of the past day. */
export const log: Check.Check = Effect.gen(function* () {
  const [state, now] = [yield* State, yield* Clock.currentTimeMillis]
  const texts = yield* Effect.forEach([LogEntry.OLDER_FILE, LogEntry.FILE], (file) => state.read(file))
  const problems = LogEntry.problems(LogEntry.parse(texts.join("\n")), now - Time.DAY, MOST_PROBLEMS)
  const path = state.absolute(LogEntry.FILE)
  return orElse(
    problems.map(({ time, process, message }) =>
      yellow(DoctorMessages.logged(Time.since(time, now), process, message, path)),
    ),
    DoctorMessages.logQuiet,
  )
})
