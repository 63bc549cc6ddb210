/** The repository's files: `projects/<key>/<path in the memory folder>`. Whatever else it holds is left as it is. */
import * as GitObjects from "./GitObjects.ts"
import type { HeldBack } from "./HeldBack.ts"

/** Blob ids by path. */
export type Ids = ReadonlyMap<string, string>

export interface Project {
  readonly files: Ids
  readonly held: ReadonlyArray<HeldBack>
}

/** By key. */
export type Tree = ReadonlyMap<string, Project>

export const NO_PROJECT: Project = { files: new Map(), held: [] }

export const pathOf = (key: string, path: string): string => `projects/${key}/${path}`

/** Editors, file managers and git keep their own things under such names. `..` is one too. */
export const isHidden = (path: string): boolean => /(^|\/)\./.test(path)

/** Refuses what is a separator or means `.git` on some system, what hides text, and bytes that were not UTF-8. */
const isPortable = (path: string): boolean => !/[\\:\p{Cc}\p{Cf}\ufffd]|(^|\/)(git~\d|\/|$)/iu.test(path)

const ENTRY = /^(\d+) \w+ (\w+) +(\S+)\tprojects\/(?!\.)([\w.+-]+)\/(.*)$/s

/** Why a file or a folder, on either side, is left alone. */
export const objection = (path: string, isRegular: boolean, size: number): HeldBack["reason"] | undefined => {
  if (!isPortable(path)) return "name"
  if (!isRegular) return "link"
  return size > GitObjects.MAX_BLOB_BYTES ? "size" : undefined
}

/** Reads the output of `git ls-tree -r -l -z`. Anyone who can push wrote it, so no path in it is trusted. */
export const parse = (listing: string): Tree => {
  const tree = new Map<string, { files: Map<string, string>; held: Array<HeldBack> }>()
  for (const entry of listing.split("\0")) {
    const [, mode = "", id = "", size, key, path = ""] = ENTRY.exec(entry) ?? []
    if (key === undefined || isHidden(path)) continue
    const project = tree.get(key) ?? { files: new Map<string, string>(), held: [] }
    tree.set(key, project)
    const reason = objection(path, mode.startsWith("100"), Number(size))
    if (reason === undefined) project.files.set(path, id)
    else project.held.push({ path, reason, detail: "in the repository" })
  }
  return tree
}
