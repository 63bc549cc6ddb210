import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import * as Stream from "effect/Stream"
import * as Log from "./Log.ts"

export class FileError extends Data.TaggedError("FileError")<{ readonly path: string; readonly reason: string }> {
  override get message(): string {
    return `${this.path}: ${this.reason}`
  }
}

export interface Stat {
  /** For a link, the kind of its target, or `other` if the target does not exist. */
  readonly kind: "file" | "dir" | "other"
  readonly isLink: boolean
  readonly size: number
  readonly mtimeMs: number
}

export interface Entry extends Stat {
  readonly name: string
}

/** A name that is not UTF-8 cannot be looked up once it is text. It is listed all the same. */
export const statOfUndecodable = (name: string): Stat | undefined =>
  name.includes("\ufffd") ? { kind: "file", isLink: false, size: 0, mtimeMs: 0 } : undefined

export const READ_LIMIT = 4 * 1024 * 1024

/** A path that does not exist is no error: reads give `undefined`, and removal does nothing. */
export class Files extends Context.Service<
  Files,
  {
    /** A regular file's text, without its byte order mark. Fails on more than `limit` bytes. */
    readonly read: (path: string, limit?: number) => Effect.Effect<string | undefined, FileError>
    readonly readBytes: (path: string, offset: number, length: number) => Effect.Effect<Uint8Array, FileError>
    readonly stat: (path: string) => Effect.Effect<Stat | undefined, FileError>
    readonly realPath: (path: string) => Effect.Effect<string | undefined, FileError>
    /** What a symbolic link points to, as it is stored. */
    readonly readLink: (path: string) => Effect.Effect<string, FileError>
    readonly list: (folder: string) => Effect.Effect<ReadonlyArray<Entry>, FileError>
    /** Makes a new file, 0600, and its folders, 0700. False if the name is taken, by a link too. */
    readonly create: (path: string, text: string) => Effect.Effect<boolean, FileError>
    /** Makes a new file with the mode and owner of another, to take its place. Fails if that one is read-only. */
    readonly createLike: (path: string, text: string, original: string) => Effect.Effect<void, FileError>
    /**
     * One write to a regular 0600 file with one link, made if missing. Concurrent appends do not mix, and a write
     * that a full disk cuts short is taken back.
     */
    readonly append: (path: string, text: string) => Effect.Effect<void, FileError>
    readonly rename: (from: string, to: string) => Effect.Effect<void, FileError>
    /** Removes a file, a link or an empty folder. */
    readonly remove: (path: string) => Effect.Effect<void, FileError>
    /** Creates the folder if needed, and sets its mode to 0700. Fails if it is a link or another user's. */
    readonly secure: (folder: string) => Effect.Effect<void, FileError>
  }
>()("watchdeck/Files") {}

/** False also if it cannot be looked at. */
export const isFolder = (path: string): Effect.Effect<boolean, never, Files> =>
  Files.use((files) =>
    Effect.match(files.stat(path), { onSuccess: (found) => found?.kind === "dir", onFailure: () => false }),
  )

/** A name beside the file, for the text that will replace it. */
export const temporaryName = (path: string): Effect.Effect<string> =>
  Effect.map(Random.nextInt, (number) => `${path}.${Math.abs(number).toString(36)}.tmp`)

/** Replaces a file in one step: a reader, or a crash, finds the old text or the new. */
export const replace = Effect.fnUntraced(function* (path: string, text: string) {
  const files = yield* Files
  const temporary = yield* temporaryName(path)
  yield* files.create(temporary, text).pipe(
    Effect.flatMap((isNew) =>
      isNew ? files.rename(temporary, path) : new FileError({ path: temporary, reason: "already exists" }),
    ),
    Effect.onError(() => files.remove(temporary).pipe(Log.ignore("A temporary file could not be removed."))),
  )
})

/** Removes a folder and all in it. A link is removed, never followed. */
export const removeTree = Effect.fnUntraced(function* (path: string): Effect.fn.Return<void, FileError, Files> {
  const files = yield* Files
  const stat = yield* files.stat(path)
  if (stat === undefined) return
  if (stat.kind === "dir" && !stat.isLink)
    for (const { name } of yield* files.list(path)) yield* removeTree(`${path}/${name}`)
  yield* files.remove(path)
})

/** The last bytes of a file, as text. It may begin in the middle of a line. */
export const readTail = Effect.fnUntraced(function* (
  path: string,
  length: number,
): Effect.fn.Return<string, FileError, Files> {
  const files = yield* Files
  const size = (yield* files.stat(path))?.size ?? 0
  return new TextDecoder().decode(yield* files.readBytes(path, Math.max(0, size - length), Math.min(size, length)))
})

/** Removes a folder if it is empty and not a link. */
export const removeIfEmpty = Effect.fnUntraced(function* (folder: string) {
  const files = yield* Files
  const stat = yield* files.stat(folder)
  if (stat?.kind === "dir" && !stat.isLink && (yield* files.list(folder)).length === 0) yield* files.remove(folder)
})

/** Appends a line. If a crash left the last line unfinished, this one starts on a new line. */
export const appendLine = Effect.fnUntraced(function* (path: string, line: string) {
  const isFinished = ["", "\n"].includes(yield* readTail(path, 1))
  yield* Files.use((files) => files.append(path, isFinished ? line : `\n${line}`))
})

const CHUNK_BYTES = 256 * 1024

/** The lines in the first `size` bytes of a file, read a piece at a time. */
export const lines = (path: string, size: number): Stream.Stream<string, FileError, Files> =>
  Stream.range(0, Math.ceil(size / CHUNK_BYTES), 1).pipe(
    Stream.map((index) => index * CHUNK_BYTES),
    Stream.takeWhile((offset) => offset < size),
    Stream.mapEffect((offset) =>
      Files.use((files) => files.readBytes(path, offset, Math.min(CHUNK_BYTES, size - offset))),
    ),
    Stream.decodeText(),
    Stream.splitLines,
  )
