/** Carries an answer from any process to the one hook that waits for it. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Request from "../../domain/deck/Request.ts"
import type { FileError } from "../../services/Files.ts"
import { State } from "../../services/State.ts"

const POLL_MS = 25
/** Two seconds in all, which is less than a lock lasts. */
const POLLS = 80

/** The hook takes an answer, and its sender takes it back, by the same rename. So exactly one of them gets it. */
const claim = Effect.fnUntraced(function* (request: Request.Request, by: "hook" | "sender") {
  const state = yield* State
  const claimed = `${Answer.path(request)}.${by}.tmp`
  if (!(yield* Effect.isSuccess(state.rename(Answer.path(request), claimed)))) return undefined
  const envelope = yield* state.load(claimed, Answer.Envelope)
  yield* Effect.ignore(state.remove(claimed))
  return Answer.unseal(request, envelope)
})

/** For the hook: the answer to this request, if one has come. */
export const collect = Effect.fnUntraced(function* (request: Request.Request) {
  const waiting = yield* State.use((state) => state.load(Answer.path(request), Answer.Envelope))
  return Answer.unseal(request, waiting) && (yield* claim(request, "hook"))
})

/** Whether the hook took the answer. If not, nothing is left behind for it to take later. */
export const send = Effect.fnUntraced(function* (
  request: Request.Request,
  answer: Answer.Answer,
): Effect.fn.Return<boolean, FileError, State> {
  const state = yield* State
  const isListening = Effect.map(state.load(Request.path(request), Request.Request), (now) => now?.channel === "hook")
  const offer = Effect.gen(function* () {
    if (!(yield* isListening)) return false
    yield* state.save(Answer.path(request), Answer.seal(request, answer))
    for (let poll = 0; poll < POLLS && (yield* isListening); poll++) yield* Effect.sleep(POLL_MS)
    return (yield* claim(request, "sender")) === undefined
  })
  return yield* state.locked(Answer.path(request), Effect.uninterruptible(offer))
})
