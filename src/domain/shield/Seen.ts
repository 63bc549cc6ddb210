/** The tokens that a session has met, so that each is reported once. */
import * as Schema from "effect/Schema"
import * as Document from "../session/Document.ts"
import type { Removed } from "./Placeholder.ts"

const REMEMBERED = 2000

const Seen = Schema.Struct({ digests: Schema.Array(Schema.String) })
type Seen = typeof Seen.Type

export const document: Document.Document<Seen> = Document.make("tokens", Seen)

/** The ones that are new, and the document with them in it. */
export const add = (
  seen: Seen | undefined,
  removed: ReadonlyArray<Removed>,
): readonly [ReadonlyArray<Removed>, Seen | undefined] => {
  const known = new Set(seen?.digests)
  const fresh = removed.filter(({ digest }) => !known.has(digest) && known.add(digest))
  return [fresh, fresh.length === 0 ? seen : { digests: [...known].slice(-REMEMBERED) }]
}
