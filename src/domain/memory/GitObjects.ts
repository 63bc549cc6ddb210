/** A file's content under the name that git gives it. */
import { sha1 } from "@noble/hashes/legacy.js"
import { sha256 } from "@noble/hashes/sha2.js"
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js"
import * as Text from "../base/Text.ts"
import type { MemoryLink } from "./MemoryLink.ts"

export const MAX_BLOB_BYTES = 1024 * 1024

export interface Blob {
  readonly id: string
  readonly content: Uint8Array
}

export const blob = (format: MemoryLink["objectFormat"], content: Uint8Array): Blob => ({
  id: bytesToHex({ sha1, sha256 }[format](concatBytes(utf8ToBytes(`blob ${content.length}\0`), content))),
  content,
})

// A commit, as `git fast-import` takes it.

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
export const commitScript = ({ ref, parent, committer, message, changes }: Commit): string =>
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
