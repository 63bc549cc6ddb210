/** A request whose answer is not in the history yet. No hook reports an answer in the session, so it is inferred. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as Request from "./Request.ts"
import * as SessionDocument from "./SessionDocument.ts"

/** The request is stored without its input. */
export const schema = () => Schema.Struct({ request: Request.Request, headline: Schema.String })
export type Asked = ReturnType<typeof schema>["Type"]

export const folder = (session: string): string => `${SessionDocument.folder(session)}/asked`

/** A question that the engine asks itself, and whose answer it therefore knows. */
export const isOwn = (request: Request.Request): boolean =>
  request.hold !== null && Request.kind(request) === "question"

/** The engine asks one question at a time, and a second confirmation takes the place of the first. */
export const ownPath = (session: string): string => `${folder(session)}/own.json`

export const path = (request: Request.Request): string =>
  isOwn(request) ? ownPath(request.session) : `${folder(request.session)}/${request.id}.json`

export type Verdict =
  | { readonly _tag: "Approved" }
  | { readonly _tag: "Denied" }
  | { readonly _tag: "Answered"; readonly answers: ReadonlyArray<string> }
  | { readonly _tag: "Unanswered" }

type Verdicts = ReadonlyArray<readonly [Asked, Verdict]>

/** The newest of equal requests, since an older one may have been declined without an event. A plan can be edited. */
const ofCall = (all: ReadonlyArray<Asked>, call: Call): ReadonlyArray<Asked> => {
  const sha256 = Request.digest(call)
  return all
    .filter(({ request }) => !isOwn(request) && request.agent === (call.agent ?? null) && request.tool === call.tool)
    .filter(({ request }) => request.sha256 === sha256 || Request.kind(request) === "plan")
    .toSorted((one, other) => Request.byAge(other.request, one.request))
    .slice(0, 1)
}

const answersIn = (value: unknown): ReadonlyArray<string> => {
  const answers = Json.at(value, ["answers"])
  return Object.values(Predicate.isObject(answers) ? answers : {}).filter(Predicate.isString)
}

/** The requests that this event settles. Only the mod reports a call's start after its dialog. */
export const settledBy = (all: ReadonlyArray<Asked>, event: SessionEvent, isMod: boolean): Verdicts => {
  const give = (some: ReadonlyArray<Asked>, verdict: Verdict): Verdicts => some.map((asked) => [asked, verdict])
  const inThread = (agent: string | null) => all.filter(({ request }) => request.agent === agent)
  switch (event._tag) {
    case "ToolStarted":
      return isMod && Request.kind(event.call) !== "question" ? give(ofCall(all, event.call), { _tag: "Approved" }) : []
    case "ToolEnded":
      if (Request.kind(event.call) !== "question")
        return isMod ? [] : give(ofCall(all, event.call), { _tag: "Approved" })
      return give(
        ofCall(all, event.call),
        event.isFailure ? { _tag: "Denied" } : { _tag: "Answered", answers: answersIn(event.result) },
      )
    case "ToolRefused":
      return give(ofCall(all, event.call), { _tag: "Denied" })
    case "TurnEnded":
      return give(inThread(null), { _tag: "Denied" })
    case "SubagentStopped":
      return give(inThread(event.agent), { _tag: "Denied" })
    case "Started":
      return event.source === "resume" ? give(all, { _tag: "Unanswered" }) : []
    case "Ended":
      return give(all, { _tag: "Unanswered" })
    default:
      return []
  }
}

/** The kind of the history's event, and what its summary begins with. */
export const describe = (verdict: Verdict): readonly ["approved" | "denied" | "answered", string] => {
  switch (verdict._tag) {
    case "Approved":
      return ["approved", "Approved in the session"]
    case "Denied":
      return ["denied", "Denied in the session"]
    case "Answered":
      return ["answered", ["Answered", ...verdict.answers.map((answer) => `"${answer}"`), "in the session"].join(" ")]
    case "Unanswered":
      return ["denied", "Never approved"]
  }
}
