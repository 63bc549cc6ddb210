/** Starts Claude Code in a new window, for a task or for a lost session, and waits until it runs. */
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Liveness from "../../domain/base/Liveness.ts"
import * as Path from "../../domain/base/Path.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as Lost from "../../domain/sessions/Lost.ts"
import * as PluginFolders from "../../domain/sessions/PluginFolders.ts"
import * as SessionDocument from "../../domain/sessions/SessionDocument.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type * as Launch from "../../domain/terminal/Launch.ts"
import * as Resumption from "../../domain/terminal/Resumption.ts"
import * as Task from "../../domain/terminal/Task.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, isFolder } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Lock from "../../services/Lock.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Cleanup from "../sessions/Cleanup.ts"
import * as LostSessions from "../sessions/LostSessions.ts"
import * as SessionReader from "../sessions/SessionReader.ts"
import * as ClaudeCommand from "./ClaudeCommand.ts"
import * as NewWindow from "./NewWindow.ts"
import { fail } from "./TerminalCommand.ts"

const POLL = Schedule.spaced(250)
const START_MS = 10_000
const RESUME_MS = 30_000
const SHUTDOWN_MS = 10_000

const Process = Schema.Struct({ pid: Schema.NullOr(Liveness.Pid), processStart: Schema.NullOr(Schema.String) })
/** The last process that was started to resume a lost session. It may still wait at a question of Claude Code's. */
const opening = SessionDocument.make("opening", Process)

const probe = Effect.fnUntraced(function* ({ pid, processStart }: typeof Process.Type) {
  const found = pid === null ? undefined : (yield* Processes.use((processes) => processes.probe([pid]))).get(pid)
  return Liveness.ofProcess(found ?? Liveness.unknown, processStart)
})

/** Starts at the same time can break the login that sessions share, so all processes take turns. */
const inTurn = <A, E, R>(work: Effect.Effect<A, E, R>) =>
  State.use((state) => Lock.during(state.absolute(`${Cleanup.LAUNCHES}/turn.lock`), Effect.scoped(work)))

const becomesTrue = <E, R>(check: Effect.Effect<boolean, E, R>, withinMs: number): Effect.Effect<boolean, E, R> =>
  Effect.timeoutOrElse(Effect.repeat(check, { until: (isTrue) => isTrue, schedule: POLL }), {
    duration: withinMs,
    orElse: () => Effect.succeed(false),
  })

/** Whether the window's session has finished starting. Fails if its process has ended. `session` is its id, if known. */
const hasStarted = Effect.fnUntraced(function* (window: NewWindow.NewWindow, launch: Launch.Launch, session?: string) {
  const { pid } = window
  if ((yield* probe({ pid, processStart: null }))._tag === "Dead") {
    const words = yield* window.lastWords
    return yield* fail("failed", `Claude Code ended as it started${words && `: ${words}`}`)
  }
  const claudeFolder = launch.claudeFolder ?? Path.join((yield* Environment).folders.home, ".claude")
  const host = yield* SessionFiles.read({ pid, claudeFolder })
  if (host !== undefined)
    return SessionFile.status(host) !== "unknown" && (session ?? host.sessionId) === host.sessionId
  // `claude` may be a wrapper, whose child is the session.
  if (session === undefined) return false
  return (yield* SessionReader.snapshot).rows.some(({ id, status }) => hostId(id) === session && status !== "unknown")
})

