/** A request in the deck's queue, with what the deck knows about it. */
import * as Answer from "../approvals/Answer.ts"
import * as RequestDetail from "../approvals/RequestDetail.ts"
import type { UserQuestion } from "../claude/UserQuestion.ts"
import { YES } from "../guard/Questions.ts"
import { kind, type Request } from "../sessions/Request.ts"
import * as Shield from "../shield/Shield.ts"
import * as Label from "./Label.ts"
import type { Way } from "./Model.ts"

export interface Card {
  /** Stays the same from the first of watchdeck's two questions to the second. */
  readonly id: string
  readonly request: Request
  readonly project: string
  readonly detail: RequestDetail.RequestDetail
  readonly summary: string
  /**
   * `fresh` until the rules have been applied, so that a request which they approve never appears in the queue.
   * `between` is a first question that was answered. It keeps its place until the second one comes.
   */
  readonly stage: "fresh" | "open" | "sent" | "between"
  readonly seenAt: number
  /** When the first of two questions was confirmed, if the session asks the second one itself. */
  readonly firstYesAt?: number | undefined
  /** Why no rule answered it. */
  readonly note?: string | undefined
  /** Set between the first confirmation and the second. */
  readonly secondStep?: { readonly lines: ReadonlyArray<string>; readonly until: number } | undefined
}

export const detailOf = (request: Request, replaced?: string): RequestDetail.RequestDetail =>
  RequestDetail.of({ ...request, input: Shield.maskJson(request.input, "en") }, replaced)

export const make = (request: Request, project: string, now: number): Card => {
  const detail = detailOf(request)
  const whole = RequestDetail.summary(detail)
  const isInFolder = detail._tag !== "Command" && whole.startsWith(`${request.cwd}/`)
  const summary = isInFolder ? whole.slice(request.cwd.length + 1) : whole
  return { id: key(request), request, project, detail, summary, stage: "fresh", seenAt: now }
}

/** Identifies a request. One that was rewritten under the same id gets another key. */
export const key = ({ session, id, sha256, hold }: Request): string => `${session} ${id} ${sha256} ${hold?.fingerprint}`

export const name = ({ request, detail }: Card): string =>
  RequestDetail.guardName(detail) ??
  { question: "Question", plan: "Plan", permission: Label.of(request.tool) }[kind(request)]

export const questions = ({ detail }: Card): ReadonlyArray<Required<UserQuestion>> =>
  detail._tag === "Questions" ? detail.questions : []

/** A model can imitate the text of watchdeck's own question, but not the request's `hold`. */
export const isGuardQuestion = ({ request, detail }: Card): boolean =>
  request.hold !== null && RequestDetail.guardOf(detail) !== undefined

/** The ways to say yes other than the plain one. */
export const otherWays = (card: Card): ReadonlyArray<Way> => {
  const { detail, request } = card
  if (detail._tag === "Questions") {
    const options = isGuardQuestion(card) ? (detail.questions[0]?.options ?? []) : []
    return options
      .map(({ label, description = "" }, position) => ({ label, description, answer: Answer.choose([[position]]) }))
      .slice(YES + 1)
  }
  const { remember, modes = [] } = request.offers ?? {}
  const always = { label: "Yes, and don't ask again", description: Label.of(remember) }
  return [
    ...(remember ? [{ ...always, answer: { _tag: "Allow", remembers: true } as const }] : []),
    ...modes.map(({ mode, label }): Way => ({
      label: Label.of(label),
      description: "",
      answer: { _tag: "Allow", mode },
    })),
  ]
}

export const isFirstYes = ({ detail }: Card, answer: Answer.Answer): boolean =>
  RequestDetail.guardOf(detail)?.step === 1 && answer._tag === "Choose" && answer.choices[0]?.[0] === YES

export const isSecondQuestion = ({ request, detail, stage }: Card, session: string): boolean =>
  request.session === session && stage === "open" && RequestDetail.guardOf(detail)?.step === 2

export const headline = (card: Card): string => `${name(card)}: ${card.summary}`
