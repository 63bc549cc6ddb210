/** The multiple-choice questions of an AskUserQuestion call. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"

const UserQuestion = Schema.Struct({
  question: Schema.String,
  header: Schema.optionalKey(Schema.String),
  multiSelect: Schema.optionalKey(Schema.Boolean),
  options: Schema.Array(Schema.Struct({ label: Schema.String, description: Schema.optionalKey(Schema.String) })),
})
export type UserQuestion = typeof UserQuestion.Type

/** For each question, the positions of the options picked, counted from 0. */
export type Choices = ReadonlyArray<ReadonlyArray<number>>

const Input = Schema.Struct({ questions: Schema.Array(UserQuestion) })

export const of = (input: unknown): ReadonlyArray<UserQuestion> => Json.as(Input, input)?.questions ?? []

/** The owner's own words count as one more option. */
const labels = (
  { options, multiSelect }: UserQuestion,
  picked: ReadonlyArray<number> = [],
  text = "",
): string | undefined => {
  const chosen = options.filter((_, position) => picked.includes(position))
  const given = [...chosen.map(({ label }) => label), ...(text.trim() === "" ? [] : [text])]
  const fits = chosen.length === picked.length && (multiSelect ? given.length > 0 : given.length === 1)
  return fits ? given.join(", ") : undefined
}

/** The `answers` that the host expects, or nothing unless the choices answer every question. */
export const answers = (
  input: unknown,
  choices: Choices,
  texts: ReadonlyArray<string> = [],
): Readonly<Record<string, string>> | undefined => {
  const questions = of(input)
  const given = questions.flatMap((question, index) => {
    const answer = labels(question, choices[index], texts[index])
    return answer === undefined ? [] : [[question.question, answer] as const]
  })
  const isComplete =
    given.length > 0 &&
    given.length === questions.length &&
    given.length === choices.length &&
    texts.length <= given.length
  return isComplete ? Object.fromEntries(given) : undefined
}