/** Gives what was opened. Without a prompt, the user types the first one there, so that window takes the focus. */
export const start = Effect.fnUntraced(function* (task: Task.Task) {
  const { folders, cwd, variables } = yield* Environment
  const folder = Path.resolve(cwd, Path.expand(task.folder, folders.home))
  const objection = Task.objection(task)
  if (objection !== undefined) return yield* fail("unsupported", objection)
  if (!(yield* isFolder(folder))) return yield* fail("bad folder", `${folder} is not a folder`)
  if (task.inWorktree && (yield* Git.use((git) => git.checkout(folder))) === undefined)
    return yield* fail("bad folder", `${folder} is not in a git repository, so it can have no worktree`)

  const claudeFolder = variables.CLAUDE_CONFIG_DIR ? folders.claude : undefined
  const argv = [...(yield* ClaudeCommand.withPlugins(claudeFolder, [])), ...Task.args(task)]
  const launch = { name: Path.name(folder), folder, argv, claudeFolder, takesFocus: !Task.hasPrompt(task) }
  return yield* Effect.gen(function* () {
    const window = yield* NewWindow.open(launch)
    const isPlain = !Task.hasPrompt(task) && !task.inWorktree
    return isPlain || window.pid === null || (yield* becomesTrue(hasStarted(window, launch), START_MS))
      ? window.description
      : `${window.description}, where Claude Code may be asking whether you trust the folder`
  }).pipe(inTurn)
})

/** The record of a session that is lost, once no process has it open. */
const closed = Effect.fnUntraced(function* (id: string) {
  const row = (yield* SessionReader.snapshotWithLost).rows.find((each) => each.id === id)
  if (row !== undefined && !SessionList.isLost(row)) return yield* fail("running", "it is running already")
  const record = row && (yield* LostSessions.read(id))
  if (record === undefined) return yield* fail("gone", "it is not among the lost sessions")
  const earlier = yield* State.use((state) => state.load(opening.path(id), opening.schema))
  if (earlier !== undefined && (yield* probe(earlier))._tag === "Alive" && earlier.pid !== record.pid)
    return yield* fail("running", `it is being reopened already, by process ${earlier.pid}; look at that window`)
  const isHere = Liveness.isHere(yield* Processes.use(({ machine }) => machine), record.pidSpace)
  const hasEnded = Effect.map(probe(record), ({ _tag }) => _tag !== "Alive")
  if (isHere && !(yield* becomesTrue(hasEnded, SHUTDOWN_MS)))
    return yield* fail("running", `its process ${record.pid} has not ended yet`)
  return record
})

/** Gives what was opened. After a failure, the session is still lost. */
export const resume = Effect.fnUntraced(function* (id: string) {
  const [state, { folders, variables }] = [yield* State, yield* Environment]
  const record = yield* closed(id)
  const { transcript } = record
  const folder = Resumption.folder(record)
  if (!(yield* isFolder(folder))) return yield* fail("bad folder", `its folder ${folder} is gone`)
  const isEmpty = transcript !== null && (yield* Files.use((files) => files.stat(transcript))) === undefined
  if (isEmpty && Lost.wasUsed(record))
    return yield* fail("gone", `it has no conversation to resume, because ${transcript} does not exist`)

  const claudeFolder = Resumption.claudeFolder(record, folders, variables)
  const { path, schema } = PluginFolders.document()
  const plugins = (yield* state.load(path(id), schema))?.folders ?? []
  // Claude Code stores nothing before the first prompt, so such a session starts afresh under its id.
  const option = isEmpty ? "--session-id" : "--resume"
  const argv = [...(yield* ClaudeCommand.withPlugins(claudeFolder, plugins)), option, hostId(id)]
  const launch = { name: Path.name(folder), folder, argv, claudeFolder, takesFocus: false }
  const window = yield* NewWindow.open(launch)
  const started = yield* probe({ pid: window.pid, processStart: null })
  if (started._tag === "Alive") yield* state.save(opening.path(id), { pid: window.pid, processStart: started.start })
  if (!(yield* becomesTrue(hasStarted(window, launch, hostId(id)), RESUME_MS)))
    return yield* fail(
      "failed",
      `Claude Code has not loaded it yet, and may be asking something in ${window.description}`,
    )
  // It may have been killed again meanwhile.
  if ((yield* LostSessions.read(id))?.pid === record.pid) yield* LostSessions.forget(id)
  return window.description
}, inTurn)
