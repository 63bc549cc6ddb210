/**
 * Runs a bundle from V8's code cache. The cache is executable code, so it is keyed by V8 and by the bundle, checked for
 * damage, and kept only in a private folder. On any doubt the bundle runs uncached.
 */
import type { Script } from "node:vm"
import * as Path from "../../domain/base/Path.ts"
import * as System from "../../domain/base/System.ts"

// An import would make the bundler copy each module's every export, which loads the ones that Node loads lazily.
const fs = process.getBuiltinModule("node:fs")
const vm = process.getBuiltinModule("node:vm")

/** A cache holds only what has run so far, and a first status line runs little. So it is rewritten now and then. */
const RENEW_MS = 5 * 60_000
const WORTH_SAVING_BYTES = 1024
const PIECE_BYTES = 64 * 1024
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

interface Saved {
  readonly data: Buffer
  readonly ageMs: number
}

/** The file holds the code twice, to detect damage. Comparing the halves is far faster than loading a hash function. */
const readVerified = (fd: number): Saved | undefined => {
  const { size, mtimeMs } = fs.fstatSync(fd)
  const data = Buffer.allocUnsafeSlow(size / 2)
  if (fs.readSync(fd, data) !== data.length) return undefined
  // Read in pieces, since allocating a large buffer takes longer than the reading.
  const piece = Buffer.allocUnsafeSlow(PIECE_BYTES)
  for (let at = 0; at < data.length; at += piece.length) {
    const end = Math.min(data.length, at + piece.length)
    if (data.compare(piece, 0, fs.readSync(fd, piece), at, end) !== 0) return undefined
  }
  return { data, ageMs: Math.abs(Date.now() - mtimeMs) }
}

const load = (file: string): Saved | undefined => {
  if (!isPrivate(Path.parent(file))) return undefined
  const fd = fs.openSync(file, "r")
  try {
    return readVerified(fd)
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

const renew = (file: string, data: Buffer, knownBytes: number): void =>
  data.length > knownBytes + WORTH_SAVING_BYTES ? save(file, data) : fs.lutimesSync(file, new Date(), new Date())

/** The parts share one listener, because Node prints a warning at the eleventh. */
const exitJobs: Array<() => void> = []

const atExit = (job: () => void): void => {
  // It must run before the listener in engine/Pipe.ts, which ends the process.
  if (exitJobs.push(job) === 1) process.prependOnceListener("exit", () => exitJobs.forEach((each) => attempt(each)))
}

const compile = (source: string, filename: string, file: string): Script => {
  const saved = attempt(() => load(file))
  const script = new vm.Script(source, { filename, cachedData: saved?.data })
  const used = script.cachedDataRejected === true ? undefined : saved
  // At exit, so that it also holds the functions that V8 compiled on the way.
  if (used === undefined || used.ageMs > RENEW_MS)
    atExit(() => renew(file, script.createCachedData(), used?.data.length ?? 0))
  return script
}

const FORM_FEED = 12
const HEADING_BYTES = 80

/** Each part by its name. To search for a single byte is many times faster than to search for a text. */
const split = (bundle: Buffer): ReadonlyMap<string, Buffer> => {
  const parts = new Map<string, Buffer>()
  for (let start = 0; start < bundle.length;) {
    const found = bundle.indexOf(FORM_FEED, start)
    const part = bundle.subarray(start, found < 0 ? undefined : found)
    parts.set(/^\/\/part (\S+)/.exec(part.toString("latin1", 0, HEADING_BYTES))?.[1] ?? "", part)
    start += part.length + 1
  }
  return parts
}

/**
 * A bundle has one or more parts with form feeds between them, each a function of `require`, `__filename` and `exports`
 * under a `//part NAME` line. Only the first is compiled at once. They share a file so that an update cannot replace
 * one under a running engine.
 */
export const runCached = (bundle: string, name: string, hash: string): void => {
  const folder = Path.join(System.folders(process.env).state, "cache")
  const parts = split(fs.readFileSync(bundle))
  const loaded = new Map<string, object>()
  const requirePart = (id: string): object => {
    if (!id.startsWith("./") || loaded.has(id)) return loaded.get(id) ?? require(id)
    // A part has hundreds of exports, and V8 adds them faster to an object without a prototype.
    const [part, exports] = [id.slice(2), Object.create(null)]
    // The bundles are ASCII, which spares decoding them.
    const source = parts.get(part)?.toString("latin1")
    if (source === undefined) throw new Error(`${bundle} has no part named ${part}.`)
    const file = `${folder}/${name}-${part}-${process.versions.v8}-${process.arch}-${hash}.bin`
    const evaluate = compile(source, bundle, file).runInThisContext()
    loaded.set(id, exports)
    evaluate(requirePart, bundle, exports)
    return exports
  }
  requirePart("./main")
}
