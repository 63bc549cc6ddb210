/** Writes a receipt for each action in a held call. */
import * as Effect from "effect/Effect"
import type { Held } from "../../domain/guard/Held.ts"
import * as Say from "../../domain/messages/Guard.ts"
import * as Action from "../../domain/orchestrator/Action.ts"
import * as Receipt from "../../domain/receipt/Receipt.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"
import * as Mirror from "../orchestrator/Mirror.ts"
import * as Receipts from "../receipt/Receipts.ts"

/** A receipt that cannot be written is reported, and changes nothing about the call. */
export const record = Effect.fnUntraced(
  function* ({ sha256, actions }: Held, outcome: Receipt.Outcome) {
    const { id: session } = yield* Session.identity
    const receipts = yield* Effect.forEach(actions, (action) =>
      Effect.map(Receipts.append({ session, kind: action.kind, outcome, sha256 }), (receipt) =>
        Action.line(receipt, outcome, action.class),
      ),
    )
    for (const line of receipts) if (line !== undefined) yield* Mirror.append(line)
  },
  Effect.tapError((error) => Effect.logWarning("A receipt was not written.", error)),
  Effect.catch(({ message }): Effect.Effect<void, never, InSession> =>
    Effect.flatMap(Config.say(Say.receiptFailed), (say) => Surface.use((surface) => surface.toast(say(message)))),
  ),
)
