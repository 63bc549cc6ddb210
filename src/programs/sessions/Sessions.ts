/** The list of sessions, kept up to date. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Schedule from "effect/Schedule"
import * as Stream from "effect/Stream"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Lost from "../../domain/sessions/Lost.ts"
import * as ReadMarks from "../../domain/sessions/ReadMarks.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import { Watcher } from "../../services/Watcher.ts"
import * as SessionReader from "./SessionReader.ts"

export interface Change {
  readonly list: SessionList.SessionList
  /** Whether every file and process was checked, not only the files that changed. */
  readonly isRescan: boolean
}

export class Sessions extends Context.Service<
  Sessions,
  {
    /** Reads only the beacons and requests, which is enough for a first frame. */
    readonly preview: Effect.Effect<SessionList.SessionList>
    /** The list as it was last read. */
    readonly current: Effect.Effect<SessionList.SessionList>
    /** Checks every file and process, and puts away the sessions that have died. */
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

export const snapshot: typeof SessionReader.snapshot = SessionReader.snapshot
export const snapshotWithLost: typeof snapshot = SessionReader.snapshotWithLost

export const layer: Layer.Layer<Sessions, never, Environment | Files | Git | Processes | State | Watcher> =
  Layer.effect(
    Sessions,
    Effect.gen(function* () {
      const [files, state, watcher] = [yield* Files, yield* State, yield* Watcher]
      const ownFolders = [".", Beacon.FOLDER, Request.FOLDER, ReadMarks.FOLDER].map(state.absolute)
      for (const folder of [...ownFolders, state.absolute(Lost.FOLDER)])
        yield* files.secure(folder).pipe(Log.ignore("The state folder cannot be used."))
      const { folders, refresh, rescan, pause } = yield* SessionReader.make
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
          for (const [folder] of [...watching])
            if (!folders().includes(folder)) yield* FiberMap.remove(watching, folder)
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
