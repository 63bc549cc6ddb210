/** The list of sessions, kept up to date. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Result from "effect/Result"
import * as Schedule from "effect/Schedule"
import * as Semaphore from "effect/Semaphore"
import * as Stream from "effect/Stream"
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
import { Watcher } from "../../services/Watcher.ts"
import * as FolderCache from "../base/FolderCache.ts"
import * as Cleanup from "./Cleanup.ts"

export interface Change {
  readonly list: SessionList.SessionList
  /** Whether every file and process was checked, not only the files that changed. */
  readonly isRescan: boolean
}

export class Sessions extends Context.Service<
  Sessions,
  {
    /** Reads only watchdeck's own files, which is enough for a first frame. */
    readonly preview: Effect.Effect<SessionList.SessionList>
    /** The list as it was last read. */
    readonly current: Effect.Effect<SessionList.SessionList>
    /** Checks every file and process, and removes the files of dead sessions. */
    readonly rescan: Effect.Effect<SessionList.SessionList>
    /** A new list after each change on disk, and after each periodic rescan. It never ends, and takes one consumer. */
    readonly changes: Stream.Stream<Change>
    /** Makes `changes` rescan now. */
    readonly reload: Effect.Effect<void>
  }
>()("watchdeck/Sessions") {}

/** The pause after each change, so that a burst of changes is read once. */
const GATHER_MS = 20
/** For a folder that cannot be watched, as when the system has no watches left. */
const POLL_MS = 500
const EVERYTHING = "*"

const isJson = (name: string): boolean => name.endsWith(".json")

const hostCache = (folder: string) =>
  FolderCache.make({
    folder,
    isFileName: SessionFile.isFileName,
    maxBytes: SessionFile.MAX_BYTES,
    isWrittenInPlace: true,
    decode: (_name, text) => Result.fromNullishOr(SessionFile.decode(text), () => "corrupt"),
  })

/** Keeps the decoded files in memory, and reads only those that have changed. */
const makeReader = Effect.gen(function* () {
  const [processes, git, state] = [yield* Processes, yield* Git, yield* State]
  const { folders } = yield* Environment
  const [files, machine] = [yield* Files, yield* processes.machine]
  const stateCache = <A>(folder: string, maxBytes: number, decode: FolderCache.Definition<A>["decode"]) =>
    FolderCache.make({ folder: state.absolute(folder), isFileName: isJson, maxBytes, decode })
  const beacons = yield* stateCache(Beacon.FOLDER, Beacon.MAX_BYTES, Beacon.validate)
  const requests = yield* stateCache(Request.FOLDER, Request.MAX_BYTES, Request.validate)
  const ownFolder = SessionFile.folder(folders)
  const hosts = new Map([[ownFolder, yield* hostCache(ownFolder)]])
  const caches = () => [beacons, requests, ...hosts.values()]
  const inTurn = (yield* Semaphore.make(1)).withPermits(1)
  const probed = new Map<number, Liveness>()
  // The key is the decoded file, so the branch is looked up again whenever Claude Code rewrites that file.
  const checkouts = new WeakMap<SessionFile.SessionFile, Checkout | undefined>()

  const locate = Effect.fnUntraced(function* (row: SessionList.Row, known: ReadonlyArray<SessionFile.SessionFile>) {
    const host = known.find(({ pid }) => pid === row.pid)
    if (host !== undefined && !checkouts.has(host)) checkouts.set(host, yield* git.checkout(host.cwd))
    const checkout = host && checkouts.get(host)
    return { ...row, workingCopy: checkout?.root ?? null, branch: checkout?.branch ?? null }
  })

  /** Claude Code's files: for a session with a beacon from that session's folder, and for the others from ours. */
  const hostFiles = Effect.fnUntraced(
    function* (local: ReadonlyArray<Beacon.Beacon>) {
      const newestLast = local.toSorted((one, other) => one.startedAt - other.startedAt)
      const folderOf = new Map(newestLast.map((beacon) => [beacon.pid, SessionFile.folder(folders, beacon)]))
      const needed = new Set([ownFolder, ...folderOf.values()])
      for (const folder of hosts.keys()) if (!needed.has(folder)) hosts.delete(folder)
      for (const folder of needed)
        if (!hosts.has(folder)) hosts.set(folder, yield* Effect.tap(hostCache(folder), ({ scan }) => scan))
      return [...hosts].flatMap(([folder, { values }]) =>
        values().filter(({ pid }) => (folderOf.get(pid) ?? ownFolder) === folder),
      )
    },
    Effect.provideService(Files, files),
  )

  const assemble = Effect.gen(function* () {
    const { pidSpace } = machine
    const all = beacons.values().map((beacon) => Beacon.upgrade(beacon, machine))
    const local = all.filter((beacon) => beacon.pidSpace === pidSpace)
    const stored = { beacons: all, requests: requests.values(), hosts: yield* hostFiles(local) }
    const pids = [...stored.beacons, ...stored.hosts].map(({ pid }) => pid)
    const unseen = [...new Set([...pids, ...stored.requests.map(({ waiter }) => waiter)])].filter(
      (pid): pid is number => pid !== null && !probed.has(pid),
    )
    for (const [pid, liveness] of yield* processes.probe(unseen)) probed.set(pid, liveness)
    const evidence = { ...stored, pidSpace, processes: probed, now: yield* Clock.currentTimeMillis }
    const rows = yield* Effect.forEach(SessionList.rows(evidence), (row) =>
      row.driver === "unguarded" ? locate(row, stored.hosts) : Effect.succeed(row),
    )
    return { evidence, list: { rows, skipped: beacons.skipped() + requests.skipped() } }
  })

  /** Reads these absolute paths again. A folder stands for every file in it. */
  const refresh = Effect.fnUntraced(function* (changed: ReadonlyArray<string>) {
    for (const path of new Set(changed)) for (const cache of caches()) yield* cache.touch(path)
    return (yield* assemble).list
  }, inTurn)

  const rescan = Effect.gen(function* () {
    for (const cache of caches()) yield* cache.scan
    probed.clear()
    const { evidence, list } = yield* assemble
    for (const beacon of evidence.beacons)
      if (Presence.assess(beacon, evidence) === undefined) yield* Cleanup.session(beacon.id)
    return list
  }).pipe(Effect.provideService(State, state), inTurn)

  yield* Cleanup.leftovers
  const pause = Effect.suspend(() => Effect.sleep(SessionList.rescanMs(probed.size)))
  return { folders: () => caches().map(({ folder }) => folder), refresh, rescan, pause }
})

