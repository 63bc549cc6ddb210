/** The guard's second step in a classic hook, which can only have the host ask, once. */
import * as Effect from "effect/Effect"
import * as Held from "../../domain/guard/Held.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import type { Ruling } from "../../domain/guard/Ruling.ts"
import * as ToolInput from "../../domain/guard/ToolInput.ts"
import * as Receipt from "../../domain/receipt/Receipt.ts"
import type { Call, SessionEvent } from "../../domain/session/Event.ts"
import type { InSession } from "../../services/Core.ts"
import { readTail } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Check from "./Check.ts"
import * as Collisions from "./Collisions.ts"
import * as Ledger from "./Ledger.ts"
import * as Log from "../../services/Log.ts"

const TAIL_BYTES = 1024 * 1024

const all = Effect.map(Session.read(Held.document), (ledger) => ledger?.calls ?? [])

/** Notes the call as held, and gives the text for the host's dialog. */
export const begin = Effect.fnUntraced(function* (
  call: Call,
  ruling: Ruling,
): Effect.fn.Return<string, never, InSession> {
  yield* Session.update(Held.document, (ledger) => Held.add(ledger, Held.of(call, ruling.findings)))
  yield* Check.warn(ruling)
  return Questions.forHostDialog(yield* Check.measure(call, ruling))
})

/** Whether the host's dialog for this call is open because watchdeck asked for it. */
export const isHeld = (call: Omit<Call, "id">): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(all, (calls) => calls.some(({ sha256 }) => sha256 === Receipt.hash(call.tool, ToolInput.subject(call))))

const isInFlight = Effect.fnUntraced(
  function* (held: Held.Held) {
    const { transcript } = yield* Session.identity
    return transcript !== undefined && Held.isInFlight(held, yield* readTail(transcript, TAIL_BYTES))
  },
  Log.orElse("The transcript could not be read.", false),
)

/** Writes the receipt of each held call whose end this event shows. */
export const settle = Effect.fnUntraced(function* (event: SessionEvent): Effect.fn.Return<void, never, InSession> {
  for (const held of yield* all) {
    const fate = Held.fate(held, event)
    if (fate === "open" || (fate === "if-over" && (yield* isInFlight(held)))) continue
    // Hooks run side by side: only the one that takes the call out writes its receipt.
    if (!(yield* Session.modify(Held.document, (ledger) => Held.take(ledger, held)))) continue
    yield* Ledger.record(held, fate === "confirmed" ? fate : "declined")
    if (event._tag === "ToolEnded" && held.actions.some((action) => action.class === "collision"))
      yield* Collisions.allow(event.call)
  }
})
