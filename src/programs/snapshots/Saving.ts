/** Takes a capture: finds the files, and copies those that the store does not have yet. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Stored from "../../domain/base/Stored.ts"
import * as BuildOutput from "../../domain/gate/loss/BuildOutput.ts"
import type * as Exposure from "../../domain/gate/loss/Exposure.ts"
import * as Exclusion from "../../domain/snapshots/Exclusion.ts"
import * as FileName from "../../domain/snapshots/FileName.ts"
import * as FileState from "../../domain/snapshots/FileState.ts"
import type * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoSettings from "../../domain/snapshots/UndoSettings.ts"
import { Environment } from "../../services/Environment.ts"
import { ExactFiles } from "../../services/ExactFiles.ts"
import { type FileError, Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as RealPath from "../base/RealPath.ts"
import * as Repositories from "./Repositories.ts"
import * as Store from "./Store.ts"

/** Copying this many is quicker than reading the latest checkpoint to see which are stored already. */
const FEW_FILES = 20
export const MEGABYTE = 1024 * 1024

export interface Limits {
  readonly paths: number
  readonly fileBytes: number
  readonly bytes: number
  readonly ms: number
}

/** A classic hook that takes longer than a minute is stopped, and its call refused. */
export const callLimits: Effect.Effect<Limits, never, Settings.Settings> = Effect.map(
  Settings.get(UndoSettings.megabytes),
  (megabytes) => ({ paths: 100_000, fileBytes: Infinity, bytes: megabytes * MEGABYTE, ms: 25_000 }),
)

/** A checkpoint is taken often and without a known risk, so it must not fill the store. */
const checkpointLimits = (isRepository: boolean): Effect.Effect<Limits, never, Settings.Settings> =>
  Effect.map(callLimits, ({ bytes, ms }) => ({
    paths: isRepository ? 20_000 : 2000,
    fileBytes: 64 * MEGABYTE,
    bytes: bytes / 4,
    ms,
  }))

/** Whether a path is never saved: the user has excluded it, or it is part of the store. */
export const exclusion = Effect.fnUntraced(function* (workingCopy: string) {
  const { home, state } = (yield* Environment).folders
  const own = (yield* Files.use((files) => files.realPath(state))) ?? state
  const globs = yield* Settings.get(UndoSettings.exclude)
  // Files are saved under their real paths.
  const real = yield* Effect.forEach(Exclusion.absoluteAmong(globs, home), ({ start, rest }) =>
    Effect.map(RealPath.of(start).pipe(Log.orElseQuietly("A real path is unknown.", start)), (path) => path + rest),
  )
  const matches = Exclusion.matcher([...real, ...globs], workingCopy, home)
  return (path: string): boolean => Path.isWithin(own, path) || matches(path)
})

