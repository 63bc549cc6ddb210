/** Everything that a request asks for, wrapped to a given width. Nothing is left out. */
import * as Match from "effect/Match"
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import type { UserQuestion as Question } from "../../claude/UserQuestion.ts"
import { YES } from "../../guard/Questions.ts"
import * as Shield from "../../shield/Shield.ts"
import * as Card from "../Card.ts"
import * as Box from "./Box.ts"
import * as DiffLines from "./DiffLines.ts"
import * as Style from "./Style.ts"

type Lines = ReadonlyArray<Line.Line>

/** In a command a line break starts another command, so a wrapped line must look different from a new one. */
const gutter = (sign: string, style: Line.Style): Box.Gutter => ({
  line: Line.span(`${sign} `, style),
  more: Style.faint("… "),
})

/** The first paragraph is the risk and the question, and the second is the call. Each key names the option that it picks. */
const guardQuestion = (card: Card.Card, { question, options }: Question, columns: number): Lines => {
  const styles = [{ ...Style.TONES.bad, bold: true }, Style.STRONG]
  const others = Card.otherWays(card).map(({ label }) => label)
  const keys = Style.hints([
    ["y", options[YES]?.label ?? ""],
    ["n", options[0]?.label ?? ""],
    ...(others.length === 0 ? [] : [["A", others.join(", ")] as const]),
  ])
  return [
    ...question.split("\n\n").flatMap((part, index) => Box.wrap(part, columns, styles[index] ?? Style.TONES.warning)),
    ...Box.wrapLine(keys, columns),
  ]
}

const content = (card: Card.Card, columns: number, home: string): Lines =>
  Match.valueTags(card.detail, {
    Command: ({ command, notes }): Lines => [
      ...Box.wrap(command, columns, Style.STRONG, gutter("$", Style.ACCENT)),
      ...notes.flatMap((note) => Box.wrap(note, columns, Style.FAINT)),
      ...Box.wrap(`in ${shown(Path.abbreviate(card.request.cwd, home))}`, columns, Style.FAINT),
    ],
    Edit: ({ path, note, rows }): Lines => [
      ...Box.wrap(Path.abbreviate(path, home), columns, Style.STRONG),
      ...(note === "" ? [] : Box.wrap(note, columns, Style.TONES.warning)),
      ...DiffLines.of(rows, columns),
    ],
    Questions: ({ questions }): Lines =>
      questions[0] && Card.isGuardQuestion(card)
        ? guardQuestion(card, questions[0], columns)
        : questions.flatMap(({ question, options }) => [
            ...Box.wrap(question, columns, Style.STRONG),
            ...options.flatMap(({ label }) => Box.wrap(label, columns, {}, gutter("·", Style.ACCENT))),
          ]),
    Text: ({ text }) => Box.wrap(text, columns),
  })

const shown = (text: string): string => Shield.mask(Text.visible(text), "en")

const hold = ({ request, secondStep }: Card.Card, columns: number): Lines => {
  // A hold without lines is explained by the text of its question.
  if (request.hold === null || (request.hold.lines.length === 0 && secondStep === undefined)) return []
  const heading = secondStep ? "This affects others. Confirm it a second time." : "watchdeck holds this call."
  return [
    ...Box.wrap(heading, columns, { ...Style.TONES.bad, bold: true }),
    ...(secondStep ?? request.hold).lines.flatMap((line) => Box.wrap(shown(line), columns, Style.TONES.warning)),
  ]
}

export const of = (card: Card.Card, columns: number, home: string): Lines => [
  ...content(card, columns, home),
  ...hold(card, columns),
]
