/** Finds what was lost since a capture. */
import * as Effect from "effect/Effect"
import * as Comparison from "../../domain/snapshots/Comparison.ts"
import * as FileState from "../../domain/snapshots/FileState.ts"
import type * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import { ExactFiles } from "../../services/ExactFiles.ts"
import * as Log from "../../services/Log.ts"
import * as Repositories from "./Repositories.ts"
import * as Saving from "./Saving.ts"

/** A file's state with its hash. The hash is taken from an earlier look where the file cannot have changed since. */
export const look = Effect.fnUntraced(function* (
  path: string,
  ...earlier: ReadonlyArray<Snapshot.Capture | undefined>
) {
  const disk = yield* ExactFiles
  const state = yield* Effect.orElseSucceed(disk.look(path), (): FileState.FileState => ({ _tag: "Special" }))
  if (state._tag !== "File") return state
  const known = earlier.map((capture) => FileState.knownHash(state, capture?.files[path], capture?.at ?? 0))
  // Without a hash, the file is compared by its stamp.
  const isWorthReading = state.size <= (yield* Saving.callLimits).bytes
  const hash =
    known.find((one) => one !== null) ??
    (isWorthReading ? yield* disk.hash(path).pipe(Log.orElseQuietly("A file could not be read.", null)) : null)
  return { ...state, hash }
})

/** The files that had no edits were not copied, since git has them. Those that have changed are copied from git now. */
const fromGit = Effect.fnUntraced(function* (
  comparison: Comparison.Comparison,
  before: Snapshot.Capture,
  isExcluded: (path: string) => boolean,
) {
  const [disk, limits, { root }] = [yield* ExactFiles, yield* Saving.callLimits, comparison.before]
  // A soft reset, or `git rm --cached`, makes a file differ without touching it.
  const onlyInGit = (path: string): boolean => comparison.reset !== undefined || path in comparison.after.staged
  const touched = yield* Effect.filter(Comparison.cleanBefore(comparison), ([path]) =>
    path in before.files || isExcluded(path)
      ? Effect.succeed(false)
      : Effect.map(disk.look(path), (state) => !onlyInGit(path) || !FileState.isUnchangedSince(state, before.at)),
  )
  const entries = touched.filter(([, lines]) => lines.length > 0)
  const folder = entries.length === 0 ? "" : yield* Repositories.checkOut(comparison.before, entries)
  const copyOf = (path: string): string => folder + path.slice(root.length)
  const copies = yield* Effect.forEach(entries, ([path]) =>
    Effect.map(disk.look(copyOf(path)), (state) => [copyOf(path), state] as const),
  )
  const { files } = yield* Saving.keepAll(new Map(copies), limits)
  return touched.map(([path]) => [path, files[copyOf(path)] ?? FileState.absent] as const)
}, Effect.scoped)

export interface Circumstances {
  readonly workingCopy: string
  /** A checkpoint that was just taken. */
  readonly after?: Snapshot.Capture | undefined
  /** What changed before this time was not lost by the call. */
  readonly startedAt: number
  /** What changed after this time was not lost by it either. */
  readonly endedAt: number
  /** Whether another session or call was editing the file meanwhile. */
  readonly isOthers: (path: string) => boolean
}

/** The losses are not complete if git gave no answer about a repository. */
export const since = Effect.fnUntraced(function* (
  before: Snapshot.Capture,
  { workingCopy, after, startedAt, endedAt, isOthers }: Circumstances,
) {
  const isExcluded = yield* Saving.exclusion(workingCopy)
  const errors: Array<unknown> = []
  const keepError = (error: unknown) => Effect.sync(() => errors.push(error))
  const compared = yield* Effect.forEach(before.repositories, (repository) =>
    Effect.gen(function* () {
      const now =
        after?.repositories.find(({ root }) => root === repository.root) ??
        (yield* Repositories.status(repository.root)).state
      const comparison = yield* Repositories.compare(repository, now)
      const clean = yield* fromGit(comparison, before, isExcluded).pipe(
        Effect.tapError(keepError),
        Log.orElse("git could not give files back.", []),
      )
      return [{ comparison, clean }]
    }).pipe(Effect.tapError(keepError), Log.orElseQuietly("A repository could not be compared with its snapshot.", [])),
  )
  const comparisons = compared.flat().map(({ comparison }) => comparison)
  const clean = new Map(compared.flat().flatMap((it) => it.clean))

  const causeOf = (path: string, now: FileState.FileState): Snapshot.FileChange["cause"] => {
    if ("changedAt" in now && now.changedAt > endedAt) return "later"
    if (comparisons.some(({ reset, before: { committed } }) => reset?.has(path) && !(path in committed))) return "reset"
    if (isOthers(path)) return "peer"
    return FileState.isUnchangedSince(now, startedAt) ? "earlier" : "call"
  }
  const files: Array<Snapshot.FileChange> = []
  for (const [path, saved] of [...Object.entries(before.files), ...clean]) {
    const now = yield* look(path, after, before)
    const state = clean.has(path) ? FileState.withModeOf(now, saved) : saved
    const cause = causeOf(path, now)
    // A file that is new stays, unless git itself brought it back.
    const isNew =
      state._tag === "Absent" && cause !== "reset" && !comparisons.some((it) => Comparison.isReverted(it, path))
    if (state._tag !== "Special" && !isNew && !FileState.isSame(state, now))
      files.push({ path, before: state, after: now, cause })
  }
  const lost = new Set(files.filter(({ cause }) => cause === "call").map(({ path }) => path))
  const repositories = comparisons.flatMap((comparison) => Comparison.changes(comparison, (path) => lost.has(path)))
  const losses: Snapshot.Losses = { _tag: "Losses", files, repositories }
  return { losses, isComplete: !errors.some(Repositories.isUnanswered) }
})
