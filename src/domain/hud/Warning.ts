/** What the band and the toast both say of a context past a threshold. */
import type { ContextUse } from "../beacon/Beacon.ts"
import * as Say from "../messages/Hud.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Format from "./Format.ts"

export const about = (
  { tokens, window, percent, level, isDoubtful }: ContextUse,
  language: Language,
): string | undefined => {
  if (level === "calm") return undefined
  return isDoubtful
    ? Say.doubtful[language](Format.tokens(tokens), Format.tokens(window))
    : Say.filling[level][language](percent)
}
