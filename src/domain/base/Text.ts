/** Helpers for text. `plain` and `visible` make text from a session, a repository or a file safe to draw. */
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
// Not @noble/hashes, which memory sync uses: it computes its constants as it loads, and every hook would wait for that.
import { hash } from "@stablelib/sha256"

const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b[ -/]*[0-~]/g
/** Control characters, line separators, and characters that reorder text or are invisible. */
const HIDDEN = String.raw`[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]`
/** Joiners and selectors are kept where they visibly shape an emoji or an Arabic or Indic word. */
const SHAPING = [
  String.raw`(?<=\p{ExtPict})[\ufe0e\ufe0f]|\ufe0f\u20e3`,
  String.raw`(?<=\p{ExtPict}[\ufe0f\p{EMod}]?)\u200d\p{ExtPict}`,
  String.raw`(?<=[\u0620-\u0dff])[\u200c\u200d][\u0620-\u0dff]`,
]
/** Latin letters, dashes, quotes, arrows and box drawing: text of only these needs no Unicode tables. */
const COMMON = /^[\0-\xac\xae-\u024f\u2010-\u2027\u2190-\u27bf]*$/
/** A shortcut for plain ASCII. In a status line, compiling the other patterns takes longer than running them. */
const PRINTABLE = /^[ -~]*$/
const CONTROL = /[\x00-\x1f\x7f-\x9f]/g

/** Built on first use, since the tables cost a hook a millisecond. */
let unsafe: RegExp | undefined

const replaceUnsafe = (text: string, by: (character: string) => string): string =>
  text.replace(COMMON.test(text) ? CONTROL : (unsafe ??= new RegExp(`(?!${SHAPING.join("|")})${HIDDEN}`, "gu")), by)

/** One line with every escape sequence and control character gone. For names and labels. */
export const plain = (text: string): string =>
  PRINTABLE.test(text) ? text : replaceUnsafe(text.replace(ESCAPE_SEQUENCE, "").replace(/[\t\n\r]+/g, " "), () => "")

/** Spells out what `plain` would drop, and keeps line breaks. For anything that a person approves. */
export const visible = (text: string): string =>
  replaceUnsafe(text, (character) => {
    if (character === "\n") return character
    if (character === "\t") return "  "
    const code = (character.codePointAt(0) ?? 0).toString(16)
    if (code.length > 4) return `\\u{${code}}`
    return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`
  })

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`

/** JSON that is safe to print: every control and invisible character is an escape, so parsing gives the same value. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(new RegExp(String.raw`(?!\n)${HIDDEN}`, "gu"), (character) =>
    character.split("").map(escapeUnit).join(""),
  )

/** At most `length` UTF-16 units, never half a surrogate pair, with an ellipsis where text was cut. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, "")}…`

/** Like `clip`, but the cut is in the middle, and more of the end stays than of the beginning. */
export const clipMiddle = (text: string, length: number): string => {
  if (text.length <= length) return text
  const head = clip(text, Math.ceil(length * 0.4))
  return head + text.slice(text.length - (length - head.length)).replace(/^[\udc00-\udfff]/, "")
}

/** One line, with a sign where each line break was. */
export const oneLine = (text: string): string => text.replace(/\r?\n/g, " ↵ ")

export const byteLength = (text: string): number => new TextEncoder().encode(text).length

/** Whether the text takes more than `limit` bytes. No UTF-16 unit takes more than three. */
export const exceeds = (text: string, limit: number): boolean =>
  text.length > limit || (text.length * 3 > limit && byteLength(text) > limit)

const utf8 = /* @__PURE__ */ new TextDecoder()

/** Text as editors save it: UTF-8, or UTF-16 behind its byte order mark. The mark is dropped. */
export const decode = (bytes: Uint8Array): string =>
  // Both marks of UTF-16 begin with such a byte. Any other text spares a hook the loading of the library.
  (bytes[0] ?? 0) >= 0xfe ? legacyHookDecode(bytes) : utf8.decode(bytes)

/** The text as one word of a POSIX shell. */
export const quoteForShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`

/** The words in one line, with quotes only around those that are empty or hold a space. */
export const spaced = (words: ReadonlyArray<string>): string =>
  words.map((word) => (/\s|^$/.test(word) ? quoteForShell(word) : word)).join(" ")

/** `1 rule`, `2 rules`. For the command line and the deck, which are in English. */
export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`

/** The SHA-256 of the text's UTF-8 bytes, in hex. */
export const sha256 = (text: string): string =>
  Array.from(hash(new TextEncoder().encode(text)), (byte) => byte.toString(16).padStart(2, "0")).join("")
