/** Keeps other processes out of a piece of work, by a file that only one of them can create. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type FileError, Files } from "./Files.ts"
import * as Log from "./Log.ts"

const STALE_MS = 3000
const RETRY_MS = 5
const RENEW_MS = 1000

const acquire = Effect.fnUntraced(function* (lock: string, staleMs: number): Effect.fn.Return<void, FileError, Files> {
  const files = yield* Files
  const isStale = Effect.zipWith(
    files.stat(lock),
    Clock.currentTimeMillis,
    (held, now) => held !== undefined && Math.abs(now - held.mtimeMs) > staleMs,
  )
  // This needs a lock of its own, or a second waiter would remove the lock that the first has just made.
  const takeOver = Effect.suspend(() => briefly(`${lock}.lock`, Effect.when(files.remove(lock), isStale)))
  while (!(yield* files.create(lock, ""))) yield* (yield* isStale) ? takeOver : Effect.sleep(RETRY_MS)
})

/** For short work. After `staleMs`, the lock counts as left behind by a killed process, and is taken over. */
export const briefly = <A, E, R>(
  lock: string,
  work: Effect.Effect<A, E, R>,
  staleMs: number = STALE_MS,
): Effect.Effect<A, E | FileError, R | Files> =>
  Effect.acquireUseRelease(
    acquire(lock, staleMs),
    () => work,
    () => Files.use((files) => files.remove(lock)).pipe(Log.ignore("A lock could not be removed.")),
  )

/** For work of any length: the holder renews the lock for as long as it lives. */
export const during = <A, E, R>(
  lock: string,
  work: Effect.Effect<A, E, R>,
): Effect.Effect<A, E | FileError, R | Files> => {
  const renew = Files.use((files) => files.append(lock, ".")).pipe(Log.ignore("A lock could not be renewed."))
  return briefly(lock, Effect.raceFirst(work, Effect.forever(Effect.delay(renew, RENEW_MS))), 10 * RENEW_MS)
}
