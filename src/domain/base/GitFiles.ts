/** Parses the files at the top of a git folder. */
import * as Path from "./Path.ts"

export type Head =
  | { readonly _tag: "Branch"; readonly name: string }
  | { readonly _tag: "Detached"; readonly commit: string }
  /** The refs are kept in a reftable, which only git can read. */
  | { readonly _tag: "Elsewhere" }

const without = (prefix: string, text: string): string =>
  (text.startsWith(prefix) ? text.slice(prefix.length) : text).trim()

/** In a worktree or a submodule, `.git` is a file that points to the folder. */
export const folder = (root: string, pointer: string): string => Path.resolve(root, without("gitdir:", pointer.trim()))

export const head = (text: string): Head => {
  const line = text.trim()
  if (!line.startsWith("ref:")) return { _tag: "Detached", commit: line }
  const name = without("refs/heads/", without("ref:", line))
  return name === ".invalid" ? { _tag: "Elsewhere" } : { _tag: "Branch", name }
}

/** The main checkout of the repository with this shared git folder. A bare one has none. */
export const mainWorktree = (commonDir: string): string | undefined =>
  Path.name(commonDir) === ".git" ? Path.parent(commonDir) : undefined
