/** A session's text as one short, masked line, for the history and for notifications. */
import * as Text from "../base/Text.ts"
import * as Shield from "../shield/Shield.ts"

const LENGTH = 300
/** Much more than is kept, so that a secret is still whole when it is masked. */
const READ_LENGTH = 20_000

/** Masked twice: some secrets are known by their lines, and others only once an escape sequence in them is gone. */
const masked = (text: string): string => Shield.mask(Text.plain(Shield.mask(text, "en")), "en").trim()

export const start = (text: string): string => Text.clip(masked(text.slice(0, READ_LENGTH)), LENGTH)

/** A reply usually ends with its result or its question. */
export const end = (text: string): string => {
  const line = masked(text.slice(-READ_LENGTH))
  return line.length <= LENGTH ? line : `…${line.slice(1 - LENGTH).replace(/^\S{0,30}\s|^[\udc00-\udfff]/, "")}`
}
