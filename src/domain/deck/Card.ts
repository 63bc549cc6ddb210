/** A request in the action queue. */
import type { Answer } from "../approvals/Answer.ts"
import * as RequestDetail from "../approvals/RequestDetail.ts"
import { YES } from "../guard/Questions.ts"
import { kind, type Request } from "../sessions/Request.ts"
import * as Shield from "../shield/Shield.ts"
import * as Label from "./Label.ts"

/** The letters that no command uses. */
export const LETTERS = "abcefhimopuvw"

export interface Card {
  readonly request: Request
  readonly project: string
  readonly detail: RequestDetail.RequestDetail
  readonly summary: string
  /**
   * `fresh` until the rules have had their say, so that what they approve never flickers through the queue.
   * `between` keeps the place of a first question that is answered and gone, until the second comes.
   */
  readonly stage: "fresh" | "open" | "sent" | "between"
  readonly seenAt: number
  /** When it got the first of two yeses, where the session asks the second question itself. */
  readonly firstYesAt: number | undefined
  /** Stays the same for as long as the request waits. */
  readonly letter: string | undefined
  /** Why no rule answered it. */
  readonly note: string | undefined
  /** Set between the first yes and the second. */
  readonly secondStep: { readonly lines: ReadonlyArray<string>; readonly until: number } | undefined
}

export const detailOf = (request: Request, replaced?: string): RequestDetail.RequestDetail =>
  RequestDetail.of({ ...request, input: Shield.maskJson(request.input, "en") }, replaced)

export const make = (request: Request, project: string, now: number): Card => {
  const detail = detailOf(request)
  const summary = RequestDetail.summary(detail)
  return {
    request,
    project,
    detail,
    summary:
      detail._tag !== "Command" && summary.startsWith(`${request.cwd}/`)
        ? summary.slice(request.cwd.length + 1)
        : summary,
    stage: "fresh",
    seenAt: now,
    firstYesAt: undefined,
    letter: undefined,
    note: undefined,
    secondStep: undefined,
  }
}

/** Tells a request from every other, also from one that was rewritten under the same id. */
export const key = ({ session, id, sha256, hold }: Request): string => `${session} ${id} ${sha256} ${hold?.fingerprint}`

export const name = ({ request, detail }: Card): string =>
  RequestDetail.guardName(detail) ??
  { question: "Question", plan: "Plan", permission: Label.of(request.tool) }[kind(request)]

export const isFirstYes = ({ detail }: Card, answer: Answer): boolean =>
  RequestDetail.guardOf(detail)?.step === 1 && answer._tag === "Choose" && answer.choices[0]?.[0] === YES

export const isSecondQuestion = ({ request, detail, stage }: Card, session: string): boolean =>
  request.session === session && stage === "open" && RequestDetail.guardOf(detail)?.step === 2

export const headline = (card: Card): string => `${name(card)}: ${card.summary}`

/** Gives the free letters to the cards on show that have none. */
export const lettered = (cards: ReadonlyArray<Card>): ReadonlyArray<Card> => {
  const free = LETTERS.split("").filter((letter) => !cards.some((card) => card.letter === letter))
  return cards.map((card) =>
    card.letter === undefined && card.stage !== "fresh" && free.length > 0 ? { ...card, letter: free.shift() } : card,
  )
}
