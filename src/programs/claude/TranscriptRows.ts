/** Reads a part of a transcript in either direction, holding only one chunk and one row at a time. */
import * as Effect from "effect/Effect"
import * as LiveBranch from "../../domain/claude/LiveBranch.ts"
import { type FileError, Files } from "../../services/Files.ts"

const FIRST_CHUNK_BYTES = 32 * 1024
const CHUNK_BYTES = 256 * 1024
/** A longer row is an image or a dump of data. It is cut, so that it no longer parses. */
const LONGEST_ROW = 8 * 1024 * 1024
/** Enough to hold a link that a chunk's edge has split. */
const OVERLAP = 200

export interface Part {
  readonly path: string
  readonly start: number
  readonly end: number
}

/** Gets each batch of rows, with the number of bytes read so far. It returns false to stop. */
type Visit = (rows: ReadonlyArray<string>, bytesRead: number) => boolean

/** Both readers give the same number of rows, and return true if they reached the other end of the part. */
type Reader = (part: Part, visit: Visit) => Effect.Effect<boolean, FileError, Files>

export const forwards: Reader = Effect.fnUntraced(function* ({ path, start, end }: Part, visit: Visit) {
  const [files, decoder] = [yield* Files, new TextDecoder()]
  let open = ""
  for (let offset = start; offset < end; offset += CHUNK_BYTES) {
    const bytes = yield* files.readBytes(path, offset, Math.min(CHUNK_BYTES, end - offset))
    const [first = "", ...others] = decoder.decode(bytes, { stream: true }).split("\n")
    const rows = [open.length > LONGEST_ROW ? "" : open + first, ...others]
    open = rows.pop() ?? ""
    if (!visit(rows, offset + bytes.length - start)) return false
  }
  visit([open], end - start)
  return true
})

/** How many of the first bytes belong to a character that began before them. */
const cutBytes = (bytes: Uint8Array): number => {
  const first = bytes.subarray(0, 4).findIndex((byte) => byte >> 6 !== 0b10)
  return Math.max(0, first)
}

/** Newest first. */
export const backwards: Reader = Effect.fnUntraced(function* ({ path, start, end }: Part, visit: Visit) {
  const files = yield* Files
  let open = ""
  for (let offset = end; offset > start;) {
    const length = Math.min(offset === end ? FIRST_CHUNK_BYTES : CHUNK_BYTES, offset - start)
    offset -= length
    const bytes = yield* files.readBytes(path, offset, length)
    // They are read again with the next chunk.
    const left = offset > start ? cutBytes(bytes) : 0
    offset += left
    const [last = "", ...others] = new TextDecoder("utf-8", { ignoreBOM: offset > start })
      .decode(bytes.subarray(left))
      .split("\n")
      .toReversed()
    const kept = open.length > LONGEST_ROW ? open.slice(0, OVERLAP) + LiveBranch.linksIn(open) : open
    const rows = [last + kept, ...others]
    open = rows.pop() ?? ""
    if (!visit(rows, end - offset) && offset > start) return false
  }
  visit([open], end - start)
  return true
})
