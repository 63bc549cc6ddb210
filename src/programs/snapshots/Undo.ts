/** `watchdeck undo`: chooses a snapshot, plans what to put back, and does so. */
import * as Clock from "effect/Clock"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as FileState from "../../domain/snapshots/FileState.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoPlan from "../../domain/snapshots/UndoPlan.ts"
import * as UndoView from "../../domain/snapshots/UndoView.ts"
import { Environment } from "../../services/Environment.ts"
import { ExactFiles } from "../../services/ExactFiles.ts"
import { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Edits from "../sessions/Edits.ts"
import * as Losing from "./Losing.ts"
import * as Repositories from "./Repositories.ts"
import * as Retention from "./Retention.ts"
import * as Saving from "./Saving.ts"
import * as Store from "./Store.ts"

/** If the end of a call was never seen, what changed this long after its start is taken for later work. */
const UNSEEN_END_MS = 2 * Time.MINUTE
/** The name is constant, so that the next undo replaces what a killed one left. */
const TEMPORARY = ".watchdeck-undo.tmp"

/** This working copy's snapshots, newest first. */
export const list = Effect.gen(function* () {
  yield* Retention.pruneIfDue(0)
  return (yield* Store.list).filter(Snapshot.belongsTo(yield* Store.placeOf((yield* Environment).cwd)))
})

export interface Chosen {
  readonly summary: Snapshot.Summary
  readonly losses: Snapshot.Losses
}

export const open = Effect.fnUntraced(function* (summary: Snapshot.Summary) {
  const content = yield* Store.content(summary.id)
  if (content._tag === "Losses") return { summary, losses: content }
  const { workingCopy, at: startedAt, session } = summary
  const others = yield* Edits.exceptSince(session, content.at)
  const circumstances = {
    workingCopy,
    startedAt,
    endedAt: startedAt + UNSEEN_END_MS,
    isOthers: (path: string) => others.has(path),
  }
  const chosen: Chosen = { summary, losses: (yield* Losing.since(content, circumstances)).losses }
  return chosen
})

/** The newest shell call that lost something, or one of the paths. Without one, a write or a turn that did. */
export const newest = Effect.fnUntraced(function* (all: ReadonlyArray<Snapshot.Summary>, paths: ReadonlyArray<string>) {
  const candidates = [
    ...all.filter(({ kind }) => kind === "shell"),
    ...all.filter(({ kind }) => kind === "write" || kind === "turn"),
  ]
  for (const summary of candidates.filter(({ lost }) => lost !== 0 || paths.length > 0)) {
    const chosen = yield* open(summary).pipe(Log.orElse("A snapshot could not be read.", undefined))
    const { losses } = chosen ?? { losses: Snapshot.noLosses }
    const hasPath = losses.files.some(({ path }) => paths.some((named) => Path.isWithin(named, path)))
    if (paths.length > 0 ? hasPath : Snapshot.countLost(losses) > 0) return chosen
  }
  return undefined
})

export const plan = Effect.fnUntraced(function* ({ losses }: Chosen, paths: ReadonlyArray<string>) {
  const all = new Set(losses.files.flatMap(({ path }) => Path.ancestors(path)))
  const files = yield* Effect.forEach(all, (path) => Effect.map(Losing.look(path), (state) => [path, state] as const))
  const repositories = yield* Effect.forEach(losses.repositories, (change) =>
    Effect.map(Repositories.readNow(change), (now) => [[change.root, now] as const]).pipe(
      Log.orElseQuietly("A repository could not be read.", []),
    ),
  )
  const stored = new Set(
    yield* Effect.filter(
      losses.files.flatMap(({ before }) => FileState.hashOf(before)),
      Store.isStored,
    ),
  )
  const now = {
    files: Object.fromEntries(files),
    repositories: new Map(repositories.flat()),
    isStored: (hash: string) => stored.has(hash),
  }
  return UndoPlan.make(losses, now, paths)
})

/** An undo replaces nothing of which it has no copy. */
export class NotSaved extends Data.TaggedError("NotSaved")<{ readonly cause: string }> {
  override get message(): string {
    return `Nothing was changed, because what the undo would replace could not be saved first: ${this.cause}`
  }
}

const saveFirst = Effect.fnUntraced(function* (summary: Snapshot.Summary, steps: UndoPlan.UndoPlan) {
  const losses = UndoPlan.losses(steps)
  const isExcluded = yield* Saving.exclusion(summary.workingCopy)
  const replaced = new Map(Snapshot.saved(losses).filter(([path]) => !isExcluded(path)))
  const { files, unsaved, problems } = yield* Saving.keepAll(replaced, {
    paths: Infinity,
    fileBytes: Infinity,
    bytes: Infinity,
    ms: Infinity,
  })
  if (unsaved > 0) return yield* new NotSaved({ cause: problems[0] ?? "it took too long" })
  const [id, at] = [yield* Store.newId, yield* Clock.currentTimeMillis]
  yield* Store.write(
    { ...summary, id, at, kind: "undo", reason: UndoView.reason(`undo ${summary.id} (${summary.reason})`) },
    { ...losses, files: losses.files.map((change) => ({ ...change, before: files[change.path] ?? change.before })) },
  )
  return id
})

/** A file or link is made beside its place and then renamed, so that a kill leaves the old one or the new. */
const putBack = Effect.fnUntraced(function* ({ path, before, after }: Snapshot.FileChange) {
  const disk = yield* ExactFiles
  const temporary = `${Path.parent(path)}/${TEMPORARY}`
  const checkUnchanged = Effect.filterOrFail(
    disk.look(path),
    (now) => FileState.isSame(now, after) || (now._tag === "Folder" && before._tag === "Folder"),
    () => new FileError({ path, reason: "changed while the undo was running" }),
  )
  if (before._tag === "Folder") {
    if ((yield* checkUnchanged)._tag !== "Folder") yield* disk.remove(path)
    // Until it is filled, it is private and writable.
    return yield* Effect.andThen(disk.makeFolder(path), disk.setMode(path, 0o700))
  }
  if (before._tag !== "File" && before._tag !== "Link") return yield* Effect.andThen(checkUnchanged, disk.remove(path))
  yield* Effect.gen(function* () {
    yield* disk.makeFolder(Path.parent(path))
    yield* disk.remove(temporary)
    if (before._tag === "Link") yield* disk.link(before.target, temporary)
    else {
      yield* disk.copy(yield* Store.objectPath(before.hash ?? ""), temporary)
      if ((yield* disk.hash(temporary)) !== before.hash)
        return yield* new FileError({ path, reason: "has a damaged copy" })
      yield* disk.setMode(temporary, before.mode)
    }
    yield* checkUnchanged
    yield* disk.rename(temporary, path)
  }).pipe(Effect.onError(() => disk.remove(temporary).pipe(Log.ignore("A temporary file could not be removed."))))
})

/** Gives the snapshot that undoes this undo, and a sentence for each step that failed. The other steps still run. */
export const carryOut = Effect.fnUntraced(function* ({ summary }: Chosen, steps: UndoPlan.UndoPlan) {
  const [disk, snapshot] = [yield* ExactFiles, yield* saveFirst(summary, steps)]
  const failures: Array<string> = []
  const attempt = <R>(step: Effect.Effect<unknown, Error, R>) =>
    Effect.catch(step, ({ message }) => Effect.sync(() => failures.push(message)))
  const isRemoval = ({ before }: Snapshot.FileChange): boolean => before._tag === "Absent"
  for (const change of steps.files.filter(isRemoval).toReversed()) yield* attempt(putBack(change))
  for (const change of steps.files.filter((it) => !isRemoval(it))) yield* attempt(putBack(change))
  for (const { path, before } of steps.files.toReversed())
    if (before._tag === "Folder") yield* attempt(disk.setMode(path, before.mode))
  for (const change of steps.repositories) yield* attempt(Repositories.restore(change))
  return { snapshot, failures }
})
