/** Deletes from the store: what is too old or too much, and what the user wants forgotten. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as FileState from "../../domain/snapshots/FileState.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoSettings from "../../domain/snapshots/UndoSettings.ts"
import { Files } from "../../services/Files.ts"
import * as Lock from "../../services/Lock.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Saving from "./Saving.ts"
import * as Store from "./Store.ts"

const EVERY_MS = 10 * Time.MINUTE
/** Content this young may belong to a snapshot that is still being taken. */
const GRACE_MS = 2 * Time.MINUTE

/** A snapshot or a checkpoint, with the content that it needs. */
interface Holder {
  readonly at: number
  readonly needs: ReadonlyArray<string>
  readonly remove: Effect.Effect<void, Error, State>
}

/** Newest first. Fails on a newer watchdeck's snapshot, whose needs are unknown. */
const holders = Effect.gen(function* () {
  const [state, times] = [yield* State, new Map((yield* Store.list).map(({ id, at }) => [id, at]))]
  const needsOf = (path: string) =>
    Effect.matchEffect(Store.readContent(path), {
      onSuccess: (content) => Effect.succeed(Snapshot.needs(content)),
      onFailure: (error) => (error.reason === Store.DAMAGED ? Effect.succeed([]) : Effect.fail(error)),
    })
  const found: Array<Holder> = []
  for (const { name, mtimeMs } of yield* state.list(Store.CONTENTS)) {
    const id = name.replace(/\.json$/, "")
    const remove = Effect.andThen(Store.remove(id), state.remove(`${Store.CONTENTS}/${name}`))
    found.push({ at: times.get(id) ?? mtimeMs, needs: yield* needsOf(`${Store.CONTENTS}/${name}`), remove })
  }
  for (const { name, mtimeMs } of yield* state.list(Store.CHECKPOINTS)) {
    const path = `${Store.CHECKPOINTS}/${name}`
    found.push({ at: mtimeMs, needs: yield* needsOf(path), remove: state.remove(path) })
  }
  return found.toSorted((one, other) => other.at - one.at)
})

/** The saved files, the packs and the scratch folders. */
export const stored = Effect.gen(function* () {
  const state = yield* State
  const objects = (yield* state.list(Store.OBJECTS)).map((entry) => ({
    ...entry,
    path: `${Store.OBJECTS}/${entry.name}`,
  }))
  const packs = yield* Effect.forEach(yield* state.list(Store.PACKS), (entry) => {
    const path = `${Store.PACKS}/${entry.name}`
    return Effect.map(state.list(`${path}/pack`), (parts) => ({
      ...entry,
      path,
      size: parts.reduce((sum, { size }) => sum + size, 0),
    }))
  })
  const scratch = (yield* state.list(Store.SCRATCH)).map((entry) => ({
    ...entry,
    path: `${Store.SCRATCH}/${entry.name}`,
  }))
  return [...objects, ...packs, ...scratch]
})

const sweep = Effect.fnUntraced(function* (graceMs: number) {
  const [state, now, { bytes: maxBytes }] = [yield* State, yield* Clock.currentTimeMillis, yield* Saving.callLimits]
  const oldest = now - (yield* Settings.get(UndoSettings.days)) * Time.DAY
  const items = yield* stored
  const sizes = new Map(items.map(({ name, size }) => [name, size]))
  const [needed, evicted] = [new Set<string>(), new Set<string>()]
  let bytes = 0
  for (const { at, needs, remove } of yield* holders) {
    const more = [...new Set(needs)].filter((name) => !needed.has(name))
    const total = more.reduce((sum, name) => sum + (sizes.get(name) ?? 0), bytes)
    const stays = at >= oldest && (total <= maxBytes || bytes === 0)
    for (const name of more) (stays ? needed : evicted).add(name)
    if (stays) bytes = total
    else yield* remove
  }
  for (const { name, path, mtimeMs } of items)
    if (!needed.has(name) && (evicted.has(name) || now - mtimeMs >= graceMs)) yield* state.remove(path)
  yield* state.save(Store.PRUNED, { at: now })
})

const alone = <A, E, R>(work: Effect.Effect<A, E, R>) =>
  Effect.flatMap(Store.folder(Snapshot.FOLDER), (folder) => Lock.during(`${folder}/sweep.lock`, work))

/** Holds the store to its age and size. `addedBytes` were just saved. Most calls of this only look at one file. */
export const pruneIfDue = Effect.fnUntraced(function* (addedBytes: number) {
  const [files, { absolute }, { bytes }] = [yield* Files, yield* State, yield* Saving.callLimits]
  if ((yield* files.stat(absolute(Snapshot.FOLDER))) === undefined) return
  const age = (yield* Clock.currentTimeMillis) - ((yield* files.stat(absolute(Store.PRUNED)))?.mtimeMs ?? 0)
  if (Math.abs(age) > EVERY_MS || addedBytes > bytes / 100) yield* alone(sweep(GRACE_MS))
}, Log.ignore("Old snapshots could not be deleted."))

const dropCheckpoints = Effect.andThen(
  State.use((state) => state.remove(Store.CHECKPOINTS)),
  sweep(-Infinity),
)

/** Rewrites the snapshots without some of their files, and gives the number that changed. */
const dropFrom = Effect.fnUntraced(function* (
  snapshots: ReadonlyArray<Snapshot.Summary>,
  isDropped: (path: string, state?: FileState.FileState) => boolean,
) {
  let changed = 0
  for (const summary of snapshots) {
    const before = yield* Store.content(summary.id)
    const after = Snapshot.without(before, isDropped)
    if (JSON.stringify(after) === JSON.stringify(before)) continue
    yield* Store.write(summary, after)
    changed++
  }
  return changed
})

export const forgetPaths = (snapshots: ReadonlyArray<Snapshot.Summary>, paths: ReadonlyArray<string>) =>
  alone(
    Effect.tap(
      dropFrom(snapshots, (path) => paths.some((named) => Path.isWithin(named, path))),
      dropCheckpoints,
    ),
  )

/** A turn's snapshot holds the same files as those of its calls, so they go from there too. */
export const forget = Effect.fnUntraced(function* (snapshots: ReadonlyArray<Snapshot.Summary>) {
  const key = (path: string, state: FileState.FileState = FileState.absent): string =>
    `${FileState.hashOf(state).join()} ${path}`
  const contents = yield* Effect.forEach(snapshots, ({ id }) =>
    Effect.orElseSucceed(Store.content(id), () => Snapshot.noLosses),
  )
  const versions = new Set(contents.flatMap(Snapshot.saved).map(([path, state]) => key(path, state)))
  for (const { id } of snapshots) yield* Store.remove(id)
  const turns = (yield* Store.list).filter(({ kind }) => kind === "turn")
  yield* dropFrom(turns, (path, state) => versions.has(key(path, state)))
  yield* dropCheckpoints
}, alone)
