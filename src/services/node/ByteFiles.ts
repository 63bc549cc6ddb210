import * as Layer from "effect/Layer"
import * as Path from "../../domain/base/Path.ts"
import { ByteFiles } from "../ByteFiles.ts"
import { attempt } from "./Files.ts"

const fs = process.getBuiltinModule("node:fs")

/** The name is hidden and constant, so that the next write replaces what a killed process left. */
const TEMPORARY = ".watchdeck.tmp"

const read = (path: string): Uint8Array | undefined => {
  const found = fs.lstatSync(path, { throwIfNoEntry: false })
  if (found === undefined) return undefined
  if (!found.isFile()) throw new Error("is not a regular file")
  return fs.readFileSync(path)
}

const write = (path: string, content: Uint8Array): void => {
  fs.mkdirSync(Path.parent(path), { recursive: true, mode: 0o700 })
  fs.rmSync(path, { force: true })
  fs.writeFileSync(path, content, { flag: "wx", mode: 0o600, flush: true })
}

const holds = (path: string, expected: Uint8Array | undefined): boolean => {
  const found = read(path)
  return found === undefined || expected === undefined ? found === expected : Buffer.compare(found, expected) === 0
}

const swap = (path: string, expected: Uint8Array | undefined, next: Uint8Array | undefined): boolean => {
  if (!holds(path, expected)) return false
  if (next === undefined) {
    fs.rmSync(path, { force: true })
    return true
  }
  const temporary = Path.join(path, "..", TEMPORARY)
  const mode = expected === undefined ? undefined : fs.statSync(path).mode & 0o777
  fs.mkdirSync(Path.parent(path), { recursive: true })
  fs.rmSync(temporary, { force: true })
  try {
    fs.writeFileSync(temporary, next, { flag: "wx", mode, flush: true })
    if (mode !== undefined) fs.chmodSync(temporary, mode)
    // Writing took a while, so compare again just before the rename.
    if (!holds(path, expected)) return false
    fs.renameSync(temporary, path)
    return true
  } finally {
    fs.rmSync(temporary, { force: true })
  }
}

/** Without creation times, Node reports the time of the last change instead, for every folder up to the root. */
const knowsBirthTimes = (folder: string): boolean =>
  Path.ancestors(folder).some((above) => {
    const { birthtimeNs, ctimeNs } = fs.statSync(above, { bigint: true })
    return birthtimeNs !== ctimeNs
  })

/** The inode alone is not enough: file systems reuse a freed inode at once. */
const folderId = (folder: string): string | null => {
  const found = fs.statSync(folder, { bigint: true, throwIfNoEntry: false })
  return found === undefined ? null : `${found.ino}:${knowsBirthTimes(folder) ? found.birthtimeNs : 0}`
}

export const layer: Layer.Layer<ByteFiles> = Layer.succeed(ByteFiles, {
  read: (path) => attempt(path, () => read(path)),
  write: (path, content) => attempt(path, () => write(path, content)),
  swap: (path, expected, next) => attempt(path, () => swap(path, expected, next)),
  folderId: (folder) => attempt(folder, () => folderId(folder)),
})
