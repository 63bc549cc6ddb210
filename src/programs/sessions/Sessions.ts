/** Keeps the roster current at the cost of what changed. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Semaphore from "effect/Semaphore"
import type { Liveness } from "../../domain/base/Liveness.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Presence from "../../domain/sessions/Presence.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { type Checkout, Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as FolderCache from "../base/FolderCache.ts"
import * as Cleanup from "./Cleanup.ts"

export interface Sessions {
  /** Flat folders to watch. The state's own exist; the host's may appear only with its first session. */
  readonly folders: ReadonlyArray<string>
  /** Reads only these absolute paths again, as a watcher reports them. A folder stands for all in it. */
  readonly refresh: (changed: ReadonlyArray<string>) => Effect.Effect<SessionList.SessionList>
  /** Looks at every file and process, and sweeps the dead. Call it first, then after each `pause`. */
  readonly rescan: Effect.Effect<SessionList.SessionList>
  readonly pause: Effect.Effect<void>
}

const isJson = (name: string): boolean => name.endsWith(".json")

const caches = Effect.gen(function* () {
  const state = yield* State
  const { folders } = yield* Environment
  return {
    beacons: yield* FolderCache.make({
      folder: state.absolute(Beacon.FOLDER),
      isFileName: isJson,
      maxBytes: Beacon.MAX_BYTES,
      decode: Beacon.validate,
    }),
    requests: yield* FolderCache.make({
      folder: state.absolute(Request.FOLDER),
      isFileName: isJson,
      maxBytes: Request.MAX_BYTES,
      decode: Request.validate,
    }),
    hosts: yield* FolderCache.make({
      folder: SessionFile.folder(folders),
      isFileName: SessionFile.isFileName,
      maxBytes: SessionFile.MAX_BYTES,
      isWrittenInPlace: true,
      decode: (_name, text) => Result.fromNullishOr(SessionFile.decode(text), () => "corrupt"),
    }),
  }
})

const track: Effect.Effect<Sessions, never, Core> = Effect.gen(function* () {
  const processes = yield* Processes
  const git = yield* Git
  const withState = Effect.provideService(State, yield* State)
  const { pidSpace } = yield* processes.machine
  const { beacons, requests, hosts } = yield* caches
  const all = [beacons, requests, hosts]
  const inTurn = (yield* Semaphore.make(1)).withPermits(1)
  const probed = new Map<number, Liveness>()
  // Looked up again whenever the host rewrites its file.
  const checkouts = new WeakMap<SessionFile.SessionFile, Checkout | undefined>()

  const locate = Effect.fnUntraced(function* (row: SessionList.Row, known: ReadonlyArray<SessionFile.SessionFile>) {
    const host = known.find(({ pid }) => pid === row.pid)
    if (host !== undefined && !checkouts.has(host)) checkouts.set(host, yield* git.checkout(host.cwd))
    const checkout = host && checkouts.get(host)
    return { ...row, workingCopy: checkout?.root ?? null, branch: checkout?.branch ?? null }
  })

  const assemble = Effect.gen(function* () {
    const stored = { beacons: beacons.values(), requests: requests.values(), hosts: hosts.values() }
    const pids = new Set([
      ...stored.beacons.map(({ pid }) => pid),
      ...stored.requests.map(({ waiter }) => waiter),
      ...stored.hosts.map(({ pid }) => pid),
    ])
    const unseen = [...pids].filter((pid): pid is number => pid !== null && !probed.has(pid))
    for (const [pid, liveness] of yield* processes.probe(unseen)) probed.set(pid, liveness)
    const evidence = { ...stored, pidSpace, processes: probed, now: yield* Clock.currentTimeMillis }
    const rows = yield* Effect.forEach(SessionList.rows(evidence), (row) =>
      row.driver === "unguarded" ? locate(row, stored.hosts) : Effect.succeed(row),
    )
    return { evidence, roster: { rows, skipped: beacons.skipped() + requests.skipped() } }
  })

  const refresh = Effect.fnUntraced(function* (changed: ReadonlyArray<string>) {
    for (const path of new Set(changed)) for (const cache of all) yield* cache.touch(path)
    return (yield* assemble).roster
  }, inTurn)

  const rescan = Effect.gen(function* () {
    for (const cache of all) yield* cache.scan
    probed.clear()
    const { evidence, roster } = yield* assemble
    for (const beacon of evidence.beacons)
      if (Presence.assess(beacon, evidence) === undefined) yield* withState(Cleanup.session(beacon.id))
    return roster
  }).pipe(inTurn)

  const pause = Effect.suspend(() => Effect.sleep(SessionList.rescanMs(probed.size)))

  return { pause, folders: all.map(({ folder }) => folder), refresh, rescan }
})

/** For a process that goes on watching. */
export const make: Effect.Effect<Sessions, never, Core> = Effect.gen(function* () {
  const files = yield* Files
  const state = yield* State
  for (const folder of [".", Beacon.FOLDER, Request.FOLDER])
    yield* files.secure(state.absolute(folder)).pipe(Log.ignore("The state folder cannot be used."))
  yield* Cleanup.leftovers
  return yield* track
})

/** One look. */
export const snapshot: Effect.Effect<SessionList.SessionList, never, Core> = Effect.andThen(
  Cleanup.leftovers,
  Effect.flatMap(track, ({ rescan }) => rescan),
)
