/** The questions that the guard puts to the owner. In each, the first option is preselected and changes nothing. */
import * as Schema from "effect/Schema"
import type { Button, Question, Row } from "../../bridge/protocol.d.ts"
import type { Language, Phrase } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Finding } from "../gate/Finding.ts"
import * as CallText from "../gate/mcp/CallText.ts"
import * as Shield from "../shield/Shield.ts"
import * as Collision from "./Collision.ts"
import * as CollisionMessages from "./CollisionMessages.ts"
import * as GuardMessages from "./GuardMessages.ts"
import { asks, type Ruling } from "./Ruling.ts"

const HEADER = "watchdeck"
const SHOWN_CHARACTERS = 600
const SHOWN_LINES = 8
const STEPS: ReadonlyArray<1 | 2> = [1, 2]

export const YES = 1
export const SUGGEST_WORKTREE = 2
export const TRUST = 2

/** Whether an input of AskUserQuestion is a question of the guard. Only a person may answer such a question. */
export const isOurs: (input: unknown) => boolean = Schema.is(
  Schema.Struct({ questions: Schema.Tuple([Schema.Struct({ header: Schema.Literal(HEADER) })]) }),
)

/** What a question says about the call. */
export interface Details {
  readonly subject: string
  readonly findings: ReadonlyArray<Finding>
  /** What the call will do, such as the commits that it pushes. */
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

const paragraphs = (texts: ReadonlyArray<string>): string => Text.visible(texts.filter(Boolean).join("\n\n"))

/** The first sentence of the first reason. It leads the question, so that the owner can judge it at a glance. */
const riskOf = ({ findings: [finding] }: Details): string =>
  /^.*?[.!?](?= \p{Lu}|$)|^.*/u.exec(finding?.reason ?? "")?.[0] ?? ""

/** The call, the reasons apart from the sentence that has led the question, and the facts. */
const describe = ({ subject, findings, facts, language }: Details, risk = ""): string => {
  const why = ({ reason, words }: Finding): string => {
    // The part that was held may lie in what the excerpt leaves out.
    if (!showsWhole(subject)) return `${Text.clip(words.join(" "), 160)}: ${reason}`
    return reason.startsWith(risk) ? reason.slice(risk.length).trim() : reason
  }
  const reasons = [...new Set(findings.map(why))].filter(Boolean)
  return paragraphs([excerpt(subject, language), reasons.join("\n"), facts.join("\n")])
}

const make = (
  details: Details,
  risk: string,
  title: Phrase,
  ...choices: ReadonlyArray<Phrase<GuardMessages.Choice>>
): Question => ({
  header: HEADER,
  question: paragraphs([`${risk}\n${title[details.language]}`.trim(), describe(details, risk)]),
  options: [GuardMessages.cancel, ...choices]
    .map((choice) => choice[details.language])
    .map(([label, description]) => ({ label, description })),
})

export const first = (details: Details): Question =>
  make(details, riskOf(details), GuardMessages.firstTitle, GuardMessages.proceed)

export const second = (details: Details, offersTrust = false): Question => {
  const choices = offersTrust ? [GuardMessages.confirm, GuardMessages.confirmAndTrust] : [GuardMessages.confirm]
  return make(details, riskOf(details), GuardMessages.secondTitle, ...choices)
}

const aboutCollisions = (details: Details): Question => {
  const worktree = details.findings.every(Collision.isSolvedByWorktree) ? [GuardMessages.suggestWorktree] : []
  return details.findings.every(Collision.isAboutFile)
    ? make(details, "", GuardMessages.collisionTitle, GuardMessages.editAnyway, ...worktree)
    : make(details, "", CollisionMessages.title, CollisionMessages.runAnyway, ...worktree)
}

export const single = (details: Details): Question =>
  details.findings.every((finding) => finding.class === "collision")
    ? aboutCollisions(details)
    : make(details, riskOf(details), GuardMessages.singleTitle, GuardMessages.runOnce)

/** The text leaves out the call, because the host's dialog shows it. */
export const forHostDialog = (details: Details): string => `${HEADER}: ${describe({ ...details, subject: "" })}`

const fitsUnmasked = (call: ToolCall.ToolCall): boolean => {
  if (call._tag === "Shell") return showsWhole(call.command) && Shield.find(call.command).length === 0
  const isMcp = call._tag === "External" && call.server !== ""
  return isMcp && showsWhole(CallText.of(call, "en")) && Shield.redactArguments(call.input, "en").removed.length === 0
}

/** Whether a question will show the whole call. A question never shows an edit's content or a secret. */
export const showWholeCall = (call: ToolCall.ToolCall, ruling: Ruling): boolean => asks(ruling) && fitsUnmasked(call)

export interface Gist {
  /** Which question of a double confirmation it is. */
  readonly step: 1 | 2 | undefined
  /** The call, or its start. */
  readonly subject: string
}

/** Parses the text of a guard question, so that a list can show it in one line. */
export const gist = (question: string): Gist => {
  const [title = "", subject = ""] = question.split("\n\n")
  // Only the end of the title counts, because the risk before it can quote the call.
  const [, number] = /\((\d) \w+ 2\)$/.exec(title) ?? []
  return { step: STEPS.find((step) => String(step) === number), subject }
}

/** The position of the option with that label. */
export const position = ({ options }: Question, label: string | null): number | undefined => {
  const index = options.findIndex((option) => option.label === label)
  return index < 0 ? undefined : index
}

/** Whether a person closed the dialog. The host reports that only through the text of its refusal. */
export const isDismissal = (refusal: string): boolean =>
  /^The user (doesn't|does not) want|interrupted by user/i.test(refusal)

/** Finds our own denial in the host's refusal of a question. It is there if the owner denied the call from outside. */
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
