/** The messages between a deck or command, which is the client, and `watchdeck serve`. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import { Instant } from "../base/Time.ts"
import { SessionId } from "../claude/Identity.ts"
import type { Machine } from "./Machine.ts"
import * as Problem from "./Problem.ts"

/** New messages, operations and fields need no new version, because each side passes over what it does not know. */
export const VERSION = 1
/** The oldest version that this side still speaks. */
export const OLDEST = 1

/** It is also a file's name on the server. */
export const CallId = Schema.String.check(Schema.isPattern(/^[0-9a-z]{1,40}$/))

export const Reply = Schema.TaggedUnion({
  Done: { value: Schema.Unknown },
  Failed: { message: Schema.String },
  /** The server does not know the operation, or cannot read its input. */
  Unsupported: {},
  /** The call has not run, and never will. */
  Withdrawn: {},
  /** The call has begun, and has left no result so far. */
  Unfinished: {},
})
export type Reply = typeof Reply.Type

export const FromClient = Schema.TaggedUnion({
  Ping: { sentAt: Instant },
  /** Asks for the sessions, and then for each change. */
  Watch: {},
  Call: { id: CallId, operation: Schema.String, input: Schema.Unknown },
  /** Nobody waits for this reply any more. */
  Cancel: { id: CallId },
  /** Asks what became of a call on an earlier connection, and withdraws it if it has not arrived. */
  Settle: { id: CallId },
})
export type FromClient = typeof FromClient.Type

export const FromServer = Schema.TaggedUnion({
  Hello: { protocol: Schema.Int, oldest: Schema.Int, version: Schema.String },
  Pong: { sentAt: Instant, now: Instant },
  Changed: {
    /** Each is decoded on its own, so that one that cannot be read does not hide the others. */
    rows: Schema.Array(Schema.Tuple([SessionId, Schema.Unknown])),
    removed: Schema.Array(SessionId),
    skipped: Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 1e9 })),
    costTodayUsd: Schema.Finite,
    /** False while more of the same change follows. */
    isLast: Schema.Boolean,
  },
  Replied: { id: CallId, reply: Reply },
})
export type FromServer = typeof FromServer.Type
export type Hello = typeof FromServer.cases.Hello.Type
export type Changed = typeof FromServer.cases.Changed.Type

/** Gives nothing for a kind of message that a later version has added. */
export const decode = <A>(
  messages: Schema.Decoder<A> & { readonly cases: object },
  text: string,
): Result.Result<A | undefined, Problem.Problem> => {
  const value = Result.getOrUndefined(Json.parse(text))
  if (!Predicate.hasProperty(value, "_tag") || typeof value._tag !== "string") return Result.fail(Problem.garbled)
  if (!Object.hasOwn(messages.cases, value._tag)) return Result.succeed(undefined)
  return Result.fromNullishOr(Json.as(messages, value), () => Problem.garbled)
}

/** Which side has to be updated, if the two have no version in common. */
export const mismatch = (machine: Machine, { protocol, oldest, version }: Hello): Problem.Problem | undefined => {
  if (protocol < OLDEST) return Problem.tooOld(machine, version)
  return oldest > VERSION ? Problem.tooNew(version) : undefined
}
