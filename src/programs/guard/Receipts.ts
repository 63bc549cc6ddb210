import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Result from "effect/Result"
import * as Stream from "effect/Stream"
import * as Stored from "../../domain/base/Stored.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import type { HeldCall } from "../../domain/guard/HeldCalls.ts"
import * as Receipt from "../../domain/guard/Receipt.ts"
import { FileError, Files, lines } from "../../services/Files.ts"
import { GuardPartner } from "../../services/GuardPartner.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"

type Entry = { readonly session: string; readonly kind: string; readonly outcome: Receipt.Outcome } & (
  | { readonly tool: string; readonly subject: string }
  | { readonly sha256: string; readonly snapshot?: string | undefined }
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
    ...("snapshot" in entry && entry.snapshot !== undefined && { snapshot: entry.snapshot }),
  }
  yield* State.use((state) => state.append(Receipt.FILE, Stored.encode(receipt)))
  return receipt
})

export type Log = Stream.Stream<Result.Result<Receipt.Receipt, Stored.Unreadable>, FileError, Files>

/** The receipts that are stored now, oldest first. The stream gives the same ones each time it is run. */
export const open: Effect.Effect<Log, FileError, Files | State> = Effect.gen(function* () {
  const path = (yield* State).absolute(Receipt.FILE)
  const found = yield* Files.use((files) => files.stat(path))
  if (found !== undefined && found.kind !== "file")
    return yield* new FileError({ path, reason: "is not a regular file" })
  return Stream.flattenIterable(Stream.map(lines(path, found?.size ?? 0), Receipt.parseLine))
})

/** Writes a receipt for each action in a held call. A failure is reported, and changes nothing about the call. */
export const record = Effect.fnUntraced(
  function* ({ sha256, actions, snapshot }: HeldCall, outcome: Receipt.Outcome) {
    const { id: session } = yield* Session.identity
    const partner = yield* GuardPartner
    const written = yield* Effect.forEach(actions, (action) =>
      Effect.map(append({ session, kind: action.kind, outcome, sha256, snapshot }), (receipt) => ({ receipt, action })),
    )
    for (const { receipt, action } of written) yield* partner.copyReceipt(receipt, action.class)
  },
  Effect.tapError((error) => Effect.logWarning("A receipt was not written.", error)),
  Effect.catch(({ message }): Effect.Effect<void, never, SessionUi | Settings.Settings> =>
    Effect.flatMap(Settings.say(GuardMessages.receiptFailed), (say) => SessionUi.use((ui) => ui.toast(say(message)))),
  ),
)
