/** Gives each held call its receipt, also when its answer is known only later or its engine was killed. */
import * as Effect from "effect/Effect"
import type { Call, SessionEvent } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as HeldCalls from "../../domain/guard/HeldCalls.ts"
import * as Receipt from "../../domain/guard/Receipt.ts"
import type { Environment } from "../../services/Environment.ts"
import { type Files, readTail } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import { Snapshots } from "../snapshots/Snapshots.ts"
import * as CallEdits from "./CallEdits.ts"
import * as Receipts from "./Receipts.ts"

const TAIL_BYTES = 1024 * 1024

export const flush = Session.Session.use((session) => session.flush)

/** A call that does not run needs no snapshot. */
const record = (
  held: HeldCalls.HeldCall,
  outcome: Receipt.Outcome,
): Effect.Effect<void, never, Session.Session | SessionUi | Settings.Settings | State | Snapshots> =>
  outcome === "confirmed"
    ? Receipts.record(held, outcome)
    : Effect.andThen(
        Receipts.record({ ...held, snapshot: undefined }, outcome),
        Snapshots.use(({ discard }) => discard(held.id)),
      )

export const close = (
  held: HeldCalls.HeldCall,
  outcome: Receipt.Outcome,
): Effect.Effect<void, never, Session.Session | SessionUi | Settings.Settings | State | Snapshots> =>
  record(held, outcome).pipe(
    Effect.andThen(Session.modify(HeldCalls.inOwnDialog, (list) => HeldCalls.take(list, held))),
    Effect.andThen(flush),
    Effect.uninterruptible,
  )

/** Writes the receipts for the questions that were open when the engine before this one was killed. */
export const closeAbandoned: Effect.Effect<
  void,
  never,
  Session.Session | SessionUi | Settings.Settings | State | Snapshots
> = Effect.flatMap(Session.read(HeldCalls.inOwnDialog), (list) =>
  Effect.forEach(list?.calls ?? [], (held) => close(held, "error"), { discard: true }),
)

const inHostDialog = Effect.map(Session.read(HeldCalls.inHostDialog), (list) => list?.calls ?? [])

/** Whether the host's dialog for this call is open because watchdeck asked for it. */
export const isHeld = (call: Omit<Call, "id">): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(inHostDialog, (calls) =>
    calls.some(({ sha256 }) => sha256 === Receipt.hash(call.tool, ToolCall.subject(call))),
  )

const isInFlight = Effect.fnUntraced(
  function* (held: HeldCalls.HeldCall) {
    const { transcript } = yield* Session.identity
    return transcript !== undefined && HeldCalls.isInFlight(held, yield* readTail(transcript, TAIL_BYTES))
  },
  Log.orElse("The transcript could not be read.", false),
)

/** Writes a receipt for each call in the host's dialog whose answer can be inferred from this event. */
export const writeReceipts = Effect.fnUntraced(function* (
  event: SessionEvent,
): Effect.fn.Return<
  void,
  never,
  Environment | Files | Session.Session | SessionUi | Settings.Settings | State | Snapshots
> {
  for (const held of yield* inHostDialog) {
    const answer = HeldCalls.inferAnswer(held, event)
    if (answer === "unknown" || (answer === "declined-unless-running" && (yield* isInFlight(held)))) continue
    // Hooks run in parallel, so only the one that removes the call from the list writes its receipt.
    if (!(yield* Session.modify(HeldCalls.inHostDialog, (list) => HeldCalls.take(list, held)))) continue
    yield* record(held, answer === "confirmed" ? answer : "declined")
    if (event._tag === "ToolEnded" && held.actions.some((action) => action.class === "collision"))
      yield* CallEdits.allow(event.call)
  }
})
