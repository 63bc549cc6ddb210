/** Which replies the owner has seen. One file holds all marks, so that a deck reads it once however many sessions run. */
import * as Schema from "effect/Schema"
import type { Beacon } from "./Beacon.ts"

/** A folder of its own, so that a deck can watch it. */
export const FOLDER = "read"
export const NAME = "marks.json"
export const PATH = `${FOLDER}/${NAME}`
export const MAX_BYTES = 1024 * 1024
const MAX_MARKS = 4000

/** By session: the `repliedAt` of the reply that was seen. */
export const ReadMarks = Schema.Struct({ seen: Schema.Record(Schema.String, Schema.Finite) })
export type ReadMarks = typeof ReadMarks.Type

type Session = Pick<Beacon, "id" | "repliedAt"> & { readonly status: string }

/** A reply is not unread while the session works on, because its last word is still to come. */
export const isUnread = ({ id, repliedAt, status }: Session, marks: ReadMarks | undefined): boolean =>
  repliedAt !== undefined && status !== "working" && marks?.seen[id] !== repliedAt

/** Also drops the marks that no listed session needs any more. */
export const add = (marks: ReadMarks | undefined, read: Session, listed: ReadonlyArray<Session>): ReadMarks => {
  const ids = new Set(listed.map(({ id }) => id))
  const kept = Object.entries(marks?.seen ?? {}).filter(([id]) => ids.has(id))
  return { seen: { ...Object.fromEntries(kept.slice(-MAX_MARKS)), [read.id]: read.repliedAt ?? 0 } }
}
