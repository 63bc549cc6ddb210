/** Where an answer lies until the one hook that waits for it takes it. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Request from "../../domain/deck/Request.ts"
import * as Spool from "../../domain/deck/Spool.ts"
import { State } from "../../services/State.ts"
import * as Log from "../../services/Log.ts"

/** The hook takes an answer, and its sender takes it back, by the same rename. So exactly one of them gets it. */
export const claim = Effect.fnUntraced(function* (request: Request.Request, by: "hook" | "sender") {
  const state = yield* State
  const claimed = `${Spool.answer(request)}.${by}.tmp`
  if (!(yield* Effect.isSuccess(state.rename(Spool.answer(request), claimed)))) return undefined
  const envelope = yield* state.load(claimed, Answer.Envelope)
  yield* state.remove(claimed).pipe(Log.ignore("An answer could not be removed."))
  return Answer.unseal(request, envelope)
})

/** For the hook: the answer to this request, if one has come. */
export const collect = Effect.fnUntraced(function* (request: Request.Request) {
  const waiting = yield* State.use((state) => state.load(Spool.answer(request), Answer.Envelope))
  return Answer.unseal(request, waiting) && (yield* claim(request, "hook"))
})
