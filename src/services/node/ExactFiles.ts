/** Written over Node itself, because Effect's FileSystem takes no names as bytes and makes no copy-on-write copies. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as FileName from "../../domain/snapshots/FileName.ts"
import * as FileState from "../../domain/snapshots/FileState.ts"
import { ExactFiles } from "../ExactFiles.ts"
import { FileError } from "../Files.ts"
import { reasonOf } from "./Errors.ts"
import { attempt, unlessMissing } from "./Files.ts"

const fs = process.getBuiltinModule("node:fs")

const bytes = (path: string): Buffer => Buffer.from(FileName.toBytes(path), "latin1")

const look = (path: string): FileState.FileState => {
  const found = unlessMissing(() => fs.lstatSync(bytes(path), { throwIfNoEntry: false }))
  if (found === undefined) return FileState.absent
  const { size, ino, ctimeMs: changedAt, mtimeMs } = found
  const mode = found.mode & 0o7777
  if (found.isFile())
    return { _tag: "File", mode, size, stamp: `${ino} ${changedAt} ${mtimeMs} ${size}`, changedAt, hash: null }
  if (found.isDirectory()) return { _tag: "Folder", mode }
  if (!found.isSymbolicLink()) return { _tag: "Special" }
  return { _tag: "Link", target: FileName.fromBytes(fs.readlinkSync(bytes(path), "latin1")), changedAt }
}

/** For work that grows with a file's size, during which the engine must go on answering. */
const slowly = <A>(path: string, run: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, FileError> =>
  Effect.tryPromise({ try: run, catch: (error) => new FileError({ path, reason: reasonOf(error) }) })

const hash = async (path: string, signal: AbortSignal): Promise<string> => {
  const digest = process.getBuiltinModule("node:crypto").createHash("sha256")
  for await (const chunk of fs.createReadStream(bytes(path), { signal })) digest.update(chunk)
  return digest.digest("hex")
}

const remove = (path: Buffer): void =>
  unlessMissing(() => (fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path)))

export const layer: Layer.Layer<ExactFiles> = Layer.succeed(ExactFiles, {
  look: (path) => attempt(path, () => look(path)),
  names: (folder) =>
    attempt(folder, () => (unlessMissing(() => fs.readdirSync(bytes(folder), "latin1")) ?? []).map(FileName.fromBytes)),
  hash: (path) => slowly(path, (signal) => hash(path, signal)),
  copy: (from, to) =>
    slowly(from, () =>
      fs.promises.copyFile(bytes(from), bytes(to), fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE),
    ),
  link: (target, path) => attempt(path, () => fs.symlinkSync(bytes(target), bytes(path))),
  makeFolder: (path) => attempt(path, () => void fs.mkdirSync(bytes(path), { recursive: true })),
  setMode: (path, mode) => attempt(path, () => fs.chmodSync(bytes(path), mode)),
  rename: (from, to) => attempt(to, () => fs.renameSync(bytes(from), bytes(to))),
  remove: (path) => attempt(path, () => remove(bytes(path))),
  removeTree: (path) => slowly(path, () => fs.promises.rm(bytes(path), { recursive: true, force: true })),
})
