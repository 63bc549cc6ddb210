/** The input that makes `git fast-import` write one commit. */
import * as Text from "../base/Text.ts"

/** A path without a blob id is removed. */
export type Changes = ReadonlyArray<readonly [path: string, id: string | undefined]>

export interface Commit {
  readonly ref: string
  readonly parent: string | null
  /** Name, email address and time, in git's format. */
  readonly committer: string
  readonly message: string
  readonly changes: Changes
}

/** The script also makes git print the id of the new commit. */
export const script = ({ ref, parent, committer, message, changes }: Commit): string =>
  [
    `commit ${ref}`,
    "mark :1",
    `committer ${committer}`,
    `data ${Text.byteLength(message)}`,
    message,
    ...(parent === null ? [] : [`from ${parent}`]),
    // Removals come first, because a new folder may have the name of a removed file.
    ...changes.flatMap(([path, id]) => (id === undefined ? [`D ${path}`] : [])),
    ...changes.flatMap(([path, id]) => (id === undefined ? [] : [`M 100644 ${id} ${path}`])),
    "",
    "get-mark :1",
    "done\n",
  ].join("\n")
