/** Keeps the sessions that were killed, so that they can be resumed, and removes the files of all others that end. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Lost from "../../domain/sessions/Lost.ts"
import * as SessionDocument from "../../domain/sessions/SessionDocument.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import { Session } from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import * as Cleanup from "./Cleanup.ts"
import * as HistoryLog from "./HistoryLog.ts"

export const read = (id: string): Effect.Effect<Beacon.Beacon | undefined, never, State> =>
  State.use((state) => state.load(Lost.path(id), Beacon.Beacon))

/** The one place at which a session becomes lost. It runs once for each loss, however many processes notice it. */
const becomeLost = Effect.fnUntraced(function* (beacon: Beacon.Beacon) {
  const state = yield* State
  yield* state.save(Lost.path(beacon.id), Beacon.fit({ ...beacon, since: yield* Clock.currentTimeMillis }))
  yield* HistoryLog.recordLoss(beacon)
})

/** Removes the beacon and the requests of a process that is over. The documents stay if its session is lost. */
const settle = Effect.fnUntraced(function* (seen: Beacon.Beacon, isLost: boolean) {
  const { id } = seen
  const state = yield* State
  const beacon = yield* state.load(Beacon.document.path(id), Beacon.Beacon)
  // Another process was quicker, or the session runs again.
  if (beacon === undefined || !Lost.isSameProcess(beacon, seen)) return
  const record = yield* read(id)
  if (record === undefined || !Lost.isSameProcess(record, beacon)) {
    const { path, schema } = Lost.intendedEnd()
    if (!isLost || (yield* state.load(path(id), schema))?.pid === beacon.pid)
      return yield* Effect.andThen(state.remove(Lost.path(id)), Cleanup.session(id))
    yield* becomeLost(beacon)
  }
  yield* state.remove(Beacon.document.path(id))
  yield* Cleanup.requests(id)
})

const settleInTurn = (beacon: Beacon.Beacon, isLost: boolean): Effect.Effect<void, never, State> =>
  State.use((state) => state.locked(Beacon.document.path(beacon.id), settle(beacon, isLost))).pipe(
    Log.ignore("A session that is over could not be put away."),
  )

/** For a session that has left its beacon behind. */
export const afterDeath = (beacon: Beacon.Beacon): Effect.Effect<void, never, State> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    settleInTurn(beacon, Lost.isLostByDeath(beacon) && !(beacon.pid === null && Lost.hasExpired(beacon, now))),
  )

/** The engine of a `-p` run reports the end itself, also when the run was killed. */
const wasCutOff = Effect.fnUntraced(function* (beacon: Beacon.Beacon) {
  const { pid, transcript } = beacon
  if (pid === null) return false
  if ((yield* Environment).variables.CLAUDE_CODE_SESSION_ATTENDED === "0" || !beacon.attended)
    return Lost.isLostByDeath(beacon) && (yield* Processes.use(({ probe }) => probe([pid]))).get(pid)?._tag === "Dead"
  if (Lost.wasUsed(beacon)) return true
  // A resumed session has a conversation before its first prompt.
  const stat = Files.use((files) => (transcript === null ? Effect.undefined : files.stat(transcript)))
  return (yield* stat.pipe(Log.orElse("A transcript could not be checked.", undefined))) !== undefined
})

/** For this session, once every feature has seen its end. */
export const afterEnd = Effect.fnUntraced(function* (
  reason: string,
): Effect.fn.Return<void, never, Environment | Files | Processes | Session | State> {
  const session = yield* Session
  const [{ id }, beacon] = [yield* session.identity, yield* session.read(Beacon.document)]
  const isLost = beacon !== undefined && Lost.mayBeSignal(reason) && (yield* wasCutOff(beacon))
  if (isLost) yield* session.flush
  yield* session.forget
  const record = yield* read(id)
  // Claude Code can report one end twice, and the second report must not undo the first.
  if (beacon !== undefined && (isLost || (record !== undefined && Lost.isSameProcess(record, beacon))))
    return yield* settleInTurn(beacon, isLost)
  if (record !== undefined) yield* forget(id)
  yield* Cleanup.session(id)
})

/** Call this before ending a session by a signal, so that it does not count as lost. */
export const intendEnd = (session: Pick<Beacon.Beacon, "id" | "pid">): Effect.Effect<void, FileError, State> =>
  State.use((state) => state.save(Lost.intendedEnd().path(session.id), { pid: session.pid }))

/** For a session that runs again. It keeps its documents. */
export const forget = (id: string): Effect.Effect<void, never, State> =>
  State.use((state) => state.remove(Lost.path(id))).pipe(Log.ignore("A lost session could not be removed."))

export const dismiss = (id: string): Effect.Effect<void, FileError, State> =>
  State.use((state) => Effect.andThen(state.remove(Lost.path(id)), state.remove(SessionDocument.folder(id))))