interface Walk<E, R> {
  readonly isExcluded: (path: string) => boolean
  /** Gives the folders among these that are left out, with all that is in them. */
  readonly leaveOut: (folders: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<string>, E, R>
  readonly limit: number
}

/** Level by level, so that the limit cuts off the deepest files. */
const walk = Effect.fnUntraced(function* <E, R>(
  paths: ReadonlyArray<string>,
  { isExcluded, leaveOut, limit }: Walk<E, R>,
) {
  const disk = yield* ExactFiles
  const found = new Map<string, FileState.FileState>()
  const problems: Array<string> = []
  const note =
    <A>(fallback: A) =>
    ({ message }: Error) =>
      Effect.sync(() => (problems.push(message), fallback))
  let [isCut, excludes] = [false, false]
  for (let level = paths; level.length > 0 && !isCut;) {
    const included = level.filter((path) => !isExcluded(path))
    const fresh = included.filter((path) => !found.has(path))
    excludes ||= included.length < level.length
    isCut = found.size + fresh.length > limit
    const folders: Array<string> = []
    for (const path of fresh.slice(0, limit - found.size)) {
      const state = yield* Effect.catch(disk.look(path), note<FileState.FileState>({ _tag: "Special" }))
      found.set(path, state)
      if (state._tag === "Folder") folders.push(path)
    }
    for (const folder of yield* leaveOut(folders)) found.delete(folder)
    const listings = yield* Effect.forEach(
      folders.filter((folder) => found.has(folder)),
      (folder) =>
        Effect.map(Effect.catch(disk.names(folder), note([])), (names) => names.map((name) => `${folder}/${name}`)),
    )
    level = listings.flat()
  }
  return { found, isCut, excludes, problems }
})

/** The latest checkpoint of a working copy, if all its content is still stored. */
const reusable = Effect.fnUntraced(function* (root: string, latest: Snapshot.Capture | undefined) {
  const [files, state] = [yield* Files, yield* State]
  const known = latest ?? (yield* Effect.orElseSucceed(Store.readContent(Store.checkpointPath(root)), () => undefined))
  if (known?._tag !== "Capture") return undefined
  const prunedAt = (yield* files.stat(state.absolute(Store.PRUNED)))?.mtimeMs ?? 0
  if (prunedAt < known.at - 1000) return known
  const left = yield* Effect.filter(Object.entries(known.files), ([, file]) =>
    file._tag === "File" && file.hash !== null ? Store.isStored(file.hash) : Effect.succeed(true),
  )
  return { ...known, files: Object.fromEntries(left) }
})

/** Copies the smallest files first, so that a limit costs as few as possible. One that is not copied has no hash. */
export const keepAll = Effect.fnUntraced(function* (
  found: ReadonlyMap<string, FileState.FileState>,
  limits: Limits,
  known?: Snapshot.Capture,
) {
  const files: Record<string, FileState.FileState> = Object.fromEntries(found)
  const regular = [...found].flatMap(([path, file]) => (file._tag === "File" ? [{ path, file }] : []))
  const wanted: typeof regular = []
  const problems: Array<string> = []
  let bytes = 0
  for (const { path, file } of regular.toSorted((one, other) => one.file.size - other.file.size)) {
    bytes += file.size
    if (file.size > limits.fileBytes || bytes > limits.bytes) break
    const hash = FileState.knownHash(file, known?.files[path], known?.at ?? 0)
    if (hash === null) wanted.push({ path, file })
    else files[path] = { ...file, hash }
  }
  if (wanted.length > 0) {
    const keep = yield* Store.keeper
    const copy = ({ path, file }: (typeof wanted)[number]) =>
      Effect.match(keep(path), {
        onSuccess: (hash) => void (files[path] = { ...file, hash }),
        onFailure: ({ message }) => void problems.push(message),
      })
    yield* Effect.timeoutOption(Effect.forEach(wanted, copy, { concurrency: 8, discard: true }), limits.ms)
  }
  const unsaved = Object.values(files).filter((file) => file._tag === "File" && file.hash === null).length
  return { files, unsaved, problems, copiedBytes: wanted.reduce((sum, { file }) => sum + file.size, 0) }
}, Effect.scoped)

const ignoredBuildOutput = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  const git = yield* Git
  const named = folders.filter((folder) => BuildOutput.isFolderName(Path.name(folder)))
  const placed = yield* Effect.forEach(named, (folder) =>
    Effect.map(git.checkout(Path.parent(folder)), (checkout) => (checkout ? [{ folder, root: checkout.root }] : [])),
  )
  const ignored = yield* Effect.forEach(
    Object.entries(Arr.groupBy(placed.flat(), ({ root }) => root)),
    ([root, inside]) =>
      Repositories.ignoredAmong(
        root,
        inside.map(({ folder }) => folder),
      ).pipe(Log.orElse("git could not say what it ignores.", [])),
  )
  return ignored.flat()
})

/** The path with the links above it resolved. A link at its end is saved as a link. */
export const resolved = (path: string): Effect.Effect<string, FileError, Files> =>
  Effect.map(RealPath.of(Path.parent(path)), (folder) => Path.join(folder, Path.name(path)))

