/** Everything that a request asks for, wrapped to a given width. Nothing is left out. */
import * as Match from "effect/Match"
import type * as DiffRows from "../../base/DiffRows.ts"
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Shield from "../../shield/Shield.ts"
import type { Card } from "../Card.ts"
import * as Box from "./Box.ts"
import * as Style from "./Style.ts"

type Lines = ReadonlyArray<Line.Line>

/** In a command a line break starts another command, so a wrapped line must look different from a new one. */
const gutter = (sign: string, style: Line.Style): Box.Gutter => ({
  line: Line.span(`${sign} `, style),
  more: Style.faint("… "),
})

const MARKS: Readonly<Record<DiffRows.Row["mark"], Line.Style>> = {
  " ": {},
  "-": Style.TONES.bad,
  "+": Style.TONES.good,
  "·": Style.FAINT,
}

const content = ({ detail, request }: Card, columns: number, home: string): Lines =>
  Match.valueTags(detail, {
    Command: ({ command, notes }): Lines => [
      ...Box.wrap(command, columns, Style.STRONG, gutter("$", Style.ACCENT)),
      ...notes.flatMap((note) => Box.wrap(note, columns, Style.FAINT)),
      ...Box.wrap(`in ${shown(Path.abbreviate(request.cwd, home))}`, columns, Style.FAINT),
    ],
    Edit: ({ path, note, rows }): Lines => [
      ...Box.wrap(Path.abbreviate(path, home), columns, Style.STRONG),
      ...(note === "" ? [] : Box.wrap(note, columns, Style.TONES.warning)),
      ...rows.flatMap(({ mark, text }) => Box.wrap(text, columns, MARKS[mark], gutter(mark, MARKS[mark]))),
    ],
    Questions: ({ questions }): Lines =>
      questions.flatMap(({ question, options }) => [
        ...Box.wrap(question, columns, Style.STRONG),
        ...options.flatMap(({ label }) => Box.wrap(label, columns, {}, gutter("·", Style.ACCENT))),
      ]),
    Text: ({ text }) => Box.wrap(text, columns),
  })

const shown = (text: string): string => Shield.mask(Text.visible(text), "en")

const hold = ({ request, secondStep }: Card, columns: number): Lines => {
  // A hold without lines is explained by the text of its question.
  if (request.hold === null || (request.hold.lines.length === 0 && secondStep === undefined)) return []
  const heading = secondStep ? "This affects others. Confirm it a second time." : "watchdeck holds this call."
  return [
    ...Box.wrap(heading, columns, { ...Style.TONES.bad, bold: true }),
    ...(secondStep ?? request.hold).lines.flatMap((line) => Box.wrap(shown(line), columns, Style.TONES.warning)),
  ]
}

export const of = (card: Card, columns: number, home: string): Lines => [
  ...content(card, columns, home),
  ...hold(card, columns),
]
