/** Removes what ended and killed sessions leave in the state folder. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Lost from "../../domain/sessions/Lost.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as SessionDocument from "../../domain/sessions/SessionDocument.ts"
import type { Entry } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as RequestFiles from "./RequestFiles.ts"

/** Anything younger may belong to a write in progress, or to a session whose beacon is about to appear. */
const GRACE_MS = Time.HOUR
/** Holds the arguments of a session until its window has read them. */
export const LAUNCHES = "launches"

const remove = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const state = yield* State
  for (const path of paths) yield* state.remove(path).pipe(Log.ignore("A session's file could not be removed."))
})

export const requests = (id: string): Effect.Effect<void, never, State> =>
  Effect.flatMap(RequestFiles.paths(id), remove)

/** Removes a session's beacon, documents and requests. */
export const session = (id: string): Effect.Effect<void, never, State> =>
  Effect.andThen(remove([Beacon.document.path(id), SessionDocument.folder(id)]), requests(id))

/** Removes old temporary files, expired lost sessions, and the files of sessions that are neither running nor lost. */
export const leftovers: Effect.Effect<void, never, State> = Effect.gen(function* () {
  const state = yield* State
  const now = yield* Clock.currentTimeMillis
  const lost = yield* state.list(Lost.FOLDER)
  const isExpired = ({ mtimeMs }: Entry): boolean => now - mtimeMs > Lost.KEPT_MS
  yield* remove(lost.filter(isExpired).map(({ name }) => `${Lost.FOLDER}/${name}`))
  const known = [...(yield* state.list(Beacon.FOLDER)), ...lost.filter((entry) => !isExpired(entry))]
  const beacons = new Set(known.map(({ name }) => name))
  const isTemporary = (name: string): boolean => name.endsWith(".tmp") || name.endsWith(".json.lock")
  const isOrphan = (name: string): boolean => isTemporary(name) || !beacons.has(`${name.split(".")[0]}.json`)
  const places = [
    [".", isTemporary],
    [Beacon.FOLDER, isTemporary],
    [LAUNCHES, isTemporary],
    [Request.FOLDER, isOrphan],
    [SessionDocument.folder(""), isOrphan],
  ] as const
  for (const [folder, isLeftover] of places) {
    const old = (yield* state.list(folder)).filter(({ name, mtimeMs }) => isLeftover(name) && now - mtimeMs > GRACE_MS)
    yield* remove(old.map(({ name }) => `${folder}/${name}`))
  }
}).pipe(Log.ignore("Leftover files could not be removed."))
