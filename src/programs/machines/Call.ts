/** Runs an operation on another machine, and finds out what became of it if the connection breaks. */
import * as Clock from "effect/Clock"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as RandomId from "../../services/RandomId.ts"
import * as Json from "../../domain/base/Json.ts"
import * as Text from "../../domain/base/Text.ts"
import * as CallMessages from "../../domain/machines/CallMessages.ts"
import * as Framing from "../../domain/machines/Framing.ts"
import type { Operation } from "../../domain/machines/Operations.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import * as Problem from "../../domain/machines/Problem.ts"
import type { Reply } from "../../domain/machines/Protocol.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import type { Connection, Question } from "./Connection.ts"
import type { Link } from "./Link.ts"

export class CallError extends Data.TaggedError("CallError")<{
  readonly message: string
  /** The call may have taken effect. */
  readonly isUncertain?: boolean
}> {}

const MAX_TEXT = 256 * 1024
const UNFINISHED: Reply = { _tag: "Unfinished" }

/** Asks on each new connection, until one lasts long enough to reply. */
const settle = (link: Link, id: string): Effect.Effect<Reply> =>
  Effect.eventually(Effect.flatMap(link.next, ({ ask }) => ask({ _tag: "Settle", id })))

const settleLater = Effect.fnUntraced(function* (link: Link, id: string, tell: (reply: Reply) => Effect.Effect<void>) {
  const deadline = (yield* Clock.currentTimeMillis) + Pacing.SETTLE_MS
  while (true) {
    const reply = yield* settle(link, id)
    // The other side does not keep its records for ever, and a call without a record looks as if it never came.
    if ((yield* Clock.currentTimeMillis) > deadline) return
    if (reply._tag !== "Unfinished") return yield* tell(reply)
    yield* Effect.sleep(Pacing.RECONNECT_MS)
  }
})

/** For a call that may be repeated. */
const askAgain = (link: Link, connection: Connection, question: Question): Effect.Effect<Reply, CallError> =>
  Effect.catch(connection.ask(question), () =>
    link.next.pipe(
      Effect.timeoutOrElse({
        duration: Pacing.RECONNECT_MS,
        orElse: () => new CallError({ message: CallMessages.unreachable(link.view().link) }),
      }),
      Effect.flatMap((next) => askAgain(link, next, question)),
    ),
  )

export interface Call<Input, Output> {
  readonly operation: Operation<Input, Output>
  /** It is given how far the other clock is ahead. */
  readonly input: (offsetMs: number) => Input
  /** Gets the result of a call that was reported as uncertain, once the link is back. */
  readonly onLate: (result: Effect.Effect<Called<Output>, CallError>) => Effect.Effect<void>
}

export interface Called<Output> {
  readonly output: Output
  readonly offsetMs: number
}

export const run = Effect.fnUntraced(function* <Input, Output>(
  link: Link,
  { operation, input, onLate }: Call<Input, Output>,
): Effect.fn.Return<Called<Output>, CallError> {
  const { name: machine } = link.machine
  const { action = "request", timeoutMs } = operation
  const connection = yield* link.current
  if (connection === undefined) return yield* new CallError({ message: CallMessages.notSent(link.view().link) })
  const [id, offsetMs] = [yield* RandomId.hex(13), connection.offsetMs()]
  const question: Question = { _tag: "Call", id, operation: operation.name, input: input(offsetMs) }
  if (Framing.encode(question).length > Framing.MAX_LENGTH)
    return yield* new CallError({ message: CallMessages.tooLarge(action, machine) })

  const read = (reply: Reply): Effect.Effect<Called<Output>, CallError> => {
    const fail = (message: string, isUncertain = false) => Effect.fail(new CallError({ message, isUncertain }))
    switch (reply._tag) {
      case "Failed":
        return fail(`${machine}: ${Problem.quote(reply.message)}`)
      case "Unsupported":
        return fail(CallMessages.unsupported(machine, connection.version))
      case "Withdrawn":
        return fail(CallMessages.withdrawn(action, machine))
      case "Unfinished":
        return fail(CallMessages.uncertain(action, machine), true)
      case "Done": {
        // Decoding comes first, because it drops unknown fields, which could be nested without limit.
        const known = Json.as(operation.output, reply.value)
        const clipped = Shield.mapStrings(known, (text) => Text.clip(text, MAX_TEXT))
        const output = Json.as(operation.output, clipped)
        return output === undefined
          ? fail(CallMessages.unreadable(machine, connection.version), operation.action !== undefined)
          : Effect.succeed({ output, offsetMs })
      }
    }
  }

  const askOnce = Effect.mapError(connection.ask(question), () => new CallError({ message: CallMessages.cut(machine) }))
  if (operation.action === undefined)
    return yield* (operation.isRepeated ? askAgain(link, connection, question) : askOnce).pipe(
      Effect.timeoutOrElse({
        duration: timeoutMs,
        orElse: () => new CallError({ message: CallMessages.unreachable({ machine, problem: null }) }),
      }),
      Effect.flatMap(read),
    )

  const reply = yield* connection.ask(question).pipe(
    Effect.timeout(timeoutMs),
    Effect.catch(() =>
      Effect.timeoutOrElse(settle(link, id), {
        duration: Pacing.RECONNECT_MS,
        orElse: () => Effect.succeed(UNFINISHED),
      }),
    ),
  )
  if (reply._tag === "Unfinished") yield* link.fork(settleLater(link, id, (late) => onLate(read(late))))
  return yield* read(reply)
})
