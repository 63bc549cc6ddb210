/** The text that replaces a token. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as ShieldMessages from "./ShieldMessages.ts"

export interface Removed {
  readonly kind: string
  /** The start of the token's SHA-256. The owner can use it to check which token was removed. */
  readonly digest: string
}

export const digest = (secret: string): string => Text.sha256(secret).slice(0, 12)

export const format = (removed: Removed, language: Language): string =>
  `[${removed.kind} ${ShieldMessages.removed[language]} · sha256:${removed.digest}]`

const DIGEST = / (?:removed|entfernt) (?:·|\\u00b7) sha256:([0-9a-f]{12})\]/g

/** The digests of the placeholders in a text, in either language, and also where JSON has escaped the dot. */
export const digestsIn = (text: string): ReadonlyArray<string> =>
  text.includes("sha256:") ? Array.from(text.matchAll(DIGEST), (match) => match[1] ?? "") : []
