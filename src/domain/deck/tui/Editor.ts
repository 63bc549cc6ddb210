/** A text of several lines that the user is typing, with the usual keys of a shell's line editor. */
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Box from "./Box.ts"

export const MAX_LENGTH = 100_000

export interface Editor {
  readonly before: string
  /** From the cursor on. */
  readonly after: string
}

export const of = (text: string): Editor => ({ before: text, after: "" })

export const text = ({ before, after }: Editor): string => before + after

/** Nothing if the text would get too long. Terminals send a pasted line break as a carriage return. */
export const insert = (editor: Editor, typed: string): Editor | undefined =>
  text(editor).length + typed.length > MAX_LENGTH
    ? undefined
    : { ...editor, before: editor.before + typed.replace(/\r\n?/g, "\n") }

/** How far a key reaches from the cursor, in UTF-16 units. Backwards is negative. */
type Reach = (editor: Editor) => number

const characters = (piece: string): ReadonlyArray<string> =>
  Array.from(new Intl.Segmenter().segment(piece), ({ segment }) => segment)
/** No character or word that is worth handling as one is longer. */
const NEAR = 200

const previous: Reach = ({ before }) => -(characters(before.slice(-NEAR)).at(-1) ?? "").length
const next: Reach = ({ after }) => (characters(after.slice(0, NEAR))[0] ?? "").length
const wordBack: Reach = ({ before }) => -(/[^\s/]*[\s/]*$/u.exec(before.slice(-NEAR))?.[0] ?? "").length
const wordOn: Reach = ({ after }) => (/^[\s/]*[^\s/]*/u.exec(after)?.[0] ?? "").length
const lineStart: Reach = ({ before }) => before.lastIndexOf("\n") + 1 - before.length
const lineEnd: Reach = ({ after }) => `${after}\n`.indexOf("\n")

const move = (editor: Editor, by: number): Editor => {
  const [whole, cursor] = [text(editor), Math.max(0, editor.before.length + by)]
  return { before: whole.slice(0, cursor), after: whole.slice(cursor) }
}

/** Keeps the column, as far as the other line is long. */
const changeLine = (editor: Editor, step: 1 | -1): Editor => {
  const column = Line.cells(editor.before.slice(editor.before.length + lineStart(editor)))
  if (!(step < 0 ? editor.before : editor.after).includes("\n")) return editor
  const there = move(editor, (step < 0 ? lineStart(editor) : lineEnd(editor)) + step)
  const start = move(there, lineStart(there))
  return move(start, Line.take(start.after.slice(0, lineEnd(start)), column).length)
}

const MOVES: ReadonlyMap<string, Reach> = new Map(
  Object.entries({
    left: previous,
    right: next,
    "ctrl-left": wordBack,
    "ctrl-right": wordOn,
    home: lineStart,
    "ctrl-a": lineStart,
    end: lineEnd,
    "ctrl-e": lineEnd,
  }),
)

const DELETIONS: ReadonlyMap<string, Reach> = new Map(
  Object.entries({ backspace: previous, delete: next, "ctrl-w": wordBack, "ctrl-u": lineStart, "ctrl-k": lineEnd }),
)

/** A key that means nothing here changes nothing. */
export const press = (editor: Editor, key: string): Editor => {
  if (key === "up" || key === "down") return changeLine(editor, key === "up" ? -1 : 1)
  const [distance, reach] = [MOVES.get(key)?.(editor), DELETIONS.get(key)?.(editor)]
  if (distance !== undefined) return move(editor, distance)
  if (reach === undefined) return (/^.$/su.test(key) && insert(editor, key)) || editor
  return reach < 0
    ? { ...editor, before: editor.before.slice(0, reach) }
    : { ...editor, after: editor.after.slice(reach) }
}

/** At most `rows` rows, with the cursor in them. */
export const draw = (editor: Editor, { columns, rows }: Box.Size, hasCursor = true): ReadonlyArray<Line.Line> => {
  const under = editor.after.startsWith("\n") ? "" : editor.after.slice(0, next(editor))
  const whole = [
    Line.span(Text.visible(editor.before)),
    Line.span(Text.visible(under) || " ", { inverse: hasCursor }),
    Line.span(Text.visible(editor.after.slice(under.length))),
  ]
  const lines = Line.split(whole).flatMap((line) => Box.wrapLine(line, columns))
  const cursor = lines.findIndex((line) => line.some((part) => part.inverse && part.text !== ""))
  const first = Box.follow(0, cursor, lines.length, rows)
  return lines.slice(first, first + rows)
}
