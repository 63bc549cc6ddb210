/** Finds the base of a merge after the repository's history was squashed, reset or replaced. */
import * as Arr from "effect/Array"
import * as Data from "effect/Data"
import * as Merge from "./Merge.ts"

export const SYNC_MESSAGE = "Sync memory from"

export interface Commit {
  readonly id: string
  /** The id of its `projects` folder, if it has one. */
  readonly tree: string | undefined
  /** Whether a sync made it. A rebase or an amend keeps the message, but changes the committer's time. */
  readonly isSync: boolean
}

/** Newest first. */
export type History = ReadonlyArray<Commit>

export const LOG_FORMAT = "%H %at %ct %s"

/** Reads one line of a log in `LOG_FORMAT`. */
export const parse = (line: string): Omit<Commit, "tree"> => {
  const [id = "", authoredAt, committedAt, ...subject] = line.split(" ")
  return { id, isSync: authoredAt === committedAt && subject.join(" ").startsWith(SYNC_MESSAGE) }
}

/** How the repository's new history relates to the one that this machine last synced with. */
export type Relation = Data.TaggedEnum<{
  /** One of its commits has exactly the files of the last sync. */
  Continues: {}
  /** It starts with a squash of files that this machine has never seen together, so they are taken to be newer. */
  SquashedLater: {}
  /** It may lack changes that this machine has. Each file's base must be found among the `commits` of the old history. */
  Diverged: {
    readonly commits: ReadonlyArray<string>
    /** The newest old commit whose files the new history has too. If there is one, it ends `commits`. */
    readonly common: string | undefined
    /** A commit that no sync made may be a squash that includes this machine's changes. */
    readonly mayIncludeOurs: boolean
  }
}>
export const Relation = Data.taggedEnum<Relation>()

const MAX_COMMITS = 500
const MAX_CANDIDATES = 20

export const relation = (now: History, before: History): Relation => {
  const oldIds = new Set(before.map(({ id }) => id))
  const [added, [shared]] = Arr.span(now, ({ id }) => !oldIds.has(id))
  const fresh = added.filter(({ tree }) => tree !== undefined)
  const trees = new Set([...fresh, shared].map((commit) => commit?.tree))
  const at = before.findIndex(({ tree }) => tree !== undefined && trees.has(tree))
  if (at === 0) return Relation.Continues()
  if (at === -1 && fresh.at(-1)?.isSync === false) return Relation.SquashedLater()
  const common = before[at]?.id
  const newer = before.slice(0, at === -1 ? MAX_COMMITS : Math.min(at, MAX_COMMITS)).map(({ id }) => id)
  const oldTrees = new Set(before.map(({ tree }) => tree))
  return Relation.Diverged({
    commits: [...newer, ...Arr.fromNullishOr(common)],
    common,
    mayIncludeOurs: common === undefined || fresh.some(({ isSync, tree }) => !isSync && !oldTrees.has(tree)),
  })
}

/** A blob id, or `undefined` where the file does not exist. */
type Version = string | undefined

/**
 * The versions that could be a file's base in a diverged history, the preferred one first.
 * `versions` has the file's version in each of the `commits`.
 */
export const candidates = (
  { common, mayIncludeOurs }: Data.TaggedEnum.Value<Relation, "Diverged">,
  { base, remote }: { readonly base: string; readonly remote: Version },
  versions: ReadonlyArray<Version>,
): ReadonlyArray<Version> => {
  // A file that was held back has a base from before the last sync.
  const at = Math.max(0, versions.indexOf(base))
  if (remote === versions[0] || (remote !== undefined && versions.slice(0, at).includes(remote))) return [base]
  const oldest = common === undefined ? undefined : versions.at(-1)
  if (remote === undefined) return [oldest]
  if (versions.includes(remote)) return [remote]
  if (!mayIncludeOurs) return [oldest]
  return [...Arr.dedupe([base, ...versions.slice(at)]).slice(0, MAX_CANDIDATES), oldest]
}

/** The candidate from which the repository's version differs in the fewest lines. */
export const closest = (
  among: ReadonlyArray<Version>,
  remote: Version,
  contentOf: (version: Version) => Uint8Array,
): Version => {
  if (among.length === 1) return among[0]
  const distances = among.map((version) => Merge.distance(contentOf(version), contentOf(remote)))
  return among[distances.indexOf(Math.min(...distances))]
}
