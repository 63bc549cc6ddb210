/** A commit, as `git fast-import` takes it. */
import * as Text from "../text/Text.ts"

/** A path without a blob id is removed. */
export type Changes = ReadonlyArray<readonly [path: string, id: string | undefined]>

export interface Commit {
  readonly ref: string
  readonly parent: string | null
  /** Name, address and time, in git's spelling. */
  readonly committer: string
  readonly message: string
  readonly changes: Changes
}

/** It has git print the new commit's id. */
export const script = ({ ref, parent, committer, message, changes }: Commit): string =>
  [
    `commit ${ref}`,
    "mark :1",
    `committer ${committer}`,
    `data ${Text.byteLength(message)}`,
    message,
    ...(parent === null ? [] : [`from ${parent}`]),
    // Removals first: a folder may take the name of a file.
    ...changes.flatMap(([path, id]) => (id === undefined ? [`D ${path}`] : [])),
    ...changes.flatMap(([path, id]) => (id === undefined ? [] : [`M 100644 ${id} ${path}`])),
    "",
    "get-mark :1",
    "done\n",
  ].join("\n")
