/** Reads the other side's messages from a pipe. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import * as Framing from "../../domain/machines/Framing.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import * as Problem from "../../domain/machines/Problem.ts"
import * as Protocol from "../../domain/machines/Protocol.ts"
import type { Pipe } from "../../services/Pipes.ts"

export interface Listener<A, R> {
  /** Also called for a part of a message, because a long one can take a while on a slow link. */
  readonly onHeard: (now: number) => void
  readonly onMessage: (message: A) => Effect.Effect<unknown, Problem.Problem, R>
  /** What the messages since its last call will cost after they are handled, in units of `Framing.cost`. */
  readonly laterCost?: () => number
}

/** Ends with the input. It reads no faster than `Pacing` allows, which holds up a sender that floods it. */
export const read = Effect.fnUntraced(function* <A, R>(
  pipe: Pipe,
  messages: Schema.Decoder<A> & { readonly cases: object },
  { onHeard, onMessage, laterCost = () => 0 }: Listener<A, R>,
): Effect.fn.Return<void, Problem.Problem, R> {
  let [unfinished, spentUntil] = [Framing.START, 0]
  for (let chunk = yield* pipe.read; chunk !== undefined; chunk = yield* pipe.read) {
    const start = yield* Clock.currentTimeMillis
    const fed = Framing.feed(unfinished, chunk)
    if (fed.isTooLong) return yield* Problem.excessive
    if (fed.texts.length > 0 || fed.unfinished) onHeard(start)
    for (const text of fed.texts) {
      const message = yield* Effect.fromResult(Protocol.decode(messages, text))
      if (message !== undefined) yield* onMessage(message)
    }
    unfinished = fed.unfinished
    const now = yield* Clock.currentTimeMillis
    spentUntil = Pacing.spend(spentUntil, Framing.cost(chunk, fed) + laterCost(), start, now)
    if (spentUntil > now) yield* Effect.sleep(Math.ceil(spentUntil - now))
  }
})
