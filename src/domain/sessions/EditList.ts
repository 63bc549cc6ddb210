/** The files that a session has edited, and when. */
import * as Schema from "effect/Schema"
import * as SessionDocument from "./SessionDocument.ts"

/** The list is written again after each edit, so the oldest entries are dropped beyond this. */
export const MAX_FILES = 1000

/** Files are stored by their real paths, so that a link cannot hide a collision and two worktrees never collide. */
export const EditList = Schema.Struct({
  /** A folder is listed if a command made or removed it whole. */
  editedAt: Schema.Record(Schema.String, Schema.Finite),
  /** Files that the owner lets this session edit although another session has edited them. */
  allowed: Schema.Array(Schema.String),
})
export type EditList = typeof EditList.Type

export const document: SessionDocument.SessionDocument<EditList> = SessionDocument.make("edits", EditList)

export const empty: EditList = { editedAt: {}, allowed: [] }

/** Of two times for the same file, the later one stays. */
export const merge = (one: EditList = empty, other: EditList): EditList => {
  const oldestFirst = [...Object.entries(one.editedAt), ...Object.entries(other.editedAt)].toSorted(
    ([, earlier], [, later]) => earlier - later,
  )
  return {
    editedAt: Object.fromEntries(oldestFirst.slice(-MAX_FILES)),
    allowed: [...new Set([...one.allowed, ...other.allowed])].slice(-MAX_FILES),
  }
}

export const record = (list: EditList | undefined, paths: ReadonlyArray<string>, at: number): EditList =>
  merge(list, { ...empty, editedAt: Object.fromEntries(paths.map((path) => [path, at])) })

export const allow = (list: EditList | undefined, allowed: ReadonlyArray<string>): EditList =>
  merge(list, { ...empty, allowed })

/** The paths that were edited at or after that time. */
export const since = (lists: Iterable<EditList>, time: number): ReadonlySet<string> =>
  new Set(
    [...lists].flatMap(({ editedAt }) => Object.entries(editedAt).flatMap(([path, at]) => (at >= time ? [path] : []))),
  )
