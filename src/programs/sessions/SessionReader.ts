/** Reads the list of sessions from the files on disk. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Semaphore from "effect/Semaphore"
import type { Liveness } from "../../domain/base/Liveness.ts"
import * as Stored from "../../domain/base/Stored.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Lost from "../../domain/sessions/Lost.ts"
import * as Presence from "../../domain/sessions/Presence.ts"
import * as ReadMarks from "../../domain/sessions/ReadMarks.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { type Checkout, Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as FolderCache from "../base/FolderCache.ts"
import * as Cleanup from "./Cleanup.ts"
import * as Costs from "./Costs.ts"
import * as LostSessions from "./LostSessions.ts"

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
const reader = Effect.fnUntraced(function* (withLost: boolean) {
  const [processes, git, state] = [yield* Processes, yield* Git, yield* State]
  const { folders } = yield* Environment
  const [files, machine] = [yield* Files, yield* processes.machine]
  const stateCache = <A>(folder: string, maxBytes: number, decode: FolderCache.Definition<A>["decode"]) =>
    FolderCache.make({ folder: state.absolute(folder), isFileName: isJson, maxBytes, decode })
  const beacons = yield* stateCache(Beacon.FOLDER, Beacon.MAX_BYTES, Beacon.validate)
  const requests = yield* stateCache(Request.FOLDER, Request.MAX_BYTES, Request.validate)
  const marks = yield* stateCache(ReadMarks.FOLDER, ReadMarks.MAX_BYTES, (_name, text) =>
    Stored.decode(ReadMarks.ReadMarks, text),
  )
  const lost = yield* stateCache(Lost.FOLDER, Beacon.MAX_BYTES, Beacon.validate)
  const ownFolder = SessionFile.folder(folders)
  const hosts = new Map([[ownFolder, yield* hostCache(ownFolder)]])
  const caches = () => [beacons, requests, marks, ...(withLost ? [lost] : []), ...hosts.values()]
  const inTurn = (yield* Semaphore.make(1)).withPermits(1)
  const probed = new Map<number, Liveness>()
  // The key is the decoded file, so the branch is looked up again whenever Claude Code rewrites that file.
  const checkouts = new WeakMap<SessionFile.SessionFile, Checkout | undefined>()

  // Read only at a rescan, so that neither the first frame nor a change waits for it.
  let spent: Pick<SessionList.SessionList, "costTodayUsd"> = {}

  const locate = Effect.fnUntraced(function* (row: SessionList.Row, known: ReadonlyArray<SessionFile.SessionFile>) {
    const host = known.find(({ pid }) => pid === row.pid)
    if (host !== undefined && !checkouts.has(host)) checkouts.set(host, yield* git.checkout(host.cwd))
    const checkout = host && checkouts.get(host)
    return { ...row, workingCopy: checkout?.root ?? null, branch: checkout?.branch ?? null }
  })

  /** Claude Code's files: for a session that we know from that session's folder, and for the others from ours. */
  const hostFiles = Effect.fnUntraced(
    function* (local: ReadonlyArray<Beacon.Beacon>) {
      const newestLast = local.toSorted((one, other) => one.startedAt - other.startedAt)
      const folderOf = new Map(newestLast.map((beacon) => [beacon.pid, SessionFile.folder(folders, beacon)]))
      const folderOfLost = new Map(lost.values().map((record) => [record.id, SessionFile.folder(folders, record)]))
      const needed = new Set([ownFolder, ...folderOf.values(), ...folderOfLost.values()])
      for (const folder of hosts.keys()) if (!needed.has(folder)) hosts.delete(folder)
      for (const folder of needed)
        if (!hosts.has(folder)) hosts.set(folder, yield* Effect.tap(hostCache(folder), ({ scan }) => scan))
      return [...hosts].flatMap(([folder, { values }]) =>
        values().filter(
          ({ pid, sessionId }) => (folderOf.get(pid) ?? folderOfLost.get(sessionId) ?? ownFolder) === folder,
        ),
      )
    },
    Effect.provideService(Files, files),
  )

  const assemble = Effect.gen(function* () {
    const { pidSpace, bootedAt } = machine
    const all = beacons.values().map((beacon) => Beacon.upgrade(beacon, machine))
    const local = all.filter((beacon) => beacon.pidSpace === pidSpace)
    const stored = { beacons: all, requests: requests.values(), hosts: yield* hostFiles(local) }
    const pids = [...stored.beacons, ...stored.hosts].map(({ pid }) => pid)
    const unseen = [...new Set([...pids, ...stored.requests.map(({ waiter }) => waiter)])].filter(
      (pid): pid is number => pid !== null && !probed.has(pid),
    )
    for (const [pid, liveness] of yield* processes.probe(unseen)) probed.set(pid, liveness)
    const evidence = {
      ...stored,
      lost: lost.values(),
      pidSpace,
      bootedAt,
      processes: probed,
      now: yield* Clock.currentTimeMillis,
    }
    const [seen] = marks.values()
    const rows = yield* Effect.forEach(SessionList.rows(evidence), (row) =>
      row.driver === "unguarded" ? locate(row, stored.hosts) : Effect.succeed(SessionList.withUnread(row, seen)),
    )
    return { evidence, list: { rows, skipped: beacons.skipped() + requests.skipped() + lost.skipped(), ...spent } }
  })

  const scan = Effect.suspend(() => Effect.forEach(caches(), (cache) => cache.scan, { discard: true }))

  /** Reads these absolute paths again. A folder stands for every file in it. */
  const refresh = Effect.fnUntraced(function* (changed: ReadonlyArray<string>) {
    const lostBefore = lost.values().length
    for (const path of new Set(changed)) for (const cache of caches()) yield* cache.touch(path)
    // A session that was reopened must stay on the list, even if the report of its new files comes later.
    if (lost.values().length < lostBefore) yield* scan
    // Check a lost session's process again. If it still counted as alive, a reopened session would be listed twice.
    for (const { pid } of lost.values()) if (pid !== null && probed.get(pid)?._tag === "Alive") probed.delete(pid)
    return (yield* assemble).list
  }, inTurn)

  const wasContinued = Effect.fnUntraced(
    function* (record: Beacon.Beacon) {
      const stat = record.transcript === null ? undefined : yield* files.stat(record.transcript)
      return stat !== undefined && Lost.wasContinued(record, stat.mtimeMs)
    },
    Log.orElseQuietly("A transcript could not be checked.", false),
  )

  const rescan = Effect.gen(function* () {
    yield* scan
    probed.clear()
    spent = { costTodayUsd: (yield* Costs.today).costUsd }
    const { evidence, list } = yield* assemble
    // A process that is still starting may yet fail to load the conversation.
    const undecided = list.rows.filter((row) => SessionList.isLost(row) || row.status === "unknown")
    const listed = new Set(undecided.map(({ id }) => id))
    const over = yield* Effect.filter(evidence.lost, (record) =>
      listed.has(record.id) ? wasContinued(record) : Effect.succeed(true),
    )
    const dead = evidence.beacons.filter((beacon) => Presence.assess(beacon, evidence) === undefined)
    for (const { id } of over) yield* LostSessions.forget(id)
    for (const beacon of dead) yield* LostSessions.afterDeath(beacon)
    return withLost && over.length + dead.length > 0 ? (yield* Effect.andThen(scan, assemble)).list : list
  }).pipe(Effect.provideService(State, state), inTurn)

  yield* Cleanup.leftovers
  const pause = Effect.suspend(() => Effect.sleep(SessionList.rescanMs(probed.size)))
  return { folders: () => caches().map(({ folder }) => folder), refresh, rescan, pause }
})

export const make: ReturnType<typeof reader> = reader(true)

/** The sessions that run, for a program that needs them once. It does not read the lost ones. */
export const snapshot: Effect.Effect<SessionList.SessionList, never, Environment | Files | Git | Processes | State> =
  Effect.flatMap(reader(false), ({ rescan }) => rescan)

export const snapshotWithLost: typeof snapshot = Effect.flatMap(make, ({ rescan }) => rescan)
