/** Finds the tokens of the catalogue in one pass. A pattern runs, and is compiled, only where its prefix occurs. */
import * as Secret from "./Secret.ts"
import * as TokenFormats from "./TokenFormats.ts"

interface Entry {
  readonly prefix: string
  readonly format: TokenFormats.Format
}

/** Appends a character to a pair. Characters outside ASCII share numbers with others, which only costs a comparison. */
const shift = (pair: number, code: number): number => ((pair & 127) << 7) | (code & 127)

const makeIndex = (): ReadonlyArray<ReadonlyArray<Entry> | undefined> => {
  const entries = Array<Array<Entry> | undefined>(128 * 128).fill(undefined)
  for (const format of TokenFormats.all)
    for (const prefix of format.prefixes)
      (entries[shift(prefix.charCodeAt(0), prefix.charCodeAt(1))] ??= []).push({ prefix, format })
  return entries
}

/** The prefixes by their first two characters. It is built on first use, because many processes mask nothing. */
let byPair: ReturnType<typeof makeIndex> | undefined

/** A colour code, an escaped line break or a percent escape ends in a letter or digit, but a new word starts after it. */
const WORD_START = /(?<=^|[^A-Za-z0-9]|\\[nrt]|\[[\d;]{0,20}[mK]|%[0-9A-Fa-f]{2})/y
const WORD_END = /(?![A-Za-z0-9]|_[A-Za-z0-9]|[+/][A-Za-z0-9+/]{24})/y
const AFTER_BASE64 = /(?<=[A-Za-z0-9+/]{31}[+/])/y

const holdsAt = (pattern: RegExp, text: string, index: number): boolean => {
  pattern.lastIndex = index
  return pattern.test(text)
}

/** In a long stretch of base64, any short prefix occurs by chance after some `+` or `/`. */
const startsWord = (text: string, start: number): boolean =>
  holdsAt(WORD_START, text, start) &&
  !(holdsAt(AFTER_BASE64, text, start) && isBase64(text.slice(start - 32, start), text.slice(start, start + 20)))

const isBase64 = (before: string, after: string): boolean =>
  /^[A-Za-z0-9+/]+$/.test(after) && /[A-Z].*[A-Z].*[A-Z]/.test(before) && Secret.unusualShare(before) > 0.42

interface Match extends Secret.Secret {
  readonly isAccepted: boolean
}

const matchAt = (text: string, at: number, { prefix, format }: Entry): Match | undefined => {
  const { kind, rest, position, accepts } = format
  // Only a pattern with groups can move the start. For all others, the cheap test comes first.
  if (position !== "anywhere" && !rest.hasIndices && !startsWord(text, at)) return undefined
  rest.lastIndex = at + prefix.length
  const match = rest.exec(text)
  if (match === null) return undefined
  const groups = match.indices?.groups
  const start = (groups?.secret ?? groups?.head)?.[0] ?? at
  const end = groups?.secret?.[1] ?? rest.lastIndex
  const isAccepted =
    (position === "anywhere" || startsWord(text, start)) &&
    (position !== "whole-word" || holdsAt(WORD_END, text, end)) &&
    !Secret.isSample(text.slice(start, end)) &&
    (accepts?.(match.groups?.secret ?? match[0]) ?? true)
  return { kind, start, end, isAccepted }
}

export const find = (text: string): ReadonlyArray<Secret.Secret> => {
  const index = (byPair ??= makeIndex())
  const found: Array<Secret.Secret> = []
  // No format reads a stretch that it has matched a second time, which keeps the scan linear.
  const matchedUntil = new Map<TokenFormats.Format, number>()
  for (let at = 0, pair = text.charCodeAt(0); at < text.length - 1; at++) {
    pair = shift(pair, text.charCodeAt(at + 1))
    const entries = index[pair]
    if (entries === undefined) continue
    for (const entry of entries) {
      if (!text.startsWith(entry.prefix, at) || at < (matchedUntil.get(entry.format) ?? 0)) continue
      const match = matchAt(text, at, entry)
      if (match === undefined) continue
      matchedUntil.set(entry.format, match.end)
      if (match.isAccepted) found.push({ kind: match.kind, start: match.start, end: match.end })
    }
  }
  return found
}
