/** All that a request asks for, as rows of a given width. Nothing is left out. */
import * as Match from "effect/Match"
import type * as Change from "../../deck/Change.ts"
import * as Path from "../../host/Path.ts"
import * as Line from "../../screen/Line.ts"
import * as Shield from "../../shield/Shield.ts"
import * as Text from "../../text/Text.ts"
import type { Card } from "../Card.ts"
import * as Wrap from "../Wrap.ts"
import * as Look from "./Look.ts"

type Lines = ReadonlyArray<Line.Line>

/** In a command a line break starts another command, so a mere wrap must look different. */
const gutter = (sign: string, style: Line.Style): Wrap.Gutter => ({
  line: Line.span(`${sign} `, style),
  more: Look.faint("… "),
})

const MARKS: Readonly<Record<Change.Row["mark"], Line.Style>> = {
  " ": {},
  "-": Look.TONES.bad,
  "+": Look.TONES.good,
  "·": Look.FAINT,
}

const content = ({ detail, request }: Card, columns: number, home: string): Lines =>
  Match.valueTags(detail, {
    Command: ({ command, notes }): Lines => [
      ...Wrap.lines(command, columns, Look.STRONG, gutter("$", Look.ACCENT)),
      ...notes.flatMap((note) => Wrap.lines(note, columns, Look.FAINT)),
      ...Wrap.lines(`in ${shown(Path.abbreviate(request.cwd, home))}`, columns, Look.FAINT),
    ],
    Edit: ({ path, note, rows }): Lines => [
      ...Wrap.lines(Path.abbreviate(path, home), columns, Look.STRONG),
      ...(note === "" ? [] : Wrap.lines(note, columns, Look.TONES.warning)),
      ...rows.flatMap(({ mark, text }) => Wrap.lines(text, columns, MARKS[mark], gutter(mark, MARKS[mark]))),
    ],
    Questions: ({ questions }): Lines =>
      questions.flatMap(({ question, options }) => [
        ...Wrap.lines(question, columns, Look.STRONG),
        ...options.flatMap(({ label }) => Wrap.lines(label, columns, {}, gutter("·", Look.ACCENT))),
      ]),
    Text: ({ text }) => Wrap.lines(text, columns),
  })

const shown = (text: string): string => Shield.mask(Text.visible(text), "en")

const hold = ({ request, secondStep }: Card, columns: number): Lines => {
  // Where it has no lines, the question's own text says it all.
  if (request.hold === null || (request.hold.lines.length === 0 && secondStep === undefined)) return []
  const heading = secondStep ? "Others will see this. Confirm it a second time." : "watchdeck holds this call."
  return [
    ...Wrap.lines(heading, columns, { ...Look.TONES.bad, bold: true }),
    ...(secondStep ?? request.hold).lines.flatMap((line) => Wrap.lines(shown(line), columns, Look.TONES.warning)),
  ]
}

export const of = (card: Card, columns: number, home: string): Lines => [
  ...content(card, columns, home),
  ...hold(card, columns),
]
