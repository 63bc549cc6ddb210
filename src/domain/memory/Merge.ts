/**
 * A three-way merge by line. Unlike git's, it keeps what both sides added at one place,
 * and edits of neighbouring lines do not conflict. It never writes conflict markers.
 */
import * as Arr from "effect/Array"
import * as Option from "effect/Option"
import * as Diff from "../base/Diff.ts"

type Lines = ReadonlyArray<string>

/** The lines of an `index` are independent entries. Neighbouring lines of `prose` belong together. */
export type Kind = "index" | "prose"

export interface Merged<A> {
  readonly content: A
  /** Whether some of the other side's text is missing from `content`. */
  readonly isConflict: boolean
}

/** Slot 2n is the gap before line n of the base, and slot 2n + 1 is that line. */
type Edit = readonly [slot: number, lines: Lines]

const isGap = (slot: number): boolean => slot % 2 === 0
const isBlank = (line: string): boolean => line.trim() === ""

const sharedStart = (left: Lines | string, right: Lines | string): number => {
  let length = 0
  while (length < left.length && left[length] === right[length]) length++
  return length
}

const MAX_SHIFT = 50

/** The offset into `longer` at which its lines are most similar to those of `shorter`. */
const bestShift = (shorter: Lines, longer: Lines): number => {
  const scores = Arr.makeBy(Math.min(longer.length - shorter.length, MAX_SHIFT) + 1, (shift) =>
    shorter.reduce((sum, line, index) => sum + sharedStart(line, longer[index + shift] ?? ""), 0),
  )
  return scores.indexOf(Math.max(...scores))
}

/** Splits a hunk into the lines that it edits, adds and removes. */
const editsOf = (base: Lines, { start, end, lines }: Diff.Hunk): ReadonlyArray<Edit> => {
  const old = base.slice(start, end)
  const shift = old.length <= lines.length ? bestShift(old, lines) : -bestShift(lines, old)
  const added: ReadonlyArray<Edit> = [
    [2 * start, lines.slice(0, Math.max(0, shift))],
    [2 * end, lines.slice(old.length + shift)],
  ]
  return [
    ...old.map((_, index): Edit => [2 * (start + index) + 1, Arr.fromNullishOr(lines[index + shift])]),
    ...added.filter(([, some]) => some.length > 0),
  ]
}

/** Joins two additions at the same place, ours first. Lines that both start with appear once. */
const both = (ours: Lines, theirs: Lines): Lines => {
  if (Diff.contains(ours, theirs)) return ours
  if (Diff.contains(theirs, ours)) return theirs
  const shared = ours.slice(0, sharedStart(ours, theirs)).findLastIndex((line) => !isBlank(line)) + 1
  return [...ours, ...theirs.slice(shared)]
}

const counted = (all: Lines): ((line: string) => number) => {
  const counts = new Map<string, number>()
  for (const line of all) counts.set(line, (counts.get(line) ?? 0) + 1)
  return (line) => counts.get(line) ?? 0
}

/** A diff shows a moved line as removed and added, which would bring it back after the other side deleted it. */
const withoutDeleted = (base: Lines, ours: Lines, theirs: Lines, { content, isConflict }: Merged<Lines>): Lines => {
  const [inBase, inOurs, inTheirs] = [counted(base), counted(ours), counted(theirs)]
  const isDeleted = (line: string): boolean =>
    inBase(line) === 1 && inOurs(line) + inTheirs(line) === 1 && (inOurs(line) === 0 || !isConflict)
  return content.filter((line) => isBlank(line) || !isDeleted(line))
}

export const lines = (kind: Kind, base: Lines, ours: Lines, theirs: Lines): Merged<Lines> => {
  // Two files that were created separately under one name are unrelated, so their lines are not mixed.
  if (kind === "prose" && base.length === 0 && !Diff.contains(ours, theirs) && !Diff.contains(theirs, ours))
    return { content: ours, isConflict: true }

  const hunks = Option.all({ ours: Diff.exactHunks(base, ours), theirs: Diff.exactHunks(base, theirs) })
  // Merging without knowing which lines changed could undo a change unnoticed.
  if (Option.isNone(hunks)) return { content: ours, isConflict: true }

  const own = new Map(hunks.value.ours.flatMap((hunk) => editsOf(base, hunk)))
  const ownLines = new Set([...own.values()].flat().map((line) => line.trimEnd()))
  const isNew = (line: string): boolean => isBlank(line) || !ownLines.has(line.trimEnd())
  const loses = ([slot, [line]]: Edit): boolean =>
    !isGap(slot) && own.has(slot) && line !== undefined && line !== own.get(slot)?.[0]

  const offered = hunks.value.theirs.map((hunk) => editsOf(base, hunk))
  const taken = new Map(offered.filter((edits) => kind === "index" || !edits.some(loses)).flat())

  const fill = (slot: number): Lines => {
    const [mine, other] = [own.get(slot), taken.get(slot)]
    if (!isGap(slot)) return mine ?? other ?? Arr.fromNullishOr(base[(slot - 1) / 2])
    return both(mine ?? [], (kind === "index" ? other?.filter(isNew) : other) ?? [])
  }
  const merged = { content: Arr.range(0, 2 * base.length).flatMap(fill), isConflict: offered.flat().some(loses) }
  return { ...merged, content: withoutDeleted(base, ours, theirs, merged) }
}

const BOM = "\xef\xbb\xbf"
const LINE_BREAK = /\r\n?|\n/

/** Maps each byte to one character, so that text in any ASCII-based encoding is preserved. */
const toLatin1 = (content: Uint8Array): string => Array.from(content, (byte) => String.fromCharCode(byte)).join("")

const isBinary = (content: Uint8Array): boolean => content.some((byte) => byte < 7)

const linesOf = (content: Uint8Array): Lines => {
  const text = toLatin1(content)
  const all = text.slice(text.startsWith(BOM) ? BOM.length : 0).split(LINE_BREAK)
  return all.at(-1) === "" ? all.slice(0, -1) : all
}

/** The result has our line endings and our byte order mark. Binary files always conflict. */
export const bytes = (kind: Kind, base: Uint8Array, ours: Uint8Array, theirs: Uint8Array): Merged<Uint8Array> => {
  if ([base, ours, theirs].some(isBinary)) return { content: ours, isConflict: true }
  const ownLines = linesOf(ours)
  const { content, isConflict } = lines(kind, linesOf(base), ownLines, linesOf(theirs))
  if (content.length === ownLines.length && Diff.contains(content, ownLines)) return { content: ours, isConflict }
  const own = toLatin1(ours)
  const ending = LINE_BREAK.exec(own)?.[0] ?? "\n"
  const text = (own.startsWith(BOM) ? BOM : "") + content.map((line) => line + ending).join("")
  return { content: Uint8Array.from(text, (character) => character.charCodeAt(0)), isConflict }
}

/** The number of lines that must be removed or added to turn one text into the other. */
export const distance = (from: Uint8Array, to: Uint8Array): number =>
  Diff.hunks(linesOf(from), linesOf(to)).reduce((sum, hunk) => sum + hunk.end - hunk.start + hunk.lines.length, 0)
