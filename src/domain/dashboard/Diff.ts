/** The lines that an edit keeps, removes and adds. */

export interface Row {
  readonly mark: " " | "-" | "+"
  readonly text: string
}

/** Past this many pairs of lines, all that differs is shown as removed and then added. */
const MAX_PAIRS = 250_000

const marked = (mark: Row["mark"], lines: ReadonlyArray<string>): ReadonlyArray<Row> =>
  lines.map((text) => ({ mark, text }))

/** By the longest common subsequence. */
const aligned = (before: ReadonlyArray<string>, after: ReadonlyArray<string>): ReadonlyArray<Row> => {
  const width = after.length + 1
  const table = new Uint32Array((before.length + 1) * width)
  const common = (b: number, a: number): number => table[b * width + a] ?? 0
  for (let b = before.length - 1; b >= 0; b--)
    for (let a = after.length - 1; a >= 0; a--)
      table[b * width + a] =
        before[b] === after[a] ? common(b + 1, a + 1) + 1 : Math.max(common(b + 1, a), common(b, a + 1))

  const rows: Array<Row> = []
  let [b, a] = [0, 0]
  while (b < before.length && a < after.length) {
    const mark = before[b] === after[a] ? " " : common(b + 1, a) >= common(b, a + 1) ? "-" : "+"
    rows.push({ mark, text: (mark === "+" ? after[a] : before[b]) ?? "" })
    if (mark !== "+") b++
    if (mark !== "-") a++
  }
  return [...rows, ...marked("-", before.slice(b)), ...marked("+", after.slice(a))]
}

const linesOf = (text: string): ReadonlyArray<string> => (text === "" ? [] : text.split("\n"))

export const of = (beforeText: string, afterText: string): ReadonlyArray<Row> => {
  const [before, after] = [linesOf(beforeText), linesOf(afterText)]
  return before.length * after.length > MAX_PAIRS
    ? [...marked("-", before), ...marked("+", after)]
    : aligned(before, after)
}
