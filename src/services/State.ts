/** The state folder. Paths are relative to it, and no write or removal in it follows a link. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import * as Path from "../domain/base/Path.ts"
import * as Stored from "../domain/base/Stored.ts"
import { Environment } from "./Environment.ts"
import { type Entry, FileError, Files, appendLine, removeTree, replace } from "./Files.ts"
import * as Lock from "./Lock.ts"
import * as Log from "./Log.ts"

export class State extends Context.Service<
  State,
  {
    readonly absolute: (path: string) => string
    readonly read: (path: string, limit?: number) => Effect.Effect<string | undefined, FileError>
    /** A stored document; nothing if it is missing, unreadable, corrupt or newer. */
    readonly load: <A>(path: string, schema: Schema.Decoder<A>) => Effect.Effect<A | undefined>
    readonly list: (folder: string) => Effect.Effect<ReadonlyArray<Entry>, FileError>
    /** Replaces a stored document, unless a newer watchdeck wrote it. */
    readonly save: (path: string, document: object) => Effect.Effect<void, FileError>
    readonly write: (path: string, text: string) => Effect.Effect<void, FileError>
    /** False if the name is taken. Of several processes, exactly one gets true. */
    readonly create: (path: string, text: string) => Effect.Effect<boolean, FileError>
    /** Adds a line to a file of lines. */
    readonly append: (path: string, text: string) => Effect.Effect<void, FileError>
    readonly rename: (from: string, to: string) => Effect.Effect<void, FileError>
    /** Removes a file or a whole folder. */
    readonly remove: (path: string) => Effect.Effect<void, FileError>
    /** Holds a lock during short work, as `Lock.briefly` does. */
    readonly locked: <A, E, R>(
      path: string,
      work: Effect.Effect<A, E, R>,
      staleMs?: number,
    ) => Effect.Effect<A, E | FileError, R>
  }
>()("watchdeck/State") {}

export const make: Effect.Effect<State["Service"], never, Environment | Files> = Effect.gen(function* () {
  const files = yield* Files
  const { state: root } = (yield* Environment).folders
  const withFiles = Effect.provideService(Files, files)
  const absolute = (path: string): string => Path.join(root, path)

  const reach = Effect.fnUntraced(function* (path: string) {
    const target = absolute(path)
    if (target === root || !Path.isWithin(root, target))
      return yield* new FileError({ path: target, reason: "is outside the state folder" })
    const folders = Path.ancestors(Path.parent(target)).filter((folder) => Path.isWithin(root, folder))
    for (const folder of folders.toReversed()) yield* files.secure(folder)
    return target
  })

  const read = (path: string, limit?: number) => files.read(absolute(path), limit)
  const write = (path: string, text: string) =>
    Effect.flatMap(reach(path), (target) => withFiles(replace(target, text)))
  const create = (path: string, text: string) => Effect.flatMap(reach(path), (target) => files.create(target, text))

  const save = Effect.fnUntraced(function* (path: string, document: object) {
    const before = yield* read(path).pipe(Log.orElse("A document could not be read before it was replaced.", undefined))
    if (before === undefined || !Stored.isNewerText(before)) yield* write(path, Stored.encode(document))
  })

  const remove = Effect.fnUntraced(function* (path: string) {
    if ((yield* files.stat(absolute(path))) !== undefined) yield* withFiles(removeTree(yield* reach(path)))
  })

  return {
    absolute,
    read,
    write,
    create,
    save,
    remove,
    load: (path, schema) =>
      read(path).pipe(
        Effect.map((text) => (text === undefined ? undefined : Result.getOrUndefined(Stored.decode(schema, text)))),
        Log.orElse("A document could not be read.", undefined),
      ),
    list: (folder) => files.list(absolute(folder)),
    append: (path, text) => Effect.flatMap(reach(path), (target) => withFiles(appendLine(target, text))),
    rename: (from, to) =>
      Effect.flatMap(Effect.all([reach(from), reach(to)]), ([source, target]) => files.rename(source, target)),
    locked: (path, work, staleMs) =>
      Effect.flatMap(reach(`${path}.lock`), (lock) => withFiles(Lock.briefly(lock, work, staleMs))),
  }
})
