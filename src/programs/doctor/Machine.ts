/** The programs, folders and PATH that watchdeck relies on. */
import * as Effect from "effect/Effect"
import * as Reading from "../../domain/doctor/Reading.ts"
import * as Report from "../../domain/doctor/Report.ts"
import * as Layout from "../../domain/install/Layout.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Launchers from "../install/Launchers.ts"
import * as SearchPath from "../install/SearchPath.ts"
import * as Check from "./Check.ts"
import * as Clock from "effect/Clock"
import * as LogEntry from "../../domain/store/LogEntry.ts"
import * as Time from "../../domain/text/Time.ts"

/** The one that the bridge and the classic hooks would start. */
export const node: Check.Check = Effect.gen(function* () {
  const layout = Layout.from((yield* Environment).folders)
  const recorded = (yield* Files.use((files) => files.read(layout.node)))?.trim()
  const version = (recorded && (yield* Check.version(recorded))) || (yield* Check.version("node")) || ""
  return [Reading.isSupportedNode(version) ? Report.green(Say.asIs(version)) : Report.red(Say.noNode(version))]
})

export const optionalProgram = (name: string, flag: string, missing: Say.Words): Check.Check =>
  Effect.map(Check.version(name, flag), (version) => [
    version === undefined ? Report.yellow(missing) : Report.green(Say.asIs(version)),
  ])

const OPEN_TO_OTHERS = ["g+r", "g+w", "o+r", "o+w"].flatMap((bit) => ["-o", "-perm", `-${bit}`]).slice(1)

/** Without `find` nothing is known of modes, and the write that follows makes the folder private. */
const firstOpenIn = (folder: string) =>
  Effect.match(Check.run(["find", folder, "-maxdepth", "1", "!", "-type", "l", "(", ...OPEN_TO_OTHERS, ")"]), {
    onSuccess: ({ stdout }) => stdout.split("\n")[0],
    onFailure: () => undefined,
  })

/** Must come before any other check writes there, which would close the folder before it is looked at. */
export const stateFolder: Check.Check = Effect.gen(function* () {
  const state = yield* State
  const folder = state.absolute(".")
  const open = yield* firstOpenIn(folder)
  return yield* Effect.match(Effect.andThen(state.write("doctor.tmp", "\n"), state.remove("doctor.tmp")), {
    onFailure: ({ message }) => [Report.red(Say.stateUnusable(message))],
    onSuccess: () => [open ? Report.yellow(Say.stateOpen(open, folder)) : Report.green(Say.statePrivate(folder))],
  })
})

export const launcher: Check.Check = Effect.gen(function* () {
  const layout = Layout.from((yield* Environment).folders)
  const first = yield* SearchPath.find("watchdeck")
  if (first === undefined && (yield* Launchers.owner(layout.launcher)) === "nobody")
    return [Report.yellow(Say.noLauncher)]
  const obstacle = yield* Launchers.obstacle(layout)
  return [obstacle ? Report.yellow(obstacle) : Report.green(Say.asIs(first ?? layout.launcher))]
})

const MOST_PROBLEMS = 5

/** The latest problems of the past day. */
export const log: Check.Check = Effect.gen(function* () {
  const [state, now] = [yield* State, yield* Clock.currentTimeMillis]
  const texts = yield* Effect.forEach([LogEntry.OLDER_FILE, LogEntry.FILE], (file) => state.read(file))
  const problems = LogEntry.problems(LogEntry.parse(texts.join("\n")), now - Time.DAY, MOST_PROBLEMS)
  const path = state.absolute(LogEntry.FILE)
  return Report.orElse(
    problems.map(({ time, process, message }) =>
      Report.yellow(Say.logged(Time.since(time, now), process, message, path)),
    ),
    Say.logQuiet,
  )
})
