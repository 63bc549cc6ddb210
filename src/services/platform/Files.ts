/** Files over Effect's FileSystem, for the CLI. */
import * as ByteSize from "effect/ByteSize"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { PlatformError } from "effect/PlatformError"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import { FileError, Files, READ_LIMIT, type Stat, statOfUndecodable } from "../Files.ts"
import { hasCode, reasonOf } from "../node/Errors.ts"

type Work<A> = Effect.Effect<A, PlatformError | string>

const about = <A>(path: string, work: Work<A>): Effect.Effect<A, FileError> =>
  Effect.mapError(
    work,
    (error) => new FileError({ path, reason: typeof error === "string" ? error : reasonOf(error.cause ?? error) }),
  )

const failsWith =
  (...codes: ReadonlyArray<string>) =>
  (error: PlatformError | string): boolean =>
    typeof error !== "string" && hasCode(error.cause, ...codes)

const unlessMissing = <A>(work: Work<A>): Work<A | undefined> =>
  Effect.catchIf(work, failsWith("ENOENT", "ENOTDIR"), () => Effect.undefined)

const isOwn = (uid: Option.Option<number>): boolean =>
  process.getuid === undefined || Option.contains(uid, process.getuid())

const KINDS: Partial<Record<string, Stat["kind"]>> = { File: "file", Directory: "dir" }

export const layer: Layer.Layer<Files, never, FileSystem> = Layer.effect(
  Files,
  FileSystem.useSync((fs) => {
    const makeFolder = (folder: string): Work<void> => fs.makeDirectory(folder, { recursive: true, mode: 0o700 })

    const stat = Effect.fnUntraced(function* (path: string) {
      const own = yield* unlessMissing(fs.lstat(path))
      if (own === undefined) return undefined
      const isLink = own.type === "SymbolicLink"
      // A link that leads nowhere is described by itself.
      const { type, size, mtime } = isLink ? yield* Effect.orElseSucceed(fs.stat(path), () => own) : own
      const mtimeMs = Option.getOrUndefined(mtime)?.getTime() ?? 0
      return { kind: KINDS[type] ?? "other", isLink, size: ByteSize.toNumberUnsafe(size), mtimeMs }
    })

    /** Looks before anything is opened, because opening a named pipe would wait for its other end. */
    const sizeOfRegular = (path: string): Work<number> =>
      Effect.flatMap(fs.stat(path), ({ type, size }) =>
        type === "File" ? Effect.succeed(ByteSize.toNumberUnsafe(size)) : Effect.fail("is not a regular file"),
      )

    const read = Effect.fnUntraced(function* (path: string, limit: number) {
      if ((yield* sizeOfRegular(path)) > limit) return yield* Effect.fail(`is larger than ${limit} bytes`)
      return Text.decode(yield* fs.readFile(path))
    }, unlessMissing)

    const readBytes = Effect.fnUntraced(
      function* (path: string, offset: number, length: number) {
        yield* sizeOfRegular(path)
        const file = yield* fs.open(path)
        yield* file.seek(BigInt(offset), "start")
        return Option.getOrUndefined(yield* file.readAlloc(length))
      },
      Effect.scoped,
      unlessMissing,
      Effect.map((bytes) => bytes ?? new Uint8Array()),
    )

    const list = Effect.fnUntraced(function* (folder: string) {
      const names = (yield* unlessMissing(fs.readDirectory(folder))) ?? []
      const stats = yield* Effect.forEach(
        names,
        (name) => Effect.map(stat(`${folder}/${name}`), (found) => found ?? statOfUndecodable(name)),
        { concurrency: 16 },
      )
      return names.flatMap((name, index) => (stats[index] === undefined ? [] : [{ ...stats[index], name }]))
    })

    const create = (path: string, text: string): Work<boolean> => {
      const write = fs.writeFileString(path, text, { flag: "wx", mode: 0o600 })
      return write.pipe(
        Effect.catchIf(failsWith("ENOENT"), () => Effect.andThen(makeFolder(Path.parent(path)), write)),
        // On a full disk the file is created but not filled. Remove it, or its name would count as taken.
        Effect.tapError((error) =>
          failsWith("ENOSPC", "EDQUOT", "EFBIG")(error) ? fs.remove(path, { force: true }) : Effect.void,
        ),
        Effect.as(true),
        Effect.catchIf(failsWith("EEXIST"), () => Effect.succeed(false)),
      )
    }

    const append = Effect.fnUntraced(function* (path: string, text: string) {
      yield* unlessMissing(sizeOfRegular(path))
      const file = yield* fs.open(path, { flag: "a", mode: 0o600, noFollow: process.platform !== "win32" })
      const { nlink, uid, mode, size } = yield* file.stat
      if (!Option.contains(nlink, 1n)) return yield* Effect.fail("has more than one link")
      if (!isOwn(uid)) return yield* Effect.fail("belongs to another user")
      if ((mode & 0o177) !== 0) yield* fs.chmod(path, 0o600)
      const bytes = Buffer.from(text)
      const written = text === "" ? 0 : Number(yield* file.write(bytes))
      if (written === bytes.length) return
      const before = ByteSize.toNumberUnsafe(size)
      // If another process has appended since, its line must stay.
      if (ByteSize.toNumberUnsafe((yield* file.stat).size) === before + written) yield* file.truncate(before)
      return yield* Effect.fail("no space left on device")
    }, Effect.scoped)

    const createLike = Effect.fnUntraced(function* (path: string, text: string, original: string) {
      yield* fs.access(original, { writable: true })
      const { mode, uid, gid } = yield* fs.stat(original)
      yield* fs.writeFileString(path, text, { flag: "wx", mode: 0o600 })
      // Only root can change a file's owner.
      if (process.getuid?.() === 0)
        yield* fs.chown(
          path,
          Option.getOrElse(uid, () => 0),
          Option.getOrElse(gid, () => 0),
        )
      yield* fs.chmod(path, mode)
    })

    const secure = Effect.fnUntraced(function* (folder: string) {
      const { type, uid, mode } =
        (yield* unlessMissing(fs.lstat(folder))) ?? (yield* Effect.andThen(makeFolder(folder), fs.lstat(folder)))
      if (type !== "Directory")
        return yield* Effect.fail(type === "SymbolicLink" ? "is a symbolic link" : "is not a folder")
      if (!isOwn(uid)) return yield* Effect.fail("belongs to another user")
      if ((mode & 0o077) !== 0) yield* fs.chmod(folder, mode & 0o700)
    })

    return {
      read: (path, limit = READ_LIMIT) => about(path, read(path, limit)),
      readBytes: (path, offset, length) => about(path, readBytes(path, offset, length)),
      stat: (path) => about(path, stat(path)),
      realPath: (path) => about(path, unlessMissing(Effect.map(fs.realPath(path), Path.normalise))),
      readLink: (path) => about(path, fs.readLink(path)),
      list: (folder) => about(folder, list(folder)),
      create: (path, text) => about(path, create(path, text)),
      createLike: (path, text, original) => about(original, createLike(path, text, original)),
      append: (path, text) => about(path, append(path, text)),
      rename: (from, to) => about(to, fs.rename(from, to)),
      remove: (path) => about(path, unlessMissing(fs.remove(path))),
      secure: (folder) => about(folder, secure(folder)),
    }
  }),
)
