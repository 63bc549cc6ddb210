/** Allows one sync at a time. The lock records its process, so a killed sync does not block the next one. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Liveness from "../../domain/base/Liveness.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Environment } from "../../services/Environment.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as SyncState from "./SyncState.ts"

const Holder = Schema.Struct({
  pid: Schema.NullOr(Schema.Int),
  processStart: Schema.NullOr(Schema.String),
  pidSpace: Schema.String,
  at: Schema.Finite,
})

/** How long a lock counts if its process cannot be checked from here. */
const TRUSTED_FOR_MS = 30 * Time.MINUTE
const RETRIES = { schedule: Schedule.spaced(250), times: 80 }

const probe = Effect.fnUntraced(function* (pid: number | null) {
  if (pid === null) return Liveness.unknown
  return (yield* (yield* Processes).probe([pid])).get(pid) ?? Liveness.unknown
})

export const isHeld: Effect.Effect<boolean, never, Environment | Processes | State> = Effect.gen(function* () {
  const holder = yield* (yield* State).load((yield* SyncState.paths).running, Holder)
  if (holder === undefined) return false
  const isHere = Liveness.isHere(yield* (yield* Processes).machine, holder.pidSpace)
  const found = isHere ? Liveness.ofProcess(yield* probe(holder.pid), holder.processStart) : Liveness.unknown
  const age = Math.abs((yield* Clock.currentTimeMillis) - holder.at)
  return found._tag === "Unknown" ? age < TRUSTED_FOR_MS : found._tag === "Alive"
})

const take = Effect.fnUntraced(function* (path: string) {
  if (yield* isHeld)
    return yield* SyncState.fail("busy", "Another memory sync is running. Try again when it has ended.")
  const pid = yield* OwnPid
  const self = yield* probe(pid)
  const holder: typeof Holder.Type = {
    pid,
    processStart: self._tag === "Alive" ? self.start : null,
    pidSpace: (yield* (yield* Processes).machine).pidSpace,
    at: yield* Clock.currentTimeMillis,
  }
  return yield* (yield* State).save(path, holder)
})

/** Waits up to 20 seconds for a running sync to end. */
export const holding = Effect.fnUntraced(function* <A, E, R>(work: Effect.Effect<A, E, R>) {
  const state = yield* State
  const { running, scratch } = yield* SyncState.paths
  const acquire = Effect.retry(state.locked(running, take(running)), {
    ...RETRIES,
    while: (error) => error._tag === "SyncError" && error.reason === "busy",
  })
  const clear = state.remove(scratch).pipe(Log.ignore("The sync's scratch folder could not be removed."))
  return yield* Effect.acquireUseRelease(
    Effect.interruptible(acquire),
    () => Effect.andThen(clear, work),
    () => Effect.andThen(clear, state.remove(running).pipe(Log.ignore("The sync's lock could not be removed."))),
  )
})
