/** The snapshots in the state folder. Content is stored once, under its hash. docs/formats.md has the layout. */
import * as Effect from "effect/Effect"
import * as RandomId from "../../services/RandomId.ts"
import type * as Scope from "effect/Scope"
import * as Stored from "../../domain/base/Stored.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import { ExactFiles } from "../../services/ExactFiles.ts"
import { FileError, Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

export const OBJECTS = `${Snapshot.FOLDER}/objects`
export const PACKS = `${Snapshot.FOLDER}/packs`
export const SCRATCH = `${Snapshot.FOLDER}/scratch`
export const CHECKPOINTS = `${Snapshot.FOLDER}/checkpoints`
/** Written whenever content is deleted. */
export const PRUNED = `${Snapshot.FOLDER}/pruned.json`
const SUMMARIES = `${Snapshot.FOLDER}/list`
export const CONTENTS = `${Snapshot.FOLDER}/content`
export const FOLDERS: ReadonlyArray<string> = [
  Snapshot.FOLDER,
  OBJECTS,
  PACKS,
  SCRATCH,
  CHECKPOINTS,
  SUMMARIES,
  CONTENTS,
]
const MAX_CONTENT_BYTES = 256 * 1024 * 1024

export const newId: Effect.Effect<string> = RandomId.hex(10)

/** The absolute path of a folder of the store, which is private and no link. */
export const folder = Effect.fnUntraced(function* (name: string): Effect.fn.Return<string, FileError, Files | State> {
  const [files, { absolute }] = [yield* Files, yield* State]
  for (const path of new Set([".", Snapshot.FOLDER, name])) yield* files.secure(absolute(path))
  return absolute(name)
})

/** A new folder on the store's file system, which is removed with the scope. */
export const scratch: Effect.Effect<string, FileError, ExactFiles | Files | State | Scope.Scope> =
  Effect.acquireRelease(
    Effect.flatMap(newId, (name) => folder(`${SCRATCH}/${name}`)),
    (path) =>
      ExactFiles.use((disk) => disk.removeTree(path)).pipe(Log.ignore("A scratch folder could not be removed.")),
  )

/** Gives a function that stores a file's content and returns its hash. */
export const keeper = Effect.gen(function* () {
  const [disk, objects, work] = [yield* ExactFiles, yield* folder(OBJECTS), yield* scratch]
  return Effect.fnUntraced(function* (path: string) {
    // The copy is hashed, because the original may be changing.
    const copy = `${work}/${yield* newId}`
    yield* disk.copy(path, copy)
    yield* disk.setMode(copy, 0o600)
    const hash = yield* disk.hash(copy)
    yield* disk.rename(copy, `${objects}/${hash}`)
    return hash
  })
})

export const objectPath = (hash: string): Effect.Effect<string, never, State> =>
  State.useSync(({ absolute }) => absolute(`${OBJECTS}/${hash}`))

export const isStored = (hash: string): Effect.Effect<boolean, FileError, ExactFiles | State> =>
  Effect.flatMap(objectPath(hash), (path) =>
    ExactFiles.use((disk) => Effect.map(disk.look(path), ({ _tag }) => _tag === "File")),
  )

export const DAMAGED = "is missing or damaged"
export const NEWER = "belongs to a newer watchdeck"

export const readContent = Effect.fnUntraced(function* (path: string) {
  const state = yield* State
  const decoded = Stored.decode(Snapshot.Content, (yield* state.read(path, MAX_CONTENT_BYTES)) ?? "")
  if (decoded._tag === "Success") return decoded.success
  const reason = decoded.failure === "newer" ? NEWER : DAMAGED
  return yield* new FileError({ path: state.absolute(path), reason })
})

const contentPath = (id: string): string => `${CONTENTS}/${id}.json`

export const content = (id: string): Effect.Effect<Snapshot.Content, FileError, State> => readContent(contentPath(id))

export const summary = (id: string): Effect.Effect<Snapshot.Summary | undefined, never, State> =>
  State.use((state) => state.load(`${SUMMARIES}/${id}.json`, Snapshot.Summary))

/** Newest first. */
export const list: Effect.Effect<ReadonlyArray<Snapshot.Summary>, FileError, State> = State.use((state) =>
  state.list(SUMMARIES),
).pipe(
  Effect.map((entries) => entries.flatMap(({ name }) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])),
  Effect.flatMap(Effect.forEach(summary)),
  Effect.map((all) => all.filter((one) => one !== undefined).toSorted((one, other) => other.at - one.at)),
)

/** The content comes first, so that a kill leaves no summary without one. */
export const write = Effect.fnUntraced(function* (about: Omit<Snapshot.Summary, "lost">, held: Snapshot.Content) {
  const state = yield* State
  const lost = held._tag === "Losses" ? Snapshot.countLost(held) : null
  yield* state.write(contentPath(about.id), Stored.encode(held))
  yield* state.save(`${SUMMARIES}/${about.id}.json`, { ...about, lost })
})

export const remove = (id: string): Effect.Effect<void, FileError, State> =>
  State.use((state) => Effect.andThen(state.remove(`${SUMMARIES}/${id}.json`), state.remove(contentPath(id))))

/** The latest checkpoint of a working copy is kept, so that the next one reads only the files that have changed. */
export const checkpointPath = (root: string): string => `${CHECKPOINTS}/${Text.sha256(root).slice(0, 32)}.json`

/** The working copy around a folder, or else the folder itself. */
export const placeOf = Effect.fnUntraced(function* (
  folder: string,
): Effect.fn.Return<Snapshot.Place, never, Files | Git> {
  const checkout = yield* Git.use((git) => git.checkout(folder))
  if (checkout !== undefined) return { folder: checkout.root, isWorkingCopy: true }
  const real = yield* Files.use((files) => files.realPath(folder)).pipe(
    Log.orElse("A real path is unknown.", undefined),
  )
  return { folder: real ?? folder, isWorkingCopy: false }
})
