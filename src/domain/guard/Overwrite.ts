/** The model sees placeholders where tokens stand. What it writes back must not replace the tokens with them. */
import type { Finding } from "../gate/Finding.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Say from "../messages/Shield.ts"
import * as Placeholder from "../shield/Placeholder.ts"
import * as Shield from "../shield/Shield.ts"
import type { Edit } from "./ToolInput.ts"

/** `current` is the file as it is on disk. */
export const losesToken = ({ written, replaced }: Edit, current: string): boolean => {
  const present = new Set(Placeholder.digestsIn(current))
  const added = Placeholder.digestsIn(written).filter((digest) => !present.has(digest))
  if (added.length === 0) return false
  const tokens = Shield.redact(current, "en").removed
  return tokens.some(({ digest }) => added.includes(digest)) || Shield.find(replaced ?? current).length > 0
}

export const finding = (target: string, language: Language): Finding => ({
  class: "secret",
  rule: "secret.placeholder-overwrite",
  kind: "placeholder",
  words: [target],
  reason: Say.overwrites[language],
  replacement: Say.editAround[language],
  origin: "built-in",
})
