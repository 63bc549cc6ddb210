/**
 * Claude Code cuts a large result before any hook sees it, and half a token matches no format. Where the host saved the
 * whole result, its preview is taken from the masked file. Where it did not, the word at the cut is left out.
 */
import * as Predicate from "effect/Predicate"
import * as Json from "../base/Json.ts"
import type { Language } from "../base/Phrase.ts"
import type * as Placeholder from "../shield/Placeholder.ts"
import * as Secret from "../shield/Secret.ts"
import * as Shield from "../shield/Shield.ts"
import * as ShieldMessages from "../shield/ShieldMessages.ts"

/** The path below the `projects` folder. It has no `..`, so a tool's output cannot name a file anywhere else. */
const SAVED_FILE = /[\\/]([\w-]+[\\/][\w-]+[\\/]tool-results[\\/]\w[\w.-]{0,200}\.(?:txt|json))\b/
const NOTICE = /saved to:? [^\n]{1,1200}/g
const PREVIEW_HEADER = /saved to: [^\n]{1,1200}\n\nPreview \(first [^\n]{1,20}\n/
const PREVIEW_END = /\n\.\.\.\n<\/persisted-output>/
const PREVIEW = new RegExp(`(${PREVIEW_HEADER.source})([^]{0,8192}?)(?=${PREVIEW_END.source})`, "g")

const fileIn = (text: string): string | undefined => SAVED_FILE.exec(text)?.[1]?.replaceAll("\\", "/")

/** The host's own fields and notices lie near the top of a result. */
const MAX_DEPTH = 6

/** The files under `tool-results/` in which the host says that it has saved this result. */
export const savedFiles = (json: unknown, depth = 0): ReadonlyArray<string> => {
  if (typeof json === "string")
    return json.includes("tool-results") ? (json.match(NOTICE) ?? []).flatMap((line) => fileIn(line) ?? []) : []
  if (!Predicate.isObjectOrArray(json) || depth === MAX_DEPTH) return []
  return Object.entries(json).flatMap(([key, value]) =>
    key === "persistedOutputPath" ? (fileIn(String(value)) ?? []) : savedFiles(value, depth + 1),
  )
}

/** The start of a masked text. A placeholder or a surrogate pair at the cut is kept whole. */
const startOf = (masked: string, length: number): string =>
  masked.slice(0, length) + (/^[^[\]\n]{0,80}\]|^[\udc00-\udfff]/.exec(masked.slice(length))?.[0] ?? "")

/** Replaces each preview that differs from its file. `starts` has the start of each masked file. */
const withMaskedPreviews = (text: string, starts: ReadonlyMap<string, string>): string =>
  text.replace(PREVIEW, (whole, notice: string, preview: string) => {
    const start = starts.get(fileIn(notice) ?? "")
    if (start === undefined) return whole
    return start.includes(preview) ? whole : notice + startOf(start, preview.length)
  })

