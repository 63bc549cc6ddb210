/** The third side of the merge: for each memory folder, the files that both it and the repository descend from. */
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import * as SyncPlan from "./SyncPlan.ts"
import type { Ids } from "./Tree.ts"

const Account = Schema.Struct({
  key: Schema.String,
  /** Tells the memory folder from a later one at the same path. Null if there was none. */
  folderId: Schema.NullOr(Schema.String),
  /** Path and blob id. */
  files: Schema.Array(Schema.Tuple([Schema.String, Schema.String])),
  /** Local writes and removals that a sync was about to make. Each may or may not have happened. */
  incoming: Schema.Array(Schema.Tuple([Schema.String, Schema.NullOr(Schema.String)])),
})
export type Account = typeof Account.Type

const Page = Schema.Struct({
  /** The accounts hold for this commit and for all that follow from it. */
  commit: Schema.NullOr(Schema.String),
  /** By slug. */
  accounts: Schema.Record(Schema.String, Account),
})
export type Page = typeof Page.Type

/** `pending` is written before a push. It counts if its commit turns out to have reached the repository. */
export const MergeBase = Schema.Struct({ settled: Page, pending: Schema.optionalKey(Page) })
export type MergeBase = typeof MergeBase.Type

export const empty: MergeBase = { settled: { commit: null, accounts: {} } }

/** For a repository whose history was replaced: what it lacks now, nobody deleted. */
export const withoutFiles = ({ accounts }: Page): Page => ({
  commit: null,
  accounts: Record.map(accounts, (account) => ({ ...account, files: [], incoming: [] })),
})

/** The account of a folder whose plan is about to be carried out. */
export const intent = ({
  key,
  folderId,
  base,
  steps,
}: SyncPlan.SyncPlan & Pick<Account, "key" | "folderId">): Account => ({
  key,
  folderId,
  files: [...base],
  incoming: steps.filter(SyncPlan.isIncoming).map(({ path, result }) => [path, result?.id ?? null]),
})

/** Takes those of the incoming changes that did happen into the files. */
export const settle = (account: Account, didHappen: (path: string, id: string | null) => boolean): Account => {
  const files = new Map(account.files)
  for (const [path, id] of account.incoming.filter((change) => didHappen(...change)))
    if (id === null) files.delete(path)
    else files.set(path, id)
  return { ...account, files: [...files], incoming: [] }
}

export interface Found {
  readonly key: string
  readonly folderId: string | null
  readonly files: ReadonlyMap<string, { readonly id: string }>
}

/**
 * What a memory folder's changes are measured from. Claude Code makes a missing folder anew, so in
 * a folder other than the one last synced, a file or a line that is absent was not deleted.
 */
export const base = (account: Account | undefined, { key, folderId, files }: Found): Ids => {
  if (account?.key !== key) return new Map()
  const isThere = (path: string, id: string | null): boolean => (files.get(path)?.id ?? null) === id
  const isSameFolder = folderId !== null && folderId === account.folderId
  return new Map(settle(account, isThere).files.filter(([path, id]) => isSameFolder || isThere(path, id)))
}
