/** Remembers a session's tokens so that each is reported once, and detects edits that would overwrite one. */
import * as Schema from "effect/Schema"
import type { Language } from "../base/Phrase.ts"
import type { Edit } from "../claude/ToolCall.ts"
import type { Finding } from "../gate/Finding.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"
import * as Placeholder from "../shield/Placeholder.ts"
import * as Shield from "../shield/Shield.ts"
import * as ShieldMessages from "../shield/ShieldMessages.ts"

const REMEMBERED = 2000

const Seen = Schema.Struct({ digests: Schema.Array(Schema.String) })
type Seen = typeof Seen.Type

export const document: SessionDocument.SessionDocument<Seen> = SessionDocument.make("tokens", Seen)

/** Gives the tokens that are new, and the updated document. */
export const add = (
  seen: Seen | undefined,
  removed: ReadonlyArray<Placeholder.Removed>,
): readonly [ReadonlyArray<Placeholder.Removed>, Seen | undefined] => {
  const known = new Set(seen?.digests)
  const fresh = removed.filter(({ digest }) => !known.has(digest) && known.add(digest))
  return [fresh, fresh.length === 0 ? seen : { digests: [...known].slice(-REMEMBERED) }]
}

/** Whether an edit writes a placeholder, which is all that the model saw, over a token in the `current` file. */
export const isLostBy = ({ written, replaced }: Edit, current: string): boolean => {
  const present = new Set(Placeholder.digestsIn(current))
  const added = Placeholder.digestsIn(written).filter((digest) => !present.has(digest))
  if (added.length === 0) return false
  const tokens = Shield.redact(current, "en").removed
  return tokens.some(({ digest }) => added.includes(digest)) || Shield.find(replaced ?? current).length > 0
}

export const overwriteFinding = (target: string, language: Language): Finding => ({
  class: "secret",
  rule: "secret.placeholder-overwrite",
  kind: "placeholder",
  words: [target],
  reason: ShieldMessages.overwrites[language],
  replacement: ShieldMessages.editAround[language],
  origin: "built-in",
})
