/** Appends to the log. It is a bundle of its own, so that a process loads the secret shield only if it has something to log. */
import * as Effect from "effect/Effect"
import * as LogEntry from "./domain/base/LogEntry.ts"
import * as Stored from "./domain/base/Stored.ts"
import * as Text from "./domain/base/Text.ts"
import * as Shield from "./domain/shield/Shield.ts"
import { appendLine, Files, readTail } from "./services/Files.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as NodeFiles from "./services/node/Files.ts"

const LONGEST_MESSAGE = 1000
const RECENT_BYTES = 16 * 1024

const append = Effect.fnUntraced(function* (unmasked: LogEntry.LogEntry) {
  const [files, { state }] = [yield* Files, NodeEnvironment.make("/").folders]
  const entry = { ...unmasked, message: Text.clip(Text.plain(Shield.mask(unmasked.message, "en")), LONGEST_MESSAGE) }
  const path = `${state}/${LogEntry.FILE}`
  yield* files.secure(state)
  if (LogEntry.isRepeat(entry, LogEntry.parse(yield* readTail(path, RECENT_BYTES)))) return
  if (((yield* files.stat(path))?.size ?? 0) > LogEntry.MAX_BYTES)
    yield* files.rename(path, `${state}/${LogEntry.OLDER_FILE}`)
  yield* appendLine(path, Stored.encode(entry))
})

/** Throws if the log cannot be written. */
export const write = (entry: LogEntry.LogEntry): void =>
  Effect.runSync(Effect.provideService(append(entry), Files, NodeFiles.service))
