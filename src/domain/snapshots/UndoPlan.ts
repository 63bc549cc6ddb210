/** Decides what an undo puts back, from what was lost and how things are now. */
import * as Path from "../base/Path.ts"
import * as FileState from "./FileState.ts"
import * as RepositoryState from "./RepositoryState.ts"
import type * as Snapshot from "./Snapshot.ts"

/** `changed`, `peer` and `earlier` are overruled by naming the path. */
export type SkipReason = "changed" | "peer" | "earlier" | "branch" | "no-copy" | "blocked" | "no-repository"

export interface Skipped {
  /** A path, or the full name of a ref. */
  readonly what: string
  readonly reason: SkipReason
  /** For a ref: the commit that it had. */
  readonly commit?: string | null
}

/** A change from how things are now (`after`) to how they were (`before`). Parents come before what is in them. */
export interface UndoPlan {
  readonly files: ReadonlyArray<Snapshot.FileChange>
  readonly repositories: ReadonlyArray<Snapshot.RepositoryChange>
  readonly skipped: ReadonlyArray<Skipped>
}

export interface RepositoryNow {
  readonly state: RepositoryState.RepositoryState
  readonly index: ReadonlyMap<string, RepositoryState.IndexLines>
}

export interface Now {
  /** Each lost path, and each folder above one. */
  readonly files: FileState.FileStates
  /** By root. One that is gone is missing here. */
  readonly repositories: ReadonlyMap<string, RepositoryNow>
  readonly isStored: (hash: string) => boolean
}

const byPath = (one: Snapshot.FileChange, other: Snapshot.FileChange): number => (one.path < other.path ? -1 : 1)

const refNow = ({ state }: RepositoryNow, name: string): string | null =>
  name === state.branch ? state.head : (state.refs?.[name] ?? null)

/** Whether the files and the index of a reset still fit: the branch is checked out, and has no newer commit. */
const canRevertReset = ({ branch, refs }: Snapshot.RepositoryChange, now: RepositoryNow): boolean =>
  refs.every(
    (ref) => ref.name !== branch || (now.state.branch === branch && [ref.before, ref.after].includes(now.state.head)),
  )

const planRepository = (
  change: Snapshot.RepositoryChange,
  now: RepositoryNow,
  isWanted: (path: string) => boolean,
): readonly [Snapshot.RepositoryChange, ReadonlyArray<Skipped>] => {
  const open = change.refs.filter(({ name, before }) => refNow(now, name) !== before)
  // Moving a branch that was checked out since would leave its files behind.
  const isFree = ({ name, after }: Snapshot.RefChange): boolean =>
    refNow(now, name) === after && (name !== now.state.branch || name === change.branch)
  const index = change.index.filter(
    ({ path, after }) => isWanted(path) && RepositoryState.isSameLines(now.index.get(path) ?? [], after),
  )
  return [
    {
      ...change,
      refs: open.filter(isFree),
      stashes: change.stashes.filter(({ commit }) => !now.state.stashes.some((stash) => stash.commit === commit)),
      index: canRevertReset(change, now) ? index : [],
    },
    open.filter((ref) => !isFree(ref)).map(({ name, before }) => ({ what: name, reason: "changed", commit: before })),
  ]
}

/** With `named` paths, only they are put back, also where they have changed since, and no ref moves. */
export const make = (losses: Snapshot.Losses, now: Now, named: ReadonlyArray<string>): UndoPlan => {
  const isNamed = (path: string): boolean => named.some((folder) => Path.isWithin(folder, path))
  const isWanted = ({ path, before }: Snapshot.FileChange): boolean =>
    named.length === 0 || isNamed(path) || (before._tag === "Folder" && named.some((it) => Path.isWithin(path, it)))
  const stale = losses.repositories.filter((change) => {
    const found = now.repositories.get(change.root)
    return found === undefined || !canRevertReset(change, found)
  })

  const planned = new Map<string, Snapshot.FileChange>()
  const skipped: Array<Skipped> = []
  /** Nothing is written through a link that has taken a folder's place. */
  const isPassable = (folder: string): boolean =>
    planned.has(folder) || ["Folder", "Absent"].includes((now.files[folder] ?? FileState.absent)._tag)

  const obstacle = (
    { path, before, after, cause }: Snapshot.FileChange,
    current: FileState.FileState,
  ): SkipReason | undefined => {
    if (before._tag === "File" && (before.hash === null || !now.isStored(before.hash))) return "no-copy"
    const isReplaceable =
      current._tag === "Folder" ? ["Folder", "Absent"].includes(before._tag) : current._tag !== "Special"
    if (!isReplaceable || !Path.ancestors(Path.parent(path)).every(isPassable)) return "blocked"
    if (isNamed(path)) return undefined
    if (cause === "peer" || cause === "earlier") return cause
    if (cause === "reset" && stale.some(({ root }) => Path.isWithin(root, path))) return "branch"
    return cause !== "later" && FileState.isSame(current, after) ? undefined : "changed"
  }

  for (const change of losses.files.filter(isWanted).toSorted(byPath)) {
    const current = now.files[change.path] ?? FileState.absent
    if (FileState.isSame(current, change.before)) continue
    // A folder that was made again since, perhaps by an undo that was killed, only gets its mode back.
    const isMadeAgain = current._tag === "Folder" && change.before._tag === "Folder" && change.after._tag !== "Folder"
    const reason = obstacle(isMadeAgain ? { ...change, after: current } : change, current)
    if (reason === undefined)
      planned.set(change.path, { ...change, after: current, cause: change.cause === "reset" ? "reset" : "call" })
    else skipped.push({ what: change.path, reason })
  }

  // A checkpoint lists no folders that git tracks. Those that are missing get the mode of the one above.
  for (const { path, before } of Array.from(planned.values())) {
    const above = before._tag === "Absent" ? [] : Path.ancestors(Path.parent(path))
    const like = above.map((folder) => now.files[folder]).find((state) => state?._tag === "Folder")
    for (const folder of above.filter((it) => !planned.has(it) && now.files[it]?._tag === "Absent"))
      if (like !== undefined)
        planned.set(folder, { path: folder, before: like, after: FileState.absent, cause: "call" })
  }

  const left = new Set(skipped.map(({ what }) => what))
  const repositories = losses.repositories.flatMap((whole) => {
    const change = named.length === 0 ? whole : { ...whole, refs: [], stashes: [] }
    const found = now.repositories.get(change.root)
    if (found === undefined) {
      if (named.length === 0) skipped.push({ what: change.root, reason: "no-repository" })
      return []
    }
    const [step, refs] = planRepository(change, found, (path) => (named.length === 0 ? !left.has(path) : isNamed(path)))
    skipped.push(...refs)
    return step.refs.length + step.stashes.length + step.index.length + refs.length === 0 ? [] : [step]
  })
  return { files: [...planned.values()].toSorted(byPath), repositories, skipped }
}

export const isEmpty = ({ files, repositories }: UndoPlan): boolean => files.length + repositories.length === 0

const swap = <A extends { readonly before: unknown; readonly after: unknown }>(change: A): A => ({
  ...change,
  before: change.after,
  after: change.before,
})

/** What carrying out the plan loses, which is what an undo of the undo puts back. */
export const losses = ({ files, repositories }: UndoPlan): Snapshot.Losses => ({
  _tag: "Losses",
  files: files.map(swap),
  repositories: repositories.map((it) => ({ ...it, refs: it.refs.map(swap), stashes: [], index: it.index.map(swap) })),
})
