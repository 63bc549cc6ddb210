/** The questions that the guard puts to the owner. In each, the first option is preselected and changes nothing. */
import * as Schema from "effect/Schema"
import type { Button, Question, Row } from "../../bridge/protocol.d.ts"
import type { Language, Phrase } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Finding } from "../gate/Finding.ts"
import * as Shield from "../shield/Shield.ts"
import * as GuardMessages from "./GuardMessages.ts"
import { asks, type Ruling } from "./Ruling.ts"

const HEADER = "watchdeck"
const SHOWN_CHARACTERS = 600
const SHOWN_LINES = 8

export const YES = 1
export const SUGGEST_WORKTREE = 2

/** Whether this input of AskUserQuestion is one of these. Only a person may answer it. */
export const isOurs: (input: unknown) => boolean = Schema.is(
  Schema.Struct({ questions: Schema.Tuple([Schema.Struct({ header: Schema.Literal(HEADER) })]) }),
)

export interface Matter {
  readonly subject: string
  readonly findings: ReadonlyArray<Finding>
  /** What will happen. */
  readonly facts: ReadonlyArray<string>
  readonly language: Language
}

const showsWhole = (subject: string): boolean =>
  subject.length <= SHOWN_CHARACTERS && subject.split("\n").length <= SHOWN_LINES

const excerpt = (subject: string, language: Language): string => {
  const masked = Shield.mask(subject, language)
  if (showsWhole(subject)) return masked
  const head = Text.clip(masked.split("\n", SHOWN_LINES).join("\n"), SHOWN_CHARACTERS)
  return `${head}\n${GuardMessages.omitted[language](masked.length - head.length)}`
}

const describe = ({ subject, findings, facts, language }: Matter): string => {
  // The part that was held may lie in what the excerpt leaves out.
  const why = ({ reason, words }: Finding): string =>
    showsWhole(subject) ? reason : `${Text.clip(words.join(" "), 160)}: ${reason}`
  const paragraphs = [excerpt(subject, language), [...new Set(findings.map(why))].join("\n"), facts.join("\n")]
  return Text.visible(paragraphs.filter((paragraph) => paragraph !== "").join("\n\n"))
}

const make = (title: string, matter: Matter, choices: ReadonlyArray<GuardMessages.Choice>): Question => ({
  header: HEADER,
  question: `${title}\n\n${describe(matter)}`,
  options: choices.map(([label, description]) => ({ label, description })),
})

export const first = (matter: Matter): Question =>
  make(GuardMessages.firstTitle[matter.language], matter, [
    GuardMessages.cancel[matter.language],
    GuardMessages.proceed[matter.language],
  ])

export const second = (matter: Matter): Question =>
  make(GuardMessages.secondTitle[matter.language], matter, [
    GuardMessages.cancel[matter.language],
    GuardMessages.confirm[matter.language],
  ])

export const single = (matter: Matter): Question => {
  const { findings, language } = matter
  return findings.every((finding) => finding.class === "collision")
    ? make(GuardMessages.collisionTitle[language], matter, [
        GuardMessages.cancel[language],
        GuardMessages.editAnyway[language],
        GuardMessages.suggestWorktree[language],
      ])
    : make(GuardMessages.singleTitle[language], matter, [
        GuardMessages.cancel[language],
        GuardMessages.runOnce[language],
      ])
}

/** The host's dialog shows the call itself. */
export const forHostDialog = (matter: Matter): string => `${HEADER}: ${describe({ ...matter, subject: "" })}`

/** Whether the owner will be asked, and shown all that the call does. An edit's content is not shown, nor a secret. */
export const coverWhole = (call: ToolCall.ToolCall, ruling: Ruling): boolean =>
  asks(ruling) && call._tag === "Shell" && showsWhole(call.command) && Shield.find(call.command).length === 0

export interface Gist {
  /** Which question of a double confirmation it is. */
  readonly step: 1 | 2 | undefined
  /** The call, or its start. */
  readonly subject: string
}

/** Reads the text of one of these back, for a list. */
export const gist = (question: string): Gist => {
  const [title = "", subject = ""] = question.split("\n\n")
  const is = (phrase: Phrase): boolean => Object.values(phrase).includes(title)
  return { step: is(GuardMessages.firstTitle) ? 1 : is(GuardMessages.secondTitle) ? 2 : undefined, subject }
}

/** The position of the option with that label. */
export const position = ({ options }: Question, label: string | null): number | undefined => {
  const index = options.findIndex((option) => option.label === label)
  return index < 0 ? undefined : index
}

/** The host's only sign that a person closed the dialog. */
export const isDismissal = (refusal: string): boolean =>
  /^The user (doesn't|does not) want|interrupted by user/i.test(refusal)

/** Our own text in the host's refusal of a question, if the owner denied it from outside. */
export const denialIn = (refusal: string): string | undefined => {
  const starts = Object.values(GuardMessages.denied).map((denied) => refusal.indexOf(denied("")))
  const start = starts.find((index) => index >= 0)
  return start === undefined ? undefined : refusal.slice(start)
}

/** The question above the prompt. The buttons come first, because a low terminal cuts the rows off at the bottom. */
export const rows = ({ header, question, options }: Question, keys: ReadonlyArray<string>): ReadonlyArray<Row> => {
  const [title, ...body] = question.split("\n").filter((line) => line !== "")
  const buttons = options.map(({ label }, index): Button => ({
    key: keys[index] ?? "",
    label,
    hotkey: String(index + 1),
    plain: true,
    ...(index === 0 && { autoFocus: true }),
  }))
  return [{ text: `${header}: ${title}`, bold: true, color: "warning", buttons }, { text: body.join("\n") }]
}