/** The list, for a command that reads it once. */
export const snapshot: Effect.Effect<SessionList.SessionList, never, Core> = Effect.flatMap(
  makeReader,
  (reader) => reader.rescan,
)

export const layer: Layer.Layer<Sessions, never, Core | Watcher> = Layer.effect(
  Sessions,
  Effect.gen(function* () {
    const [files, state, watcher] = [yield* Files, yield* State, yield* Watcher]
    const ownFolders = [".", Beacon.FOLDER, Request.FOLDER].map(state.absolute)
    for (const folder of ownFolders) yield* files.secure(folder).pipe(Log.ignore("The state folder cannot be used."))
    const { folders, refresh, rescan, pause } = yield* makeReader
    const changed = yield* Queue.unbounded<string>()
    const report = (path: string): void => void Queue.offerUnsafe(changed, path)
    const reload = Effect.sync(() => report(EVERYTHING))

    const follow = Effect.fnUntraced(function* (folder: string) {
      yield* watcher.watch(folder, report)
      yield* Effect.sleep(POLL_MS)
      if (yield* files.stat(folder).pipe(Log.orElse("A folder could not be checked.", undefined))) report(folder)
    })
    const changes = Effect.gen(function* () {
      const watching = yield* FiberMap.make<string>()
      // The folders change as sessions under other CLAUDE_CONFIG_DIRs start and end.
      const watchFolders = Effect.gen(function* () {
        for (const [folder] of [...watching]) if (!folders().includes(folder)) yield* FiberMap.remove(watching, folder)
        for (const folder of folders())
          if (!FiberMap.hasUnsafe(watching, folder))
            yield* FiberMap.run(watching, folder, Effect.forever(follow(folder)))
      })
      yield* watchFolders
      const rescanRegularly = Effect.forever(Effect.andThen(pause, reload))
      return Stream.fromEffectSchedule(Queue.takeAll(changed), Schedule.spaced(GATHER_MS)).pipe(
        Stream.mapEffect((paths) => {
          const isRescan = paths.includes(EVERYTHING)
          return Effect.map(isRescan ? rescan : refresh(paths), (list) => ({ list, isRescan }))
        }),
        Stream.tap(() => watchFolders),
        Stream.mergeEffect(Effect.raceFirst(rescanRegularly, Effect.orDie(FiberMap.join(watching)))),
      )
    }).pipe(Stream.unwrap)
    return { preview: refresh(ownFolders), current: refresh([]), rescan, changes, reload }
  }),
)