export interface Saved {
  readonly capture: Snapshot.Capture
  /** Some files are past the limits. */
  readonly isTooLarge: boolean
  /** Some files were left out because of `undoExclude`. */
  readonly excludes: boolean
  readonly problems: ReadonlyArray<string>
}

/** Saves what a call is known to put at risk. */
export const beforeCall = Effect.fnUntraced(function* (
  workingCopy: string,
  exposure: Exposure.Exposure,
  earlier?: Snapshot.Capture,
) {
  const [at, limits, isExcluded] = [yield* Clock.currentTimeMillis, yield* callLimits, yield* exclusion(workingCopy)]
  const problems: Array<string> = []
  const note = ({ message }: Error) => Effect.sync(() => void problems.push(message))
  const statuses = yield* Effect.forEach(exposure.repositories, (risk) =>
    Effect.gen(function* () {
      const status = yield* Repositories.status(risk.root)
      const state = yield* Repositories.withRefs(status.state)
      const packed = yield* Effect.catch(Repositories.savePack(state, risk, isExcluded), note)
      // Untracked files are at risk too, once an earlier command on the line has added them.
      return [{ state: packed ?? state, paths: [...Object.keys(state.committed), ...status.untracked] }]
    }).pipe(Effect.catch((error) => Effect.as(note(error), []))),
  )
  const paths = [
    ...(yield* Effect.forEach(exposure.saves.map(FileName.exactPart), resolved)),
    ...statuses.flat().flatMap((it) => it.paths),
  ]
  const walked = yield* walk(paths, { isExcluded, leaveOut: ignoredBuildOutput, limit: limits.paths })
  const kept = yield* keepAll(
    walked.found,
    limits,
    earlier || walked.found.size > FEW_FILES ? yield* reusable(workingCopy, earlier) : undefined,
  )
  const saved: Saved = {
    capture: { _tag: "Capture", at, files: kept.files, repositories: statuses.flat().map(({ state }) => state) },
    isTooLarge: walked.isCut || kept.unsaved > kept.problems.length,
    problems: [...problems, ...walked.problems, ...kept.problems],
    excludes: walked.excludes,
  }
  return saved
})

const depth = (path: string): number => path.split("/").length

/** Saves all in a working copy that git could not give back. A folder without git is saved whole, if it is small. */
export const checkpoint = Effect.fnUntraced(function* (
  { folder, isWorkingCopy }: Snapshot.Place,
  latest?: Snapshot.Capture,
) {
  const [at, disk, limits] = [yield* Clock.currentTimeMillis, yield* ExactFiles, yield* checkpointLimits(isWorkingCopy)]
  const status = isWorkingCopy ? yield* Repositories.status(folder, "--ignored=matching") : undefined
  const ignored = new Set(status?.ignored)
  const others = [...ignored, ...(status?.untracked ?? [])].toSorted((one, other) => depth(one) - depth(other))
  // Below the top, a walk enters only what git ignores. A working copy inside this one has its own checkpoints.
  const isLeftOut = (path: string) =>
    BuildOutput.isFolderName(Path.name(path)) && path !== folder
      ? Effect.succeed(true)
      : Effect.map(disk.look(`${path}/.git`), ({ _tag }) => _tag !== "Absent")
  const { found } = yield* walk(status ? [...Object.keys(status.state.committed), ...others] : [folder], {
    isExcluded: yield* exclusion(folder),
    leaveOut: (folders) => Effect.filter(folders, (path) => Effect.orElseSucceed(isLeftOut(path), () => true)),
    limit: limits.paths,
  })
  const { files, problems, copiedBytes } = yield* keepAll(found, limits, yield* reusable(folder, latest))
  if (problems.length > 0) yield* Effect.logInfo("A checkpoint lacks some files.", problems[0])
  const capture: Snapshot.Capture = { _tag: "Capture", at, files, repositories: status ? [status.state] : [] }
  if (copiedBytes > 0) yield* State.use((state) => state.write(Store.checkpointPath(folder), Stored.encode(capture)))
  return { capture, copiedBytes }
})
