/** The lines that an edit keeps, removes and adds. */
import * as Diff from "../base/Diff.ts"
import * as Text from "../base/Text.ts"

/** Unchanged lines that stay on either side of a change. */
const CONTEXT = 3

export interface Row {
  /** `·` stands for unchanged lines that are left out. */
  readonly mark: " " | "-" | "+" | "·"
  readonly text: string
}

type Lines = ReadonlyArray<string>
type Rows = ReadonlyArray<Row>

const linesOf = (text: string): Lines => (text === "" ? [] : text.split("\n"))

const marked = (mark: Row["mark"], lines: Lines): Rows => lines.map((line) => ({ mark, text: Text.visible(line) }))

/** Compares the texts as they are: a tab that becomes spaces is a change, though both are drawn alike. */
const compare = (before: string, after: string, kept: (lines: Lines, above: number, below: number) => Rows): Rows => {
  const base = linesOf(before)
  const hunks = Diff.hunks(base, linesOf(after))
  return [
    ...hunks.flatMap(({ start, end, lines }, index) => [
      ...kept(base.slice(hunks[index - 1]?.end, start), index === 0 ? 0 : CONTEXT, CONTEXT),
      ...marked("-", base.slice(start, end)),
      ...marked("+", lines),
    ]),
    ...kept(base.slice(hunks.at(-1)?.end), CONTEXT, 0),
  ]
}

const folded = (lines: Lines, above: number, below: number): Rows => {
  const hidden = lines.length - above - below
  return hidden < 2
    ? marked(" ", lines)
    : [
        ...marked(" ", lines.slice(0, above)),
        { mark: "·", text: `${hidden} unchanged lines` },
        ...marked(" ", lines.slice(above + hidden)),
      ]
}

/** Every line of both texts. */
export const whole = (before: string, after: string): Rows => compare(before, after, (lines) => marked(" ", lines))

/** Only the changes and a few lines around them. */
export const brief = (before: string, after: string): Rows => compare(before, after, folded)
