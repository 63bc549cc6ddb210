/** Reads every session's beacon. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Presence from "../../domain/sessions/Presence.ts"
import type { Entry } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import * as Cleanup from "./Cleanup.ts"
import * as LostSessions from "./LostSessions.ts"

export interface BeaconList {
  readonly beacons: ReadonlyArray<Beacon.Beacon>
  /** The beacons that sessions have left behind when they died. */
  readonly dead: ReadonlyArray<Beacon.Beacon>
  /** The number of files that are corrupt, oversized, misnamed or from a newer version. */
  readonly skipped: number
}

type Read = Result.Result<Beacon.Beacon, string>

/** Gives nothing for a file that was removed after it was listed. */
const read = ({ name, kind, isLink }: Entry): Effect.Effect<Read | undefined, never, State> =>
  kind !== "file" || isLink
    ? Effect.succeed(Result.fail("corrupt"))
    : State.use((state) => state.read(`${Beacon.FOLDER}/${name}`, Beacon.MAX_BYTES)).pipe(
        Effect.match({
          onFailure: () => Result.fail("unreadable"),
          onSuccess: (text) => (text === undefined ? undefined : Beacon.validate(name, text)),
        }),
      )

/** The sessions that are or may be running, except the one with the id `own`. */
export const look = Effect.fnUntraced(function* (own?: string): Effect.fn.Return<BeaconList, never, State | Processes> {
  const processes = yield* Processes
  const entries = yield* State.use((state) => state.list(Beacon.FOLDER)).pipe(
    Log.orElse("The sessions could not be listed.", []),
  )
  const isOther = ({ name }: Entry): boolean => name.endsWith(".json") && name.slice(0, -".json".length) !== own
  const results = yield* Effect.forEach(entries.filter(isOther), read)
  const [stored, rejected] = Arr.separate(results.filter((result) => result !== undefined))
  const machine = yield* processes.machine
  const valid = stored.map((beacon) => Beacon.upgrade(beacon, machine))
  const observation = {
    now: yield* Clock.currentTimeMillis,
    pidSpace: machine.pidSpace,
    bootedAt: machine.bootedAt,
    processes: yield* processes.probe(valid.flatMap(({ pid }) => pid ?? [])),
  }
  const assessed = valid.map((beacon) => Presence.assess(beacon, observation))
  return {
    beacons: assessed.filter((beacon) => beacon !== undefined),
    dead: valid.filter((_, index) => assessed[index] === undefined),
    skipped: rejected.length,
  }
})

/** Like `look`, and also puts away the sessions that have died. */
export const others = (own?: string): Effect.Effect<BeaconList, never, State | Processes> =>
  Effect.tap(look(own), ({ dead }) => Effect.forEach(dead, LostSessions.afterDeath, { concurrency: 16, discard: true }))

export const take: Effect.Effect<BeaconList, never, State | Processes> = others()

/**
 * Removes the files of killed sessions, which nothing else does where there is no status line or deck. An engine does
 * this at its start, and the classic hooks at a session's end.
 */
export const sweep: Effect.Effect<void, never, Processes | Session.Session | State> = Effect.gen(function* () {
  const session = yield* Session.Session
  // Without its beacon on disk, the files of a resumed session would look left over.
  yield* session.flush
  yield* others((yield* session.identity).id)
  yield* Cleanup.leftovers
})
