/** The lines that a change keeps, removes and adds, as they are shown. */
import * as Schema from "effect/Schema"
import * as Diff from "./Diff.ts"
import * as Text from "./Text.ts"

/** Unchanged lines that stay on either side of a change. */
const CONTEXT = 3

export const rowSchema = () =>
  Schema.Struct({
    /** `·` stands for unchanged lines that are left out. */
    mark: Schema.Literals([" ", "-", "+", "·"]),
    text: Schema.String,
    /** The line's number: in the old text if it was removed, and otherwise in the new one. */
    number: Schema.NullOr(Schema.Int),
  })
export type Row = ReturnType<typeof rowSchema>["Type"]

type Lines = ReadonlyArray<string>
type Rows = ReadonlyArray<Row>

const linesOf = (text: string): Lines => (text === "" ? [] : text.split("\n"))

/** `start` counts from 0. */
const marked = (mark: Row["mark"], lines: Lines, start: number): Rows =>
  lines.map((line, index) => ({ mark, text: Text.visible(line), number: start + index + 1 }))

type Kept = (lines: Lines, start: number, above: number, below: number) => Rows

/** Compares the texts as they are: a tab that becomes spaces is a change, though both are drawn alike. */
const compare = (before: string, after: string, kept: Kept): Rows => {
  const base = linesOf(before)
  const parts: Array<Rows> = []
  let [done, growth] = [0, 0]
  for (const { start, end, lines } of Diff.hunks(base, linesOf(after))) {
    parts.push(
      kept(base.slice(done, start), done + growth, parts.length === 0 ? 0 : CONTEXT, CONTEXT),
      marked("-", base.slice(start, end), start),
      marked("+", lines, start + growth),
    )
    done = end
    growth += lines.length - (end - start)
  }
  return [...parts.flat(), ...kept(base.slice(done), done + growth, CONTEXT, 0)]
}

export const gap = (count: number): Row => ({ mark: "·", text: Text.count(count, "unchanged line"), number: null })

const folded: Kept = (lines, start, above, below) => {
  const hidden = lines.length - above - below
  return hidden < 2
    ? marked(" ", lines, start)
    : [
        ...marked(" ", lines.slice(0, above), start),
        gap(hidden),
        ...marked(" ", lines.slice(above + hidden), start + above + hidden),
      ]
}

/** Every line of two parts of a file. They have no numbers, because it is not known where in the file they are. */
export const whole = (before: string, after: string): Rows =>
  compare(before, after, (lines) => marked(" ", lines, 0)).map((row) => ({ ...row, number: null }))

/** The changes between two versions of a file, and a few lines around them. */
export const brief = (before: string, after: string): Rows =>
  // A final line break starts no line. It is shown only if it is added or removed.
  [before, after].every((text) => text === "" || text.endsWith("\n")) && before !== "\n" && after !== "\n"
    ? compare(before.slice(0, -1), after.slice(0, -1), folded)
    : compare(before, after, folded)

/** Like `brief`, but all between the first change and the last is one change. It takes linear time. */
export const replaced = (before: string, after: string): Rows => {
  const [old, now] = [linesOf(before), linesOf(after)]
  const shared = Math.min(old.length, now.length)
  let [head, tail] = [0, 0]
  while (head < shared && old[head] === now[head]) head++
  while (head + tail < shared && old.at(-1 - tail) === now.at(-1 - tail)) tail++
  return [
    ...folded(old.slice(0, head), 0, 0, CONTEXT),
    ...marked("-", old.slice(head, old.length - tail), head),
    ...marked("+", now.slice(head, now.length - tail), head),
    ...folded(now.slice(now.length - tail), now.length - tail, CONTEXT, 0),
  ]
}
