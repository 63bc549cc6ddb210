import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Receipt from "../../domain/receipt/Receipt.ts"
import * as General from "../../domain/settings/General.ts"
import * as Stored from "../../domain/store/Stored.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import type { FileError } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import { hostId } from "../../domain/session/Identity.ts"

const MAX_LOG_BYTES = 256 * 1024 * 1024

type Entry = { readonly session: string; readonly kind: string; readonly outcome: Receipt.Outcome } & (
  | { readonly tool: string; readonly subject: string }
  | { readonly sha256: string }
)

export const append = Effect.fnUntraced(function* (
  entry: Entry,
): Effect.fn.Return<Receipt.Receipt, FileError, State | Config.Config> {
  const receipt: Receipt.Receipt = {
    time: Time.toIso(yield* Clock.currentTimeMillis),
    session: hostId(entry.session),
    kind: entry.kind,
    profile: yield* Config.get(General.profile),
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
