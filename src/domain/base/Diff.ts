/** What changed between two lists of lines. */
import { diffArrays } from "diff"
import * as Option from "effect/Option"

/** The lines of the base from `start` up to `end` became `lines`. */
export interface Hunk {
  readonly start: number
  readonly end: number
  readonly lines: ReadonlyArray<string>
}

/** Comparing takes quadratic time in the number of lines that changed places. */
const MAX_MOVED_LINES = { exact: 2000, quick: 400 }

type Lines = ReadonlyArray<string>

/** The smallest hunks, or none if too many lines changed places. */
export const exactHunks = (
  base: Lines,
  changed: Lines,
  maxMoved: number = MAX_MOVED_LINES.exact,
): Option.Option<ReadonlyArray<Hunk>> => {
  const [inBase, inChanged] = [new Set(base), new Set(changed)]
  const unmatched = [...base, ...changed].filter((line) => !inBase.has(line) || !inChanged.has(line))
  const parts = diffArrays([...base], [...changed], { maxEditLength: unmatched.length + 2 * maxMoved })
  if (parts === undefined) return Option.none()
  const found: Array<Hunk> = []
  let end = 0
  for (const { added, removed, count, value } of parts) {
    const start = end
    if (!added) end += count
    if (!added && !removed) continue
    // A removal and the addition next to it make one hunk.
    const open = found.at(-1)?.end === start ? found.pop() : undefined
    found.push({ start: open?.start ?? start, end, lines: (open?.lines ?? []).concat(added ? value : []) })
  }
  return Option.some(found)
}

/** Fast enough to draw on a key press. If many lines changed places, the whole text is one hunk. */
export const hunks = (base: Lines, changed: Lines): ReadonlyArray<Hunk> =>
  Option.getOrElse(exactHunks(base, changed, MAX_MOVED_LINES.quick), () => [
    { start: 0, end: base.length, lines: changed },
  ])

/** Whether `whole` is `part` with lines added. */
export const contains = (whole: Lines, part: Lines): boolean =>
  whole.reduce((found, line) => (line === part[found] ? found + 1 : found), 0) === part.length
