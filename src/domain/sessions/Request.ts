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

/** Deeper input would overflow the stack when it is printed. */
const isShallow = (value: unknown, depth = 0): boolean =>
  !Predicate.isObjectOrArray(value) ||
  (depth < MAX_DEPTH && Object.values(value).every((inner) => isShallow(inner, depth + 1)))

/** Marks one of watchdeck's own questions, which only a person may say yes to. */
export const Hold = Schema.Struct({
  /** Why the call is held and what it would do. Empty where the dialog's own text says so. */
  lines: Schema.Array(Schema.String),
  /** A hash of the facts behind the lines, as the session measured them. If it is set, the deck asks twice. */
  fingerprint: Schema.NullOr(Schema.String),
})
export type Hold = typeof Hold.Type

export const Offers = Schema.Struct({
  /** What a yes can allow from now on, such as "npm test:* in this project". */
  remember: Schema.NullOr(Schema.String),
  /** The permission modes in which a plan can go on. */
  modes: Schema.Array(Schema.Struct({ mode: Schema.String, label: Schema.String })),
  /** A question can be answered in the owner's own words. */
  takesText: Schema.Boolean,
})
export type Offers = typeof Offers.Type

export const Request = Schema.Struct({
  /** New for every dialog, also for the same call asked again. */
  id: Schema.String.check(Schema.isPattern(/^[0-9a-f]{12}$/)),
  session: SessionId,
  askedAt: Instant,
  tool: Schema.String,
  input: Schema.Unknown.check(Schema.makeFilter((input) => isShallow(input))),
  /** `masked`: secrets in `input` are masked. `obscured`: a mask may hide code. `omitted`: it was too large. */
  fidelity: Schema.Literals(["exact", "masked", "obscured", "omitted"]),
  /** The `digest` of the unmasked call. */
  sha256: Schema.String,
  cwd: Schema.String,
  project: Schema.String,
  /** Set when a subagent makes the call. */
  agent: Schema.NullOr(Schema.String),
  hold: Schema.NullOr(Hold),
  /** `hook` while a hook waits for an answer, and `keys` once only a key in the dialog can answer. */
  channel: Schema.Literals(["hook", "keys"]),
  /** Set on a question that watchdeck draws itself, which Claude Code does not count as a dialog. */
  isAbovePrompt: Schema.optionalKey(Schema.Boolean),
  /** The answers that the waiting hook can give besides a plain yes, no or option. Older sessions offer none. */
  offers: Schema.optionalKey(Offers),
  /** The process that waits: the engine, or a classic hook. */
  waiter: Schema.NullOr(Pid),
})
export type Request = typeof Request.Type

export const byAge = (one: Request, other: Request): number => one.askedAt - other.askedAt

export const kind = ({ tool }: Pick<Request, "tool">): "permission" | "question" | "plan" => {
  if (tool === "AskUserQuestion") return "question"
  return tool === "ExitPlanMode" ? "plan" : "permission"
}

export const waitsOn = (request: Pick<Request, "tool">): "answer" | "permission" =>
  kind(request) === "question" ? "answer" : "permission"

type Asked = Pick<Call, "tool" | "input">

/** Identifies a call across its events, which order its fields differently and add a question's answers. */
export const digest = ({ tool, input }: Asked): string => {
  const fields = Predicate.isObject(input) ? input : { input }
  const names = kind({ tool }) === "question" ? ["questions"] : Object.keys(fields).toSorted()
  return Text.sha256(JSON.stringify([tool, names.map((name) => [name, fields[name]])]))
}

/** Whether a mask may hide code: a private key can span whole lines, and a password can hold a substitution. */
const masksCode = (call: Asked): boolean => {
  const line = ToolCall.field(call.input, "command") ?? ""
  return Shield.find(line).some(({ start, end }) => /[\s;&|<>$`()'"\\]/.test(line.slice(start, end)))
}

/** What may be stored of a call. */
export const content = (call: Asked, language: Language): Pick<Request, "tool" | "input" | "fidelity" | "sha256"> => {
  const known = { tool: call.tool, sha256: digest(call) }
  const text = JSON.stringify(call.input ?? null)
  if (Text.exceeds(text, MAX_INPUT_BYTES) || !isShallow(call.input))
    return { ...known, input: null, fidelity: "omitted" }
  const redact = ToolCall.isExternal(call.tool) ? Shield.redactArguments : Shield.redactJson
  const input = redact(call.input ?? null, language).value
  if (JSON.stringify(input) === text) return { ...known, input, fidelity: "exact" }
  return { ...known, input, fidelity: masksCode(call) ? "obscured" : "masked" }
}

/** Decodes a stored request, or says why it is rejected. */
export const validate = (fileName: string, text: string): Result.Result<Request, Stored.Unreadable | "misnamed"> =>
  Result.flatMap(Stored.decode(Request, text), (request) =>
    path(request) === `${FOLDER}/${fileName}` ? Result.succeed(request) : Result.fail("misnamed" as const),
  )

/** Below the state folder. All sessions share it, so that one watcher sees every request. */
export const FOLDER = "requests"

export type FileName = Pick<Request, "session" | "id">

export const path = ({ session, id }: FileName): string => `${FOLDER}/${session}.${id}.json`

export const answerPath = ({ session, id }: FileName): string => `${FOLDER}/${session}.${id}.answer`
