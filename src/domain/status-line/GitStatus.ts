/** The state of a working copy, and when git has to be asked for it again. */
import * as Schema from "effect/Schema"
import * as Time from "../base/Time.ts"

const Count = Schema.Struct({
  /** When git was asked. */
  at: Schema.Number,
  /** False if git failed or took too long, and the numbers mean nothing. */
  isKnown: Schema.Boolean,
  changed: Schema.Number,
  ahead: Schema.Number,
  behind: Schema.Number,
})
export type Count = typeof Count.Type

/** Counts by working copy. All sessions share the cache, so ten in one repository run git once. */
export const Cache = Schema.Struct({ counts: Schema.Record(Schema.String, Count) })
export type Cache = typeof Cache.Type
export const CACHE_PATH = "git-status.json"

/** Each operation, with the file that git keeps while it is in progress. */
export const OPERATIONS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["BISECT_LOG", "bisect"],
] as const

export interface GitStatus extends Pick<Count, "changed" | "ahead" | "behind"> {
  /** The branch, or the start of the commit's id. */
  readonly head: string
  readonly isWorktree: boolean
  readonly operation: (typeof OPERATIONS)[number][1] | undefined
}

/** Reads `git status --porcelain=v2 --branch`. */
export const count = (status: string | undefined, at: number): Count => {
  const [, ahead = 0, behind = 0] = /^# branch\.ab \+(\d+) -(\d+)/m.exec(status ?? "") ?? []
  const changed = status?.match(/^[12u?] /gm)?.length ?? 0
  return { at, isKnown: status !== undefined, changed, ahead: Number(ahead), behind: Number(behind) }
}

/** Counts expire, because there is no cheap way to notice an edit made outside the session. */
const FRESH_MS = 15 * Time.SECOND
const REST_AFTER_FAILURE_MS = Time.MINUTE

export const isCurrent = ({ at, isKnown }: Count, changedAt: number, now: number): boolean =>
  at <= now && (isKnown ? now - at < FRESH_MS && (changedAt < at || changedAt > now) : now - at < REST_AFTER_FAILURE_MS)

export const remember = (cache: Cache | undefined, root: string, latest: Count): Cache => {
  const recent = Object.entries(cache?.counts ?? {}).filter(([, { at }]) => Math.abs(latest.at - at) < Time.MINUTE)
  return { counts: { ...Object.fromEntries(recent), [root]: latest } }
}
