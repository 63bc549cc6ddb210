/** The repository's files: `projects/<key>/<path in the memory folder>`. A sync leaves all other files unchanged. */
import * as Blob from "./Blob.ts"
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

/** Editors, file managers and git use names that start with a dot for their own files. This also covers `..`. */
export const isHidden = (path: string): boolean => /(^|\/)\./.test(path)

/** Refuses other systems' separators and aliases of `.git`, invisible characters, and bytes that are not UTF-8. */
const isPortable = (path: string): boolean => !/[\\:\p{Cc}\p{Cf}\ufffd]|(^|\/)(git~\d|\/|$)/iu.test(path)

const ENTRY = /^(\d+) \w+ (\w+) +(\S+)\tprojects\/(?!\.)([\w.+-]+)\/(.*)$/s

/** Why a file or a folder, on either side, is held back, if it is. */
export const reasonToHold = (path: string, isRegular: boolean, size: number): HeldBack["reason"] | undefined => {
  if (!isPortable(path)) return "name"
  if (!isRegular) return "link"
  return size > Blob.MAX_BYTES ? "size" : undefined
}

/** Reads the output of `git ls-tree -r -l -z`. Anyone who can push wrote it, so no path in it is trusted. */
export const parse = (listing: string): Tree => {
  const tree = new Map<string, { files: Map<string, string>; held: Array<HeldBack> }>()
  for (const entry of listing.split("\0")) {
    const [, mode = "", id = "", size, key, path = ""] = ENTRY.exec(entry) ?? []
    if (key === undefined || isHidden(path)) continue
    const project = tree.get(key) ?? { files: new Map<string, string>(), held: [] }
    tree.set(key, project)
    const reason = reasonToHold(path, mode.startsWith("100"), Number(size))
    if (reason === undefined) project.files.set(path, id)
    else project.held.push({ path, reason, detail: "in the repository" })
  }
  return tree
}
