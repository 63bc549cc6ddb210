/**
 * Runs a bundle, which is one function of `require` and `__filename`, from V8's code cache. The cache is executable code: it is keyed by V8 and by the bundle,
 * checked for damage, and kept only in a private folder. On any doubt the bundle runs uncached.
 */
import * as Folders from "../../domain/host/Folders.ts"
import * as Path from "../../domain/host/Path.ts"

// An import would make the bundler copy each module's every export, which wakes Node's lazy ones.
const fs = process.getBuiltinModule("node:fs")
const vm = process.getBuiltinModule("node:vm")

const UNUSED_MS = 7 * 86_400_000

const attempt = <A>(run: () => A): A | undefined => {
  try {
    return run()
  } catch {
    return undefined
  }
}

const isPrivate = (folder: string): boolean => {
  const stat = fs.lstatSync(folder)
  return (
    stat.isDirectory() && (process.getuid === undefined || (stat.uid === process.getuid() && (stat.mode & 0o077) === 0))
  )
}

/** The file holds the code twice. To compare the halves takes far less time than to load a checksum function. */
const readVerified = (fd: number, piece: Buffer): Buffer | undefined => {
  const data = Buffer.allocUnsafeSlow(fs.fstatSync(fd).size / 2)
  if (fs.readSync(fd, data) !== data.length || piece.length === 0) return undefined
  // In pieces, since fresh memory costs more than the reading.
  for (let at = 0; at < data.length; at += piece.length) {
    const end = Math.min(data.length, at + piece.length)
    if (data.compare(piece, 0, fs.readSync(fd, piece), at, end) !== 0) return undefined
  }
  return data
}

const load = (file: string, spare: Buffer): Buffer | undefined => {
  if (!isPrivate(Path.parent(file))) return undefined
  const fd = fs.openSync(file, "r")
  try {
    return readVerified(fd, spare)
  } finally {
    fs.closeSync(fd)
  }
}

const save = (file: string, data: Buffer): void => {
  const folder = Path.parent(file)
  for (const level of [Path.parent(folder), folder]) {
    fs.mkdirSync(level, { recursive: true, mode: 0o700 })
    if (!isPrivate(level)) return
  }
  for (const name of fs.readdirSync(folder)) {
    if (Date.now() - fs.lstatSync(Path.join(folder, name)).mtimeMs > UNUSED_MS) fs.rmSync(Path.join(folder, name))
  }
  const temporary = `${file}.${process.pid}`
  try {
    fs.writeFileSync(temporary, Buffer.concat([data, data]), { mode: 0o600, flag: "wx" })
    fs.renameSync(temporary, file)
  } finally {
    fs.rmSync(temporary, { force: true })
  }
}

export const runCached = (bundle: string, name: string, hash: string): void => {
  const { state } = Folders.from(process.env)
  const file = Path.join(state, "cache", `${name}-${process.versions.v8}-${process.arch}-${hash}.bin`)
  const bytes = fs.readFileSync(bundle)
  // The bundles are ASCII, which spares decoding them.
  const source = bytes.toString("latin1")
  const cachedData = attempt(() => load(file, bytes))
  const script = new vm.Script(source, { filename: bundle, cachedData })
  // Saved at exit, so that it also holds the functions that V8 compiled lazily.
  if (cachedData === undefined || script.cachedDataRejected === true)
    process.once("exit", () => attempt(() => save(file, script.createCachedData())))
  script.runInThisContext()(require, bundle)
}
