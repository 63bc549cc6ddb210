/** Tells which files another session has edited and not yet committed. */
import * as Path from "../../base/Path.ts"
import * as Time from "../../base/Time.ts"
import type { EditList } from "../../sessions/EditList.ts"

/** For how long an edit keeps other sessions from editing the same file. */
const WINDOW_MS = 30 * Time.MINUTE

/** When the session last changed the file, or made or removed a folder that holds it. */
export const editTime = ({ editedAt }: EditList, file: string): number | undefined => {
  const times = Path.ancestors(file).flatMap((path) => editedAt[path] ?? [])
  return times.length === 0 ? undefined : Math.max(...times)
}

export interface Edit {
  readonly file: string
  readonly at: number
}

/** The peer's recent edits of these files and in these folders, unless this session has edited the file since. */
export const contested = (
  paths: ReadonlySet<string>,
  own: EditList,
  peer: EditList,
  now: number,
): ReadonlyArray<Edit> => {
  const inside = [...paths].flatMap((path) => Object.keys(peer.editedAt).filter((file) => Path.isWithin(path, file)))
  return [...new Set([...paths, ...inside])].flatMap((file) => {
    const at = editTime(peer, file)
    if (at === undefined || Math.abs(now - at) > WINDOW_MS) return []
    return at >= (editTime(own, file) ?? 0) && !own.allowed.includes(file) ? [{ file, at }] : []
  })
}
