/** A request and its answer in one masked line each, for the history and for notifications. */
import * as UserQuestion from "../claude/UserQuestion.ts"
import * as Questions from "../guard/Questions.ts"
import type { Event } from "../sessions/History.ts"
import * as OneLine from "../sessions/OneLine.ts"
import * as Request from "../sessions/Request.ts"
import * as Shield from "../shield/Shield.ts"
import type { Answer } from "./Answer.ts"
import * as RequestDetail from "./RequestDetail.ts"

/** A request from another machine is not known to be masked, and a summary could cut a secret in half. */
const detailOf = (request: Request.Request): RequestDetail.RequestDetail =>
  RequestDetail.of({ ...request, input: Shield.maskJson(request.input, "en") })

export const of = (request: Request.Request): string => {
  const detail = detailOf(request)
  const name =
    RequestDetail.guardName(detail) ??
    { question: "Question", plan: "Plan", permission: request.tool }[Request.kind(request)]
  const whole = RequestDetail.summary(detail)
  const isInFolder = detail._tag !== "Command" && whole.startsWith(`${request.cwd}/`)
  return OneLine.start(`${name}: ${isInFolder ? whole.slice(request.cwd.length + 1) : whole}`)
}

const chosen = (request: Request.Request, { choices, texts = [] }: Extract<Answer, { _tag: "Choose" }>): string =>
  UserQuestion.of(request.input)
    .flatMap(({ options }, index) => [...(choices[index] ?? []).map((at) => options[at]?.label), texts[index]])
    .flatMap((text) => (text ? [`"${text}"`] : []))
    .join(" ")

const verdict = (request: Request.Request, answer: Answer): readonly [Event["kind"], string] => {
  if (answer._tag !== "Choose") return answer._tag === "Allow" ? ["approved", "Approved"] : ["denied", "Denied"]
  const guard = RequestDetail.guardOf(detailOf(request))
  const picked = answer.choices[0]?.[0]
  if (guard === undefined || (guard.step === 1 && picked === Questions.YES))
    return ["answered", `Answered ${chosen(request, answer)}`]
  const isYes = picked === Questions.YES || (guard.step === 2 && picked === Questions.TRUST)
  return isYes ? ["approved", "Approved"] : ["denied", "Denied"]
}

/** `who` completes the sentence, as in "Approved in the deck". */
export const ofAnswer = (request: Request.Request, answer: Answer, who: string): Pick<Event, "kind" | "summary"> => {
  const [kind, what] = verdict(request, answer)
  const reason = answer._tag === "Deny" && answer.reason !== "" ? ` (${answer.reason})` : ""
  return { kind, summary: OneLine.start(`${what} ${who}: ${of(request)}${reason}`) }
}
