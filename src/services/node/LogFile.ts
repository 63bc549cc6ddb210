/** Appends to the log: masked, bounded, and without repeating itself. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type * as Logger from "effect/Logger"
import * as Shield from "../../domain/shield/Shield.ts"
import * as LogEntry from "../../domain/store/LogEntry.ts"
import * as Stored from "../../domain/store/Stored.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Time from "../../domain/text/Time.ts"
import { type FileError, Files, readTail } from "../Files.ts"
import * as NodeFiles from "./Files.ts"
import * as NodeEnvironment from "./Environment.ts"
import * as Predicate from "effect/Predicate"

const LONGEST_MESSAGE = 1000
/** A failure that comes back with every refresh is written once in this time. */
const REPEAT_MS = 10 * Time.MINUTE
const RECENT_BYTES = 16 * 1024

const describe = (part: unknown): string =>
  Predicate.hasProperty(part, "message") ? String(part.message) : String(part)

const messageOf = ({ message, cause }: Logger.Options<unknown>): string => {
  const parts = [message, cause.reasons.length === 0 ? [] : Cause.squash(cause)].flat()
  return Text.clip(Text.plain(Shield.mask(parts.map(describe).join(" "), "en")), LONGEST_MESSAGE)
}

const isRepeat = (recent: string, message: string, now: number): boolean =>
  LogEntry.parse(recent).some((entry) => entry.message === message && now - (Time.fromIso(entry.time) ?? 0) < REPEAT_MS)

/** Where the log itself cannot be written, nothing more can be done. */
export const write = (processName: string, entry: Logger.Options<unknown>): Effect.Effect<void, FileError> =>
  Effect.gen(function* () {
    const [files, { state }, message, now] = [
      yield* Files,
      NodeEnvironment.make("/").folders,
      messageOf(entry),
      entry.date.getTime(),
    ]
    const path = `${state}/${LogEntry.FILE}`
    yield* files.secure(state)
    if (isRepeat(yield* readTail(path, RECENT_BYTES), message, now)) return
    if (((yield* files.stat(path))?.size ?? 0) > LogEntry.MAX_BYTES)
      yield* files.rename(path, `${state}/${LogEntry.OLDER_FILE}`)
    const line = { time: Time.toIso(now), level: entry.logLevel, process: processName, pid: process.pid, message }
    yield* files.append(path, Stored.encode(line satisfies LogEntry.LogEntry))
  }).pipe(Effect.provideService(Files, NodeFiles.service))
