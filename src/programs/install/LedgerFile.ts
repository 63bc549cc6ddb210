/** The ledger on disk. One that cannot be read stops the command, since it may hold the only copy of a status line. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Layout } from "../../domain/install/Layout.ts"
import * as Ledger from "../../domain/install/Ledger.ts"
import * as Stored from "../../domain/store/Stored.ts"
import { FileError, Files, replace } from "../../services/Files.ts"

const REASONS: Readonly<Record<Stored.Unreadable, string>> = {
  newer: "belongs to a newer watchdeck. Use that one, or uninstall with it first.",
  corrupt: "is damaged. Copy from it any status command that you want back, delete it and try again.",
}

export const load = Effect.fnUntraced(function* ({ ledger: path }: Layout) {
  const text = yield* Files.use((files) => files.read(path))
  if (text === undefined) return Ledger.empty
  const decoded = Stored.decode(Ledger.Ledger, text)
  return Result.isSuccess(decoded) ? decoded.success : yield* new FileError({ path, reason: REASONS[decoded.failure] })
})

export const save = (layout: Layout, ledger: Ledger.Ledger): Effect.Effect<void, FileError, Files> =>
  replace(layout.ledger, Stored.encode(ledger))
