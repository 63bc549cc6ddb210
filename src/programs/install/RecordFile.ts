/** Reads and writes install.json. An unreadable one stops the command: it may hold the only copy of a status command. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Stored from "../../domain/base/Stored.ts"
import type { InstallPaths } from "../../domain/install/InstallPaths.ts"
import * as InstallRecord from "../../domain/install/InstallRecord.ts"
import { FileError, Files, replace } from "../../services/Files.ts"

const REASONS: Readonly<Record<Stored.Unreadable, string>> = {
  newer: "belongs to a newer watchdeck. Use that one, or uninstall with it first.",
  corrupt: "is damaged. Copy from it any status command that you want back, delete it and try again.",
}

export const load = Effect.fnUntraced(function* ({ record: path }: InstallPaths) {
  const text = yield* Files.use((files) => files.read(path))
  if (text === undefined) return InstallRecord.empty
  const decoded = Stored.decode(InstallRecord.InstallRecord, text)
  return Result.isSuccess(decoded) ? decoded.success : yield* new FileError({ path, reason: REASONS[decoded.failure] })
})

export const save = (paths: InstallPaths, record: InstallRecord.InstallRecord): Effect.Effect<void, FileError, Files> =>
  replace(paths.record, Stored.encode(record))
