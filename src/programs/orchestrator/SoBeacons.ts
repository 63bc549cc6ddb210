import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { SoBeacon as Shape } from "../../../plugin/api.d.ts"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as SoBeacon from "../../domain/orchestrator/SoBeacon.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"

const theirs = Effect.gen(function* () {
  const files = yield* Files
  const folder = `${OrchestratorLink.folder((yield* Environment).folders.home)}/hud/beacons`
  const entries = (yield* files.list(folder)).filter(
    ({ kind, isLink, size }) => kind === "file" && !isLink && size <= Beacon.MAX_BYTES,
  )
  const read = yield* Effect.forEach(entries, ({ name }) =>
    Effect.match(files.read(`${folder}/${name}`), {
      onSuccess: (text = "") => SoBeacon.validate(name, text) ?? [],
      onFailure: () => [],
    }),
  )
  const valid = read.flat()
  const processes = yield* Processes.use(({ probe }) => probe(valid.flatMap(({ pid }) => pid ?? [])))
  const now = yield* Clock.currentTimeMillis
  return valid.map((beacon) => SoBeacon.age(beacon, now, processes.get(beacon.pid ?? 0)))
}).pipe(Log.orElse("so-hud's beacons could not be read.", []))

/** Our sessions in so-hud's shape, and those that run so-hud itself. */
export const all = (ours: ReadonlyArray<Beacon.Beacon>): Effect.Effect<ReadonlyArray<Shape>, never, InSession> =>
  Effect.gen(function* () {
    const state = yield* State
    return [
      ...(yield* Effect.forEach(ours, (beacon) =>
        Effect.map(state.load(OrchestratorLink.document.path(beacon.id), OrchestratorLink.OrchestratorLink), (link) =>
          SoBeacon.fromOurs(beacon, link),
        ),
      )),
      ...(yield* theirs).filter((other) => !ours.some(({ id }) => id === other.session_id)),
    ]
  })
