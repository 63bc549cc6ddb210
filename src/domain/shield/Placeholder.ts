/** What stands where a token stood. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as ShieldMessages from "./ShieldMessages.ts"

export interface Removed {
  readonly kind: string
  /** Tells tokens apart, and lets the owner check which one it was. */
  readonly digest: string
}

export const digest = (secret: string): string => Text.sha256(secret).slice(0, 12)

export const format = (removed: Removed, language: Language): string =>
  `[${removed.kind} ${ShieldMessages.removed[language]} · sha256:${removed.digest}]`

/** The digests of the placeholders in a text, in either language, also where JSON has escaped the dot. */
export const digestsIn = (text: string): ReadonlyArray<string> =>
  !text.includes("sha256:")
    ? []
    : Array.from(
        text.matchAll(/ (?:removed|entfernt) (?:·|\\u00b7) sha256:([0-9a-f]{12})\]/g),
        (match) => match[1] ?? "",
      )
