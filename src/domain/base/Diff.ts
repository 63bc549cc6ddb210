/** What changed between two lists of lines. */

/** The lines of the base from `start` up to `end` became `lines`. */
export interface Hunk {
  readonly start: number
  readonly end: number
  readonly lines: ReadonlyArray<string>
}

/** Past this many comparisons, everything between the first and the last change counts as one hunk. */
const MAX_CELLS = 4_000_000

export const sharedStart = <A>(left: ArrayLike<A>, right: ArrayLike<A>): number => {
  let length = 0
  while (length < left.length && length < right.length && left[length] === right[length]) length++
  return length
}

/** The index pairs of a longest common subsequence. */
const matches = (
  left: ReadonlyArray<string>,
  right: ReadonlyArray<string>,
): ReadonlyArray<readonly [number, number]> => {
  if (left.length * right.length > MAX_CELLS) return []
  const width = right.length + 1
  const table = new Uint16Array((left.length + 1) * width)
  const longest = (row: number, column: number): number => table[row * width + column] ?? 0
  for (let row = left.length - 1; row >= 0; row--)
    for (let column = right.length - 1; column >= 0; column--)
      table[row * width + column] =
        left[row] === right[column]
          ? longest(row + 1, column + 1) + 1
          : Math.max(longest(row + 1, column), longest(row, column + 1))

  const pairs: Array<readonly [number, number]> = []
  for (let row = 0, column = 0; row < left.length && column < right.length;)
    if (left[row] === right[column]) pairs.push([row++, column++])
    else if (longest(row + 1, column) >= longest(row, column + 1)) row++
    else column++
  return pairs
}

export const hunks = (base: ReadonlyArray<string>, changed: ReadonlyArray<string>): ReadonlyArray<Hunk> => {
  const head = sharedStart(base, changed)
  const tail = sharedStart(base.slice(head).toReversed(), changed.slice(head).toReversed())
  const before = base.slice(head, base.length - tail)
  const after = changed.slice(head, changed.length - tail)
  const anchors = [...matches(before, after), [before.length, after.length] as const]
  return anchors.flatMap(([row, column], index) => {
    const [lastRow, lastColumn] = anchors[index - 1] ?? [-1, -1]
    const hunk = { start: head + lastRow + 1, end: head + row, lines: after.slice(lastColumn + 1, column) }
    return hunk.start === hunk.end && hunk.lines.length === 0 ? [] : [hunk]
  })
}

/** Whether `whole` is `part` with lines added. */
export const contains = (whole: ReadonlyArray<string>, part: ReadonlyArray<string>): boolean =>
  whole.reduce((found, line) => (line === part[found] ? found + 1 : found), 0) === part.length
