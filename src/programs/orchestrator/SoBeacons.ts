/** The beacons that `$.so.beacons()` returns. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as SoBeacon from "../../domain/orchestrator/SoBeacon.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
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
export const all = Effect.fnUntraced(function* (ours: ReadonlyArray<Beacon.Beacon>) {
  const state = yield* State
  const { path, schema } = OrchestratorLink.document
  const converted = yield* Effect.forEach(ours, (beacon) =>
    Effect.map(state.load(path(beacon.id), schema), (link) => SoBeacon.fromOurs(beacon, link)),
  )
  return [...converted, ...(yield* theirs).filter((other) => !ours.some(({ id }) => id === other.session_id))]
})
