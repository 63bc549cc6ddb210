/** Compares a repository before and after a call, to find what the call dropped. */
import * as RepositoryState from "./RepositoryState.ts"
import type * as Snapshot from "./Snapshot.ts"

type State = RepositoryState.RepositoryState

export interface Comparison {
  readonly before: State
  readonly after: State
  /** The refs that were deleted, or moved to a commit that does not contain the old one. */
  readonly refs: ReadonlyArray<Snapshot.RefChange>
  /** If the checked-out branch is among those refs, the files in which its two commits differ. */
  readonly reset: RepositoryState.TreeChanges | undefined
}

/** The refs that were deleted or moved. A checkpoint knows only the branch that was checked out. */
export const movedRefs = (before: State, after: State): ReadonlyArray<Snapshot.RefChange> => {
  const own = (state: State) => (before.branch === after.branch && state.head ? { [state.branch]: state.head } : {})
  const [old, now] = before.refs === null ? [own(before), own(after)] : [before.refs, { ...after.refs, ...own(after) }]
  return Object.entries(old)
    .filter(([name, commit]) => now[name] !== commit && (name !== "HEAD" || (before.refs !== null && name in now)))
    .map(([name, commit]) => ({ name, before: commit, after: now[name] ?? null }))
}

/** What git had for each tracked file that the call may have changed, though it had no edits before. */
export const cleanBefore = ({ before, after, reset }: Comparison): ReadonlyMap<string, RepositoryState.IndexLines> => {
  const edited = Object.entries(after.committed).filter(([, lines]) => lines.length > 0)
  const moved = Array.from(reset ?? [], ([path, change]) => [path, change.before] as const)
  return new Map([...edited, ...moved].filter(([path]) => !(path in before.committed)))
}

/** Staging and committing lose nothing. An entry counts if it went with a reset or a lost file, or was unstaged. */
const indexChanges = (
  { before, after, reset }: Comparison,
  isLost: (path: string) => boolean,
): ReadonlyArray<Snapshot.IndexChange> => {
  if (reset === undefined && before.head !== after.head) return []
  const paths = new Set([...Object.keys({ ...before.staged, ...after.staged }), ...(reset?.keys() ?? [])])
  return [...paths].flatMap((path) => {
    const committed = before.committed[path] ?? after.committed[path] ?? []
    const change = {
      path,
      before: before.staged[path] ?? reset?.get(path)?.before ?? committed,
      after: after.staged[path] ?? reset?.get(path)?.after ?? committed,
    }
    const counts = reset !== undefined || isLost(path) || !(path in after.staged)
    return counts && !RepositoryState.isSameLines(change.before, change.after) ? [change] : []
  })
}

/** Empty if the repository lost nothing. */
export const changes = (
  comparison: Comparison,
  isLost: (path: string) => boolean,
): ReadonlyArray<Snapshot.RepositoryChange> => {
  const { before, after, refs } = comparison
  const stashes = before.stashes.filter(({ commit }) => !after.stashes.some((left) => left.commit === commit))
  const index = indexChanges(comparison, isLost)
  const { root, branch, pack } = before
  return refs.length + stashes.length + index.length === 0 ? [] : [{ root, branch, pack, refs, stashes, index }]
}

/** Whether a tracked file had uncommitted changes, and now equals the same commit again. */
export const isReverted = ({ before, after }: Comparison, path: string): boolean =>
  before.head === after.head && path in before.committed && !(path in after.committed)
