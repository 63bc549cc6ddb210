/** A dialog that is open in a session, as other processes see it. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { Instant, Pid } from "../beacon/Beacon.ts"
import { SessionId } from "../session/Identity.ts"
import * as Stored from "../store/Stored.ts"
import * as Digest from "../text/Digest.ts"

/** One flat folder for all sessions, so that one watcher sees every request come and go. */
export const FOLDER = "requests"
export const MAX_INPUT_BYTES = 1024 * 1024
export const MAX_BYTES = 2 * MAX_INPUT_BYTES

/** Marks one of watchdeck's own questions, which only a person may say yes to. */
export const Hold = Schema.Struct({
  /** Why the call is held and what it would do. Empty where the dialog's own text says so. */
  lines: Schema.Array(Schema.String),
  /** Set when the deck must ask twice: the facts that the lines were measured from. */
  fingerprint: Schema.NullOr(Schema.String),
})
export type Hold = typeof Hold.Type

export const Request = Schema.Struct({
  /** New for every dialog, also for the same call asked again. */
  id: Schema.String.check(Schema.isPattern(/^[0-9a-f]{12}$/)),
  session: SessionId,
  askedAt: Instant,
  tool: Schema.String,
  input: Schema.Unknown,
  /** How `input` differs from the call's: not at all, by masked secrets, or left out for its size. */
  fidelity: Schema.Literals(["exact", "masked", "omitted"]),
  /** The `digest` of the unmasked call. */
  sha256: Schema.String,
  cwd: Schema.String,
  project: Schema.String,
  /** Set when a subagent makes the call. */
  agent: Schema.NullOr(Schema.String),
  hold: Schema.NullOr(Hold),
  /** `hook` while a hook waits for an answer; `keys` once only the dialog itself takes one. */
  channel: Schema.Literals(["hook", "keys"]),
  /** The waiting hook's process, where it has one of its own. */
  waiter: Schema.NullOr(Pid),
})
export type Request = typeof Request.Type

export type Name = Pick<Request, "session" | "id">

export const path = ({ session, id }: Name): string => `${FOLDER}/${session}.${id}.json`

export const digest = (call: { readonly tool: string; readonly input: unknown }): string =>
  Digest.sha256(JSON.stringify([call.tool, call.input]))

export type Kind = "permission" | "question" | "plan"

export const kind = ({ tool }: Pick<Request, "tool">): Kind =>
  tool === "AskUserQuestion" ? "question" : tool === "ExitPlanMode" ? "plan" : "permission"

/** Accepts a stored request, or says why not. */
export const validate = (fileName: string, text: string): Result.Result<Request, Stored.Unreadable | "misnamed"> =>
  Result.flatMap(Stored.decode(Request, text), (request) =>
    path(request) === `${FOLDER}/${fileName}` ? Result.succeed(request) : Result.fail("misnamed" as const),
  )
