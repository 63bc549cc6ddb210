/** One line of the log, in which failures that did not stop anything leave their cause. */
import * as Schema from "effect/Schema"
import * as Json from "./Json.ts"
import * as Time from "./Time.ts"

export const FILE = "log.jsonl"
/** A full log is renamed to this, which replaces the previous file of that name. */
export const OLDER_FILE = "log.1.jsonl"
export const MAX_BYTES = 256 * 1024

export const LogEntry = Schema.Struct({
  /** ISO 8601. */
  time: Schema.String,
  /** `Info` is for what an ordinary machine may lack, such as a program or a remote. The doctor shows the others. */
  level: Schema.String,
  /** `engine`, `hook`, `statusline`, `deck` or `cli`. */
  process: Schema.String,
  pid: Schema.Int,
  message: Schema.String,
})
export type LogEntry = typeof LogEntry.Type

export const parse = (text: string): ReadonlyArray<LogEntry> =>
  text.split("\n").flatMap((line) => Json.decode(LogEntry, line) ?? [])

/** The newest problems since a time, each message once, oldest first. */
export const problems = (entries: ReadonlyArray<LogEntry>, since: number, count: number): ReadonlyArray<LogEntry> => {
  const serious = entries.filter(({ level, time }) => level !== "Info" && (Time.fromIso(time) ?? 0) >= since)
  return serious
    .filter(({ message }, index) => serious.findLastIndex((it) => it.message === message) === index)
    .slice(-count)
}

/** A failure that comes back with every refresh is written once in this time. */
const REPEAT_MS = 10 * Time.MINUTE

const timeOf = ({ time }: LogEntry): number => Time.fromIso(time) ?? 0

export const isRepeat = (entry: LogEntry, recent: ReadonlyArray<LogEntry>): boolean =>
  recent.some((earlier) => earlier.message === entry.message && timeOf(entry) - timeOf(earlier) < REPEAT_MS)
