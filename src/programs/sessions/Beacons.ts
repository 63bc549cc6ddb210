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
import { State } from "../../services/State.ts"
import * as Cleanup from "./Cleanup.ts"

export interface Survey {
  readonly beacons: ReadonlyArray<Beacon.Beacon>
  /** The ids of the sessions that have died and left their beacon. */
  readonly dead: ReadonlyArray<string>
  /** Files that are corrupt, oversized, misnamed or newer. */
  readonly skipped: number
}

/** Nothing for a file that has gone since it was listed. */
export const read = ({
  name,
  kind,
  isLink,
  size,
}: Entry): Effect.Effect<Result.Result<Beacon.Beacon, Beacon.Rejection> | undefined, never, State> =>
  kind !== "file" || isLink
    ? Effect.succeed(Result.fail("corrupt"))
    : Effect.match(
        State.use((state) => state.read(`${Beacon.FOLDER}/${name}`, Beacon.MAX_BYTES)),
        {
          onFailure: () => Result.fail<Beacon.Rejection>(size > Beacon.MAX_BYTES ? "oversized" : "corrupt"),
          onSuccess: (text) => (text === undefined ? undefined : Beacon.validate(name, text)),
        },
      )

/** The sessions that run or may run, but for the one named. */
export const look = Effect.fnUntraced(function* (own?: string): Effect.fn.Return<Survey, never, State | Processes> {
  const processes = yield* Processes
  const entries = yield* State.use((state) => state.list(Beacon.FOLDER)).pipe(
    Log.orElse("The sessions could not be listed.", []),
  )
  const results = yield* Effect.forEach(
    entries.filter(({ name }) => name.endsWith(".json") && name.slice(0, -".json".length) !== own),
    read,
  )
  const [valid, rejected] = Arr.separate(results.filter((result) => result !== undefined))
  const observation = {
    now: yield* Clock.currentTimeMillis,
    pidSpace: (yield* processes.machine).pidSpace,
    processes: yield* processes.probe(valid.flatMap(({ pid }) => pid ?? [])),
  }
  const assessed = valid.map((beacon) => Presence.assess(beacon, observation))
  return {
    beacons: assessed.filter((beacon) => beacon !== undefined),
    dead: valid.filter((_, index) => assessed[index] === undefined).map(({ id }) => id),
    skipped: rejected.length,
  }
})

/** The same, and the dead ones are swept. */
export const others = (own?: string): Effect.Effect<Survey, never, State | Processes> =>
  Effect.tap(look(own), ({ dead }) => Effect.forEach(dead, Cleanup.session, { concurrency: 16, discard: true }))

export const take: Effect.Effect<Survey, never, State | Processes> = others()
