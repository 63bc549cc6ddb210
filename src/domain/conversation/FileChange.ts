/** The diff of one file, from its content before the session and now. */
import * as DiffRows from "../base/DiffRows.ts"
import * as Text from "../base/Text.ts"
import type { FileDiff } from "../sessions/Conversation.ts"
import * as Shield from "../shield/Shield.ts"

export const MAX_BYTES = 1024 * 1024
export const MAX_FILES = 200
/** For all files together. */
export const MAX_ROWS = 10_000
const MAX_ROWS_PER_FILE = 2000
const LONGEST_LINE = 500
/** Comparing takes quadratic time in the number of lines that were added or removed. */
const MOST_UNMATCHED_LINES = 2000

export type Content =
  | { readonly _tag: "Text"; readonly text: string }
  | { readonly _tag: "Absent" | "Unknown" | "Binary" | "TooLarge" | "Folder" | "Link" }

export const absent: Content = { _tag: "Absent" }
export const unknown: Content = { _tag: "Unknown" }

export const ofText = (text: string): Content => {
  if (text.includes("\0")) return { _tag: "Binary" }
  return text.length > MAX_BYTES ? { _tag: "TooLarge" } : { _tag: "Text", text }
}

export const ofBytes = (bytes: Uint8Array): Content => ofText(Text.decode(bytes))

export const NOTES = {
  Secret: "This file holds secrets, so it is not shown.",
  Binary: "A binary file.",
  TooLarge: "Larger than 1 MB, so it is not compared.",
  Folder: "A folder.",
  Link: "A link or a special file.",
  Full: "Not shown, because the diff is too long.",
} as const

export const withNote = (path: string, note: string): FileDiff => ({ path, note, rows: [] })

const textOf = (content: Content): string =>
  content._tag === "Text" ? content.text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n") : ""

const masked = (text: string): string => Shield.maskKeepingLines(text, "en").replace(/\n$/, "")

const compare = (before: string, after: string): ReadonlyArray<DiffRows.Row> => {
  const [old, now] = [before.split("\n"), after.split("\n")]
  const [inOld, inNow] = [new Set(old), new Set(now)]
  const [removed, added] = [old.filter((line) => !inNow.has(line)), now.filter((line) => !inOld.has(line))]
  const isRewritten = before === "" || after === "" || removed.length + added.length > MOST_UNMATCHED_LINES
  return isRewritten ? DiffRows.replaced(before, after) : DiffRows.brief(before, after)
}

const noteOn = (before: Content, after: Content): string | undefined => {
  if (after._tag === "Absent") return "Removed."
  if (before._tag === "Absent") return "New."
  return before._tag === "Unknown" ? "No earlier version is known, so all of it is shown." : undefined
}

/** Nothing if the file is as it was. */
export const of = (path: string, before: Content, after: Content): FileDiff | undefined => {
  if (before._tag === "Absent" && after._tag === "Absent") return undefined
  for (const { _tag } of [after, before])
    if (_tag === "Binary" || _tag === "TooLarge" || _tag === "Folder" || _tag === "Link")
      return withNote(path, [before._tag !== "Unknown" && noteOn(before, after), NOTES[_tag]].filter(Boolean).join(" "))
  if (before._tag === "Text" && after._tag === "Text" && before.text === after.text) return undefined
  const [old, now] = [masked(textOf(before)), masked(textOf(after))]
  if (old === now) return withNote(path, noteOn(before, after) ?? "Only its line endings have changed.")
  const rows = compare(old, now)
  const cut = rows.length > MAX_ROWS_PER_FILE && `${Text.count(rows.length - MAX_ROWS_PER_FILE, "more row")} not shown.`
  return {
    path,
    note: [noteOn(before, after), cut].filter(Boolean).join(" ") || null,
    rows: rows.slice(0, MAX_ROWS_PER_FILE).map((row) => ({ ...row, text: Text.clip(row.text, LONGEST_LINE) })),
  }
}
