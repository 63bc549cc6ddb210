/** A file's content, with the id that git gives it. */
import { sha1 } from "@noble/hashes/legacy.js"
import { sha256 } from "@noble/hashes/sha2.js"
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js"
import type { MemoryLink } from "./MemoryLink.ts"

export const MAX_BYTES = 1024 * 1024

export interface Blob {
  readonly id: string
  readonly content: Uint8Array
}

export const make = (format: MemoryLink["objectFormat"], content: Uint8Array): Blob => ({
  id: bytesToHex({ sha1, sha256 }[format](concatBytes(utf8ToBytes(`blob ${content.length}\0`), content))),
  content,
})
