import type { Stats } from "node:fs"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import { FileError, type Files, READ_LIMIT, type Stat, statOfUndecodable } from "../Files.ts"
import { hasCode, reasonOf } from "./Errors.ts"

const fs = process.getBuiltinModule("node:fs")
const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_WRONLY, W_OK } = fs.constants

export const attempt = <A>(path: string, run: () => A): Effect.Effect<A, FileError> =>
  Effect.try({ try: run, catch: (error) => new FileError({ path, reason: reasonOf(error) }) })

export const unlessMissing = <A>(run: () => A): A | undefined => {
  try {
    return run()
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined
    throw error
  }
}

/** O_NONBLOCK, because opening a named pipe would otherwise wait for its other end. */
const withOpen = <A>(path: string, flags: number, use: (fd: number) => A): A => {
  const fd = fs.openSync(path, flags | O_NONBLOCK, 0o600)
  try {
    return use(fd)
  } finally {
    fs.closeSync(fd)
  }
}

const withRegularFile = <A>(path: string, flags: number, use: (fd: number, stat: Stats) => A): A =>
  withOpen(path, flags, (fd) => {
    const stat = fs.fstatSync(fd)
    if (!stat.isFile()) throw new Error("is not a regular file")
    return use(fd, stat)
  })

const isOwn = ({ uid }: { readonly uid: number }): boolean => process.getuid === undefined || uid === process.getuid()

const stat = (path: string): Stat | undefined => {
  const own = unlessMissing(() => fs.lstatSync(path, { throwIfNoEntry: false }))
  if (own === undefined) return undefined
  const target = own.isSymbolicLink() && fs.existsSync(path) ? fs.statSync(path) : own
  const ifNoFile = target.isDirectory() ? "dir" : "other"
  const kind = target.isFile() ? "file" : ifNoFile
  return { kind, isLink: own.isSymbolicLink(), size: target.size, mtimeMs: target.mtimeMs }
}

const makeFolder = (folder: string): void => void fs.mkdirSync(folder, { recursive: true, mode: 0o700 })

/** Most files that a hook looks for do not exist, and checking first is faster than catching the exception. */
const read = (path: string, limit: number): string | undefined =>
  unlessMissing(() => {
    const found = fs.statSync(path, { throwIfNoEntry: false })
    if (found === undefined) return undefined
    if (!found.isFile()) throw new Error("is not a regular file")
    if (found.size > limit) throw new Error(`is larger than ${limit} bytes`)
    return Text.decode(withOpen(path, O_RDONLY, (fd) => fs.readFileSync(fd)))
  })

const readBytes = (path: string, offset: number, length: number): Uint8Array =>
  unlessMissing(() =>
    withRegularFile(path, O_RDONLY, (fd) => {
      const buffer = Buffer.allocUnsafe(length)
      return buffer.subarray(0, fs.readSync(fd, buffer, 0, length, offset))
    }),
  ) ?? new Uint8Array()

/** As in `read`, checking first is faster than the exception. The history calls this for every line, and its file usually exists. */
const create = (path: string, text: string): boolean => {
  if (fs.existsSync(path)) return false
  if (!fs.existsSync(Path.parent(path))) makeFolder(Path.parent(path))
  try {
    fs.writeFileSync(path, text, { flag: "wx", mode: 0o600 })
    return true
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false
    // On a full disk the file is created but not filled. Remove it, or its name would count as taken.
    if (hasCode(error, "ENOSPC", "EDQUOT", "EFBIG")) fs.rmSync(path, { force: true })
    throw error
  }
}

const append = (path: string, text: string): void =>
  withRegularFile(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW, (fd, found) => {
    if (found.nlink !== 1) throw new Error("has more than one link")
    if (!isOwn(found)) throw new Error("belongs to another user")
    if ((found.mode & 0o177) !== 0) fs.fchmodSync(fd, 0o600)
    const written = fs.writeSync(fd, text)
    if (written === Buffer.byteLength(text)) return
    // If another process has appended since, its line must stay.
    if (fs.fstatSync(fd).size === found.size + written) fs.ftruncateSync(fd, found.size)
    throw new Error("no space left on device")
  })

const createLike = (path: string, text: string, original: string): void => {
  fs.accessSync(original, W_OK)
  const { mode, uid, gid } = fs.statSync(original)
  fs.writeFileSync(path, text, { flag: "wx", mode: 0o600 })
  // Only root can change a file's owner.
  if (process.getuid?.() === 0) fs.chownSync(path, uid, gid)
  fs.chmodSync(path, mode)
}

const secure = (folder: string): void => {
  const known = fs.lstatSync(folder, { throwIfNoEntry: false })
  if (known === undefined) makeFolder(folder)
  const found = known ?? fs.lstatSync(folder)
  if (!found.isDirectory()) throw new Error(found.isSymbolicLink() ? "is a symbolic link" : "is not a folder")
  if (!isOwn(found)) throw new Error("belongs to another user")
  if ((found.mode & 0o077) !== 0) fs.chmodSync(folder, found.mode & 0o700)
}

const remove = (path: string): void =>
  unlessMissing(() => (fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path)))

export const service: Files["Service"] = {
  read: (path, limit = READ_LIMIT) => attempt(path, () => read(path, limit)),
  readBytes: (path, offset, length) => attempt(path, () => readBytes(path, offset, length)),
  stat: (path) => attempt(path, () => stat(path)),
  realPath: (path) => attempt(path, () => unlessMissing(() => Path.normalise(fs.realpathSync.native(path)))),
  readLink: (path) => attempt(path, () => fs.readlinkSync(path)),
  list: (folder) =>
    attempt(folder, () =>
      (unlessMissing(() => stat(folder) && fs.readdirSync(folder)) ?? []).flatMap((name) => {
        const found = stat(`${folder}/${name}`) ?? statOfUndecodable(name)
        return found === undefined ? [] : [{ ...found, name }]
      }),
    ),
  create: (path, text) => attempt(path, () => create(path, text)),
  createLike: (path, text, original) => attempt(original, () => createLike(path, text, original)),
  append: (path, text) => attempt(path, () => append(path, text)),
  rename: (from, to) => attempt(to, () => fs.renameSync(from, to)),
  remove: (path) => attempt(path, () => remove(path)),
  secure: (folder) => attempt(folder, () => secure(folder)),
}
