/** Carries an answer, in a file, from any process to the hook that waits for it. */
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Answer from "../../domain/approvals/Answer.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

/** The hook accepts an answer, and the sender withdraws it, by renaming its file. So only one of them succeeds. */
const claim = Effect.fnUntraced(function* (request: Request.Request, by: "hook" | "sender") {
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

/** Two seconds in all, which is less than a lock lasts. */
const AWAIT_HOOK = { schedule: Schedule.spaced(25), times: 80 }

/** Whether the hook accepted the answer. If it did not, the file is removed so that it cannot be accepted later. */
export const send = Effect.fnUntraced(function* (request: Request.Request, answer: Answer.Answer) {
  const state = yield* State
  const isListening = Effect.map(state.load(Request.path(request), Request.Request), (now) => now?.channel === "hook")
  const offer = Effect.gen(function* () {
    if (!(yield* isListening)) return false
    yield* state.save(Request.answerPath(request), Answer.seal(request, answer))
    yield* Effect.repeat(isListening, { ...AWAIT_HOOK, while: (listens) => listens })
    return (yield* claim(request, "sender")) === undefined
  })
  return yield* state.locked(Request.answerPath(request), Effect.uninterruptible(offer))
})
