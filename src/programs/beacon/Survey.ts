/** Reads every session's beacon. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Presence from "../../domain/beacon/Presence.ts"
import type { Entry } from "../../services/Files.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as Sweep from "./Sweep.ts"

export interface Survey {
  readonly beacons: ReadonlyArray<Beacon.Beacon>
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

/** The sessions that run or may run, but for the one named. Dead ones are swept on the way. */
export const others = Effect.fnUntraced(function* (own?: string): Effect.fn.Return<Survey, never, State | Processes> {
  const processes = yield* Processes
  const entries = yield* State.use((state) => state.list(Beacon.FOLDER)).pipe(Effect.orElseSucceed(() => []))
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
  const beacons: Array<Beacon.Beacon> = []
  for (const beacon of valid) {
    const assessed = Presence.assess(beacon, observation)
    if (assessed === undefined) yield* Sweep.session(beacon.id)
    else beacons.push(assessed)
  }
  return { beacons, skipped: rejected.length }
})

export const take: Effect.Effect<Survey, never, State | Processes> = others()
