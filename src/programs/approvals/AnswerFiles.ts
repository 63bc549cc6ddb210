/** Where an answer lies until the one hook that waits for it takes it. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/approvals/Answer.ts"
import * as Request from "../../domain/sessions/Request.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

/** The hook takes an answer, and its sender takes it back, by the same rename. So exactly one of them gets it. */
export const claim = Effect.fnUntraced(function* (request: Request.Request, by: "hook" | "sender") {
  const state = yield* State
  const claimed = `${Request.answerPath(request)}.${by}.tmp`
  if (!(yield* Effect.isSuccess(state.rename(Request.answerPath(request), claimed)))) return undefined
  const envelope = yield* state.load(claimed, Answer.Envelope)
  yield* state.remove(claimed).pipe(Log.ignore("An answer could not be removed."))
  return Answer.unseal(request, envelope)
})

/** For the hook: the answer to this request, if one has come. */
export const collect = Effect.fnUntraced(function* (request: Request.Request) {
  const waiting = yield* State.use((state) => state.load(Request.answerPath(request), Answer.Envelope))
  return Answer.unseal(request, waiting) && (yield* claim(request, "hook"))
})

// Carries an answer from any process to the hook that waits for it.

const POLL_MS = 25
/** Two seconds in all, which is less than a lock lasts. */
const POLLS = 80

/** Whether the hook took the answer. If not, nothing is left behind for it to take later. */
export const send = Effect.fnUntraced(function* (
  request: Request.Request,
  answer: Answer.Answer,
): Effect.fn.Return<boolean, FileError, State> {
  const state = yield* State
  const isListening = Effect.map(state.load(Request.path(request), Request.Request), (now) => now?.channel === "hook")
  const offer = Effect.gen(function* () {
    if (!(yield* isListening)) return false
    yield* state.save(Request.answerPath(request), Answer.seal(request, answer))
    for (let poll = 0; poll < POLLS && (yield* isListening); poll++) yield* Effect.sleep(POLL_MS)
    return (yield* claim(request, "sender")) === undefined
  })
  return yield* state.locked(Request.answerPath(request), Effect.uninterruptible(offer))
})
