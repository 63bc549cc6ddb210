import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import type { HeldCall } from "../../domain/guard/HeldCalls.ts"
import * as Receipt from "../../domain/guard/Receipt.ts"
import type { InSession } from "../../services/Core.ts"
import type { FileError } from "../../services/Files.ts"
import { GuardPartner } from "../../services/GuardPartner.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"

const MAX_LOG_BYTES = 256 * 1024 * 1024

type Entry = { readonly session: string; readonly kind: string; readonly outcome: Receipt.Outcome } & (
  | { readonly tool: string; readonly subject: string }
  | { readonly sha256: string }
)

export const append = Effect.fnUntraced(function* (
  entry: Entry,
): Effect.fn.Return<Receipt.Receipt, FileError, State | Settings.Settings> {
  const receipt: Receipt.Receipt = {
    time: Time.toIso(yield* Clock.currentTimeMillis),
    session: hostId(entry.session),
    kind: entry.kind,
    profile: yield* Settings.get(GateSettings.profile),
    outcome: entry.outcome,
    sha256: "sha256" in entry ? entry.sha256 : Receipt.hash(entry.tool, entry.subject),
  }
  yield* State.use((state) => state.append(Receipt.FILE, Stored.encode(receipt)))
  return receipt
})

/** Oldest first. */
export const read: Effect.Effect<ReturnType<typeof Receipt.parseLog>, FileError, State> = State.use((state) =>
  Effect.map(state.read(Receipt.FILE, MAX_LOG_BYTES), (text = "") => Receipt.parseLog(text)),
)

// Writes a receipt for each action in a held call.

/** A receipt that cannot be written is reported, and changes nothing about the call. */
export const record = Effect.fnUntraced(
  function* ({ sha256, actions }: HeldCall, outcome: Receipt.Outcome) {
    const { id: session } = yield* Session.identity
    const partner = yield* GuardPartner
    const written = yield* Effect.forEach(actions, (action) =>
      Effect.map(append({ session, kind: action.kind, outcome, sha256 }), (receipt) => ({ receipt, action })),
    )
    for (const { receipt, action } of written) yield* partner.copyReceipt(receipt, action.class)
  },
  Effect.tapError((error) => Effect.logWarning("A receipt was not written.", error)),
  Effect.catch(({ message }): Effect.Effect<void, never, InSession> =>
    Effect.flatMap(Settings.say(GuardMessages.receiptFailed), (say) =>
      SessionUi.use((surface) => surface.toast(say(message))),
    ),
  ),
)
