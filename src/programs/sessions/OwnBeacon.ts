/** Keeps this session's beacon. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import * as Activity from "../../domain/sessions/Activity.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import { State } from "../../services/State.ts"
import * as Beacons from "./Beacons.ts"
import * as Cleanup from "./Cleanup.ts"

/** Half the time for which a beacon counts as fresh. Every heartbeat wakes every open deck. */
const HEARTBEAT_MS = Time.MINUTE
const PATIENCE_MS = 4000
const LOOK_MS = 25

const locate = Effect.gen(function* () {
  const { cwd, driver, transcript } = yield* Session.identity
  const checkout = yield* Git.use((git) => git.checkout(cwd))
  const attended = yield* SessionUi.use((surface) => surface.isAttended)
  return {
    cwd,
    driver,
    attended,
    transcript: transcript ?? null,
    workingCopy: checkout?.root ?? null,
    branch: checkout?.branch ?? null,
  }
})

/** The process behind a session id changes when the session is resumed. */
const introduce = Effect.fnUntraced(function* (pid: number | null, now: number) {
  const processes = yield* Processes
  const { variables } = yield* Environment
  const { id } = yield* Session.identity
  const [place, found, { pidSpace }, tty] = yield* Effect.all(
    [
      locate,
      processes.probe(pid === null ? [] : [pid]),
      processes.machine,
      pid === null ? Effect.undefined : processes.tty(pid),
    ],
    { concurrency: "unbounded" },
  )
  const process = pid === null ? undefined : found.get(pid)
  const beacon: Beacon.Beacon = {
    ...Beacon.blank(now),
    ...place,
    id,
    pid,
    processStart: process?._tag === "Alive" ? process.start : null,
    pidSpace,
    terminal: Beacon.terminalOf(variables, tty),
  }
  return beacon
})

export const read: Effect.Effect<Beacon.Beacon | undefined, never, Session.Session> = Session.read(Beacon.document)

/** Changes the beacon, if the session has one. */
export const update = (change: (beacon: Beacon.Beacon) => Beacon.Beacon): Effect.Effect<void, never, Session.Session> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    Session.update(Beacon.document, (beacon) => beacon && Beacon.stamp(beacon, change(beacon), now, HEARTBEAT_MS)),
  )

export const observe = Effect.fnUntraced(function* (event: SessionEvent) {
  const now = yield* Clock.currentTimeMillis
  const pid = Beacon.toPid((yield* Environment).variables.CLAUDE_PID)
  const known = yield* read
  if (known?.pid !== pid) {
    if (known !== undefined) yield* Cleanup.requests(known.id)
    const fresh = yield* introduce(pid, now)
    yield* Session.update(Beacon.document, (beacon) => (beacon?.pid === pid ? beacon : Beacon.fit(fresh)))
  }
  const place = known?.pid === pid && Activity.mayHaveMoved(event) ? yield* locate : {}
  yield* update((beacon) => Activity.apply({ ...beacon, ...place }, event, now))
  // Without a status line or a deck, as in `-p` runs, nothing else would sweep the beacons of killed sessions.
  if (event._tag === "Ended") yield* Effect.andThen(Beacons.others(known?.id), Cleanup.leftovers)
})

/** For classic hooks, which get no event when a dialog closes. It never brings back a session that has ended. */
export const resume: Effect.Effect<void, never, Session.Session> = Effect.gen(function* () {
  const now = yield* Clock.currentTimeMillis
  if ((yield* read) !== undefined)
    yield* update((beacon) => Activity.apply(beacon, { _tag: "Resumed", isBusy: true }, now))
})

/** Names this process as the session's engine, so that the doctor can tell whether it is alive. */
export const nameEngine: Effect.Effect<void, never, Processes | Session.Session> = Effect.gen(function* () {
  const pid = yield* OwnPid
  if ((yield* read)?.engine?.pid === pid) return
  const found = (yield* Processes.use(({ probe }) => probe([pid]))).get(pid)
  yield* update((beacon) => ({ ...beacon, engine: { pid, start: found?._tag === "Alive" ? found.start : null } }))
})

/** Whether another hook of this start writes the beacon within a few seconds. True where none could be written. */
export const appears: Effect.Effect<boolean, never, Environment | Session.Session | State> = Effect.gen(function* () {
  const pid = Beacon.toPid((yield* Environment).variables.CLAUDE_PID)
  const isThere = Effect.map(read, (beacon) => beacon?.pid === pid)
  const [state, probe] = [yield* State, `${Beacon.FOLDER}/${yield* OwnPid}.tmp`]
  yield* Effect.andThen(state.write(probe, ""), state.remove(probe))
  for (let waitedMs = 0; waitedMs < PATIENCE_MS && !(yield* isThere); waitedMs += LOOK_MS) yield* Effect.sleep(LOOK_MS)
  return yield* isThere
}).pipe(Log.orElse("It is unknown whether this session is guarded.", true))