/** How far a token can reach from a cut. */
const REACH = 4096
const TOKEN_CHARACTER = /[^\s"'`,;<>()[\]{}\\]/
const ORDINARY_PART = /^(?:.{0,3}|\d{1,13}|[A-Z]{1,10}|[A-Z]?[a-z]{2,15}(?:[A-Z][a-z]{1,15}){0,5})$/

const isOrdinary = (part: string): boolean => ORDINARY_PART.test(part) && (part.length < 6 || !Secret.isRandom(part))

/** The word that starts at `from` and runs in the direction of `step`, unless it is made of ordinary words and numbers. */
const suspectLength = (text: string, from: number, step: 1 | -1): number => {
  let word = ""
  for (let at = from; word.length < REACH && TOKEN_CHARACTER.test(text.charAt(at)); at += step)
    word = step === 1 ? word + text.charAt(at) : text.charAt(at) + word
  return word.split(/[^A-Za-z0-9]+/).every(isOrdinary) ? 0 : word.length
}

const trimEnd = (text: string, note: string): string => {
  const length = suspectLength(text, text.length - 1, -1)
  return length === 0 ? text : text.slice(0, -length) + note
}

const trimStart = (text: string, note: string): string => {
  const length = suspectLength(text, 0, 1)
  return length === 0 ? text : note + text.slice(length)
}

/** The host took out the middle of a failure's text. Before that, it may have cut off the end without saying so. */
const MIDDLE_CUT = /(\s{0,2}\.\.\. \[\d{1,12} characters truncated\] \.\.\.\s{0,2})/
/** What the host shows in place of a large result, whether it could save that or not. */
const SHORTENED = /<(persisted|truncated)-output>(?:(?!<\1-output>)[^]){0,16384}?<\/\1-output>/g
const ELLIPSIS = /(\n(?:\.\.\.|…)[^\n]{0,80}\n|\n(?=<\/\w+-output>))/
/** The host's marks after a text whose end it has cut off. */
const END_MARKS = [
  /\.\.\. \[(?:\d{1,12} lines truncated|output truncated)/, // a shell's output that could not be saved
  /\[OUTPUT TRUNCATED/, // an MCP result
  /\.\.\. ?[[(]truncated[\])]/, // a line of a monitor
]
const END_CUT = new RegExp(`(\\s{0,2}(?:${END_MARKS.map(({ source }) => source).join("|")}))`)
/** The Read tool cuts inside a line, with no mark, if that one line is above its limit. */
const isOneLongLine = (text: string): boolean => text.length > 20_000 && /^ *\d+[\t→][^\n]*$/.test(text)

/** `split` leaves the marks at the odd positions. */
const mapPieces = (text: string, marks: RegExp, change: (piece: string, index: number, count: number) => string) =>
  text
    .split(marks)
    .map((piece, index, { length }) => (index % 2 === 1 || length === 1 ? piece : change(piece, index, length)))
    .join("")

/** Leaves out each word at a cut that may be part of a token. `starts` names the saved files that could be read. */
const withoutCutWords = (text: string, starts: ReadonlyMap<string, string>, language: Language): string => {
  const note = ShieldMessages.cutWord[language]
  if (isOneLongLine(text)) return trimEnd(text, note)
  const trimBoth = (piece: string, index: number) => trimEnd(index === 0 ? piece : trimStart(piece, note), note)
  const previewed = text.replace(SHORTENED, (block) =>
    block.includes("Preview (first ") && starts.has(fileIn(block) ?? "") ? block : mapPieces(block, ELLIPSIS, trimBoth),
  )
  if (!/truncated|TRUNCATED/.test(text)) return previewed
  const ended = mapPieces(previewed, END_CUT, (piece, index, count) =>
    index < count - 1 ? trimEnd(piece, note) : piece,
  )
  return mapPieces(ended, MIDDLE_CUT, trimBoth)
}

/** A classic hook gets a tool's own fields, and these say that the Read tool or the shell has cut its text. */
const textCutAtEnd = (json: unknown): unknown => {
  if (Json.at(json, ["persistedOutputPath"]) !== undefined) return Json.at(json, ["stdout"])
  const isCutInLine = Json.at(json, ["file", "truncatedByTokenCap"]) && Json.at(json, ["file", "numLines"]) === 1
  return isCutInLine ? Json.at(json, ["file", "content"]) : undefined
}

export interface Masked extends Shield.Redacted<unknown> {
  readonly isChanged: boolean
}

/** Masks a result, and any part of a token at the places where the host has cut it. */
export const redact = (json: unknown, starts: ReadonlyMap<string, string>, language: Language): Masked => {
  const removed: Array<ReadonlyArray<Placeholder.Removed>> = []
  let isChanged = false
  const maskText = (text: string, isCutAtEnd: boolean): string => {
    const redacted = Shield.redact(withMaskedPreviews(text, starts), language)
    const trimmed = withoutCutWords(redacted.value, starts, language)
    const masked = isCutAtEnd ? trimEnd(trimmed, ShieldMessages.cutWord[language]) : trimmed
    removed.push(redacted.removed)
    isChanged ||= masked !== text
    return masked
  }
  const cutText = textCutAtEnd(json)
  const value = Shield.mapStrings(json, (text) => maskText(text, text === cutText))
  return { value, removed: removed.flat(), isChanged }
}

/** Whether a result with this text has nothing to mask, and names no saved file that might have. */
export const isClean = (text: string): boolean =>
  savedFiles(text).length === 0 && !redact(text, new Map(), "en").isChanged

/**
 * The host's transcript keeps more of a large result than its preview, and drops that only if the preview is changed.
 * So a note is added where the tokens lay beyond the preview. Gives nothing if the result has no preview.
 */
export const withNote = (json: unknown, language: Language): unknown => {
  const note = ShieldMessages.savedIsMasked[language]
  const noted = Shield.mapStrings(json, (text) => (PREVIEW_HEADER.test(text) ? `${text}\n${note}` : text))
  return Json.isSame(noted, json) ? undefined : noted
}
