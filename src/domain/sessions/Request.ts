/** A dialog that is open in a session, as other processes see it. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { Pid } from "../base/Liveness.ts"
import type { Language } from "../base/Phrase.ts"
import * as Stored from "../base/Stored.ts"
import * as Text from "../base/Text.ts"
import { Instant } from "../base/Time.ts"
import { SessionId } from "../claude/Identity.ts"
import type { Call } from "../claude/Protocol.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import * as Shield from "../shield/Shield.ts"

export const MAX_INPUT_BYTES = 1024 * 1024
export const MAX_BYTES = 4 * MAX_INPUT_BYTES
const MAX_DEPTH = 64

/** Deeper input would overflow the stack of whoever prints it. */
const isShallow = (value: unknown, depth = 0): boolean =>
  !Predicate.isObjectOrArray(value) ||
  (depth < MAX_DEPTH && Object.values(value).every((inner) => isShallow(inner, depth + 1)))

/** Marks one of watchdeck's own questions, which only a person may say yes to. */
export const Hold = Schema.Struct({
  /** Why the call is held and what it would do. Empty where the dialog's own text says so. */
  lines: Schema.Array(Schema.String),
  /** Set when the deck must ask twice: the facts behind the lines, as the session measured them. */
  fingerprint: Schema.NullOr(Schema.String),
})
export type Hold = typeof Hold.Type

export const Request = Schema.Struct({
  /** New for every dialog, also for the same call asked again. */
  id: Schema.String.check(Schema.isPattern(/^[0-9a-f]{12}$/)),
  session: SessionId,
  askedAt: Instant,
  tool: Schema.String,
  input: Schema.Unknown.check(Schema.makeFilter((input) => isShallow(input))),
  /** How `input` differs from the call's: not at all, by masked secrets, by masks that may hide code, or left out. */
  fidelity: Schema.Literals(["exact", "masked", "obscured", "omitted"]),
  /** The `digest` of the unmasked call. */
  sha256: Schema.String,
  cwd: Schema.String,
  project: Schema.String,
  /** Set when a subagent makes the call. */
  agent: Schema.NullOr(Schema.String),
  hold: Schema.NullOr(Hold),
  /** `hook` while a hook waits for an answer; `keys` once only the dialog itself takes one. */
  channel: Schema.Literals(["hook", "keys"]),
  /** Set on a question that watchdeck draws itself. The host knows of no dialog then. */
  isAbovePrompt: Schema.optionalKey(Schema.Boolean),
  /** The process that waits: the engine, or a classic hook. */
  waiter: Schema.NullOr(Pid),
})
export type Request = typeof Request.Type

export const byAge = (one: Request, other: Request): number => one.askedAt - other.askedAt

export type Kind = "permission" | "question" | "plan"

export const kind = ({ tool }: Pick<Request, "tool">): Kind =>
  tool === "AskUserQuestion" ? "question" : tool === "ExitPlanMode" ? "plan" : "permission"

type Asked = Pick<Call, "tool" | "input">

/** The same for a call at each of its events, though they order its fields differently and add a question's answers. */
export const digest = ({ tool, input }: Asked): string => {
  const fields = Predicate.isObject(input) ? input : { input }
  const names = kind({ tool }) === "question" ? ["questions"] : Object.keys(fields).toSorted()
  return Text.sha256(JSON.stringify([tool, names.map((name) => [name, fields[name]])]))
}

/** The mask over a private key can cover whole lines, and one over a password a substitution. */
const masksCode = (call: Asked): boolean => {
  const decoded = ToolCall.decode(call)
  const line = decoded._tag === "Shell" ? decoded.command : ""
  return Shield.find(line).some(({ start, end }) => /[\s;&|<>$`()'"\\]/.test(line.slice(start, end)))
}

/** What may be stored of a call. */
export const content = (call: Asked, language: Language): Pick<Request, "tool" | "input" | "fidelity" | "sha256"> => {
  const known = { tool: call.tool, sha256: digest(call) }
  const text = JSON.stringify(call.input ?? null)
  if (Text.exceeds(text, MAX_INPUT_BYTES) || !isShallow(call.input))
    return { ...known, input: null, fidelity: "omitted" }
  const input = Shield.maskJson(call.input ?? null, language)
  return {
    ...known,
    input,
    fidelity: JSON.stringify(input) === text ? "exact" : masksCode(call) ? "obscured" : "masked",
  }
}

export const newId = (entropy: ReadonlyArray<unknown>): string => Text.sha256(JSON.stringify(entropy)).slice(0, 12)

/** Accepts a stored request, or says why not. */
export const validate = (fileName: string, text: string): Result.Result<Request, Stored.Unreadable | "misnamed"> =>
  Result.flatMap(Stored.decode(Request, text), (request) =>
    path(request) === `${FOLDER}/${fileName}` ? Result.succeed(request) : Result.fail("misnamed" as const),
  )

// Where requests and answers lie, below the state folder.
/** One flat folder for all sessions, so that one watcher sees every request come and go. */
export const FOLDER = "requests"

export interface FileName {
  readonly session: string
  readonly id: string
}

export const path = ({ session, id }: FileName): string => `${FOLDER}/${session}.${id}.json`

export const answerPath = ({ session, id }: FileName): string => `${FOLDER}/${session}.${id}.answer`

export const isRequestOf = (session: string, fileName: string): boolean =>
  fileName.startsWith(`${session}.`) && fileName.endsWith(".json")
