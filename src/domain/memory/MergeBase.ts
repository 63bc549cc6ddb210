/** The base of the three-way merge: for each memory folder, the files as they were at its last sync. */
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import * as SyncPlan from "./SyncPlan.ts"
import type { Ids } from "./Tree.ts"

const FolderBase = Schema.Struct({
  key: Schema.String,
  /** Changes when the memory folder is deleted and created again. Null if the folder did not exist. */
  folderId: Schema.NullOr(Schema.String),
  /** Path and blob id. */
  files: Schema.Array(Schema.Tuple([Schema.String, Schema.String])),
  /** Local writes and removals that a sync was about to make. Each may or may not have happened. */
  incoming: Schema.Array(Schema.Tuple([Schema.String, Schema.NullOr(Schema.String)])),
  /** The paths whose deletion waits for the user's decision. */
  heldDeletions: Schema.optionalKey(Schema.Array(Schema.String)),
})
export type FolderBase = typeof FolderBase.Type

const Snapshot = Schema.Struct({
  /** The snapshot is valid for this commit and its descendants. */
  commit: Schema.NullOr(Schema.String),
  /** The base of each memory folder, by the project's slug. */
  accounts: Schema.Record(Schema.String, FolderBase),
})
export type Snapshot = typeof Snapshot.Type

/** `pending` is written before a push. It is used only if its commit has reached the repository. */
export const MergeBase = Schema.Struct({ settled: Snapshot, pending: Schema.optionalKey(Snapshot) })
export type MergeBase = typeof MergeBase.Type

export const empty: MergeBase = { settled: { commit: null, accounts: {} } }

/** For a repository that has nothing in common with the last sync. Files that it lacks must not count as deleted. */
export const withoutFiles = ({ accounts }: Snapshot): Snapshot => ({
  commit: null,
  accounts: Record.map(accounts, (stored) => ({ ...stored, files: [], incoming: [] })),
})

/** The base to store just before a plan is carried out. */
export const intent = (plan: SyncPlan.SyncPlan & Pick<FolderBase, "key" | "folderId">): FolderBase => ({
  key: plan.key,
  folderId: plan.folderId,
  files: [...plan.base],
  heldDeletions: plan.held.filter(({ reason }) => reason === "deletion").map(({ path }) => path),
  incoming: plan.steps.filter(SyncPlan.isIncoming).map(({ path, result }) => [path, result?.id ?? null]),
})

/** Applies to `files` the incoming changes that did happen. */
export const settle = (stored: FolderBase, didHappen: (path: string, id: string | null) => boolean): FolderBase => {
  const files = new Map(stored.files)
  for (const [path, id] of stored.incoming.filter((change) => didHappen(...change)))
    if (id === null) files.delete(path)
    else files.set(path, id)
  return { ...stored, files: [...files], incoming: [] }
}

export interface Found {
  readonly key: string
  readonly folderId: string | null
  readonly files: ReadonlyMap<string, { readonly id: string }>
}

/**
 * The files to compare a memory folder with. Claude Code recreates a missing folder, so if this is not
 * the folder that was last synced, a missing file or line does not count as deleted.
 */
export const base = (stored: FolderBase | undefined, { key, folderId, files }: Found): Ids => {
  if (stored?.key !== key) return new Map()
  const isThere = (path: string, id: string | null): boolean => (files.get(path)?.id ?? null) === id
  const isSameFolder = folderId !== null && folderId === stored.folderId
  return new Map(settle(stored, isThere).files.filter(([path, id]) => isSameFolder || isThere(path, id)))
}
