/** Carries an answer from any process to the hook that waits for it. */
import * as Effect from "effect/Effect"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Request from "../../domain/deck/Request.ts"
import * as Spool from "../../domain/deck/Spool.ts"
import type { FileError } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Mailbox from "./Mailbox.ts"

const POLL_MS = 25
/** Two seconds in all, which is less than a lock lasts. */
const POLLS = 80

/** Whether the hook took the answer. If not, nothing is left behind for it to take later. */
export const send = Effect.fnUntraced(function* (
  request: Request.Request,
  answer: Answer.Answer,
): Effect.fn.Return<boolean, FileError, State> {
  const state = yield* State
  const isListening = Effect.map(state.load(Spool.request(request), Request.Request), (now) => now?.channel === "hook")
  const offer = Effect.gen(function* () {
    if (!(yield* isListening)) return false
    yield* state.save(Spool.answer(request), Answer.seal(request, answer))
    for (let poll = 0; poll < POLLS && (yield* isListening); poll++) yield* Effect.sleep(POLL_MS)
    return (yield* Mailbox.claim(request, "sender")) === undefined
  })
  return yield* state.locked(Spool.answer(request), Effect.uninterruptible(offer))
})
