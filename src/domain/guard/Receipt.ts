/** The record of one held action. It names the action by a hash, since a command may hold a secret. */
import type * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Line from "../base/Line.ts"
import * as Stored from "../base/Stored.ts"
import * as Text from "../base/Text.ts"
import * as Profile from "../gate/Profile.ts"
import type * as Confirmation from "./Confirmation.ts"

export const FILE = "receipts.jsonl"

export type Outcome = Confirmation.Outcome | "headless-ran" | "headless-refused" | "auto-approved" | "trusted"

export const Receipt = Schema.Struct({
  /** ISO 8601, in UTC. */
  time: Schema.String,
  session: Schema.String,
  kind: Schema.String,
  profile: Schema.Literals(Profile.ALL),
  /** An `Outcome`; a later release may add more. */
  outcome: Schema.String,
  sha256: Schema.String,
  /** The snapshot that was taken before the call ran. */
  snapshot: Schema.optional(Schema.String),
})
export type Receipt = typeof Receipt.Type

/** `subject` is the command, or the path for a file tool. */
export const hash = (tool: string, subject: string): string => Text.sha256(JSON.stringify([tool, subject]))

/** On a full disk, release 0.2.0 left half a receipt, and wrote the next one on the same line. */
const START = /(?=\{"version":)/

/** The receipts on one line of the file. */
export const parseLine = (line: string): ReadonlyArray<Result.Result<Receipt, Stored.Unreadable>> =>
  line.trim() === "" ? [] : line.split(START).map((text) => Stored.decode(Receipt, text))

export const HEADINGS: ReadonlyArray<string> = ["TIME", "SESSION", "KIND", "PROFILE", "OUTCOME", "SHA-256"]

/** A row of the table that `watchdeck receipts` prints. */
export const row = ({ time, session, kind, profile, outcome, sha256 }: Receipt): ReadonlyArray<string> =>
  [time.replace(/T(.{8}).*Z$/, " $1 UTC"), session.slice(0, 8), kind, profile, outcome, sha256.slice(0, 16)].map(
    Text.plain,
  )

/** `session` is the start of the id that receipts were looked for by, or empty. */
export const noneFound = (session: string): string =>
  session === ""
    ? "No receipts. Each held action leaves one."
    : `No receipt of a session whose id starts with "${Text.plain(session)}".`

/** What must be known of all receipts before the first row is printed. */
export interface Survey {
  readonly skipped: number
  readonly count: number
  readonly widths: ReadonlyArray<number>
}

export const EMPTY_SURVEY: Survey = { skipped: 0, count: 0, widths: HEADINGS.map(({ length }) => length) }

export const survey =
  (session: string) =>
  (before: Survey, read: Result.Result<Receipt, Stored.Unreadable>): Survey => {
    if (read._tag === "Failure") return { ...before, skipped: before.skipped + 1 }
    if (!read.success.session.startsWith(session)) return before
    return { ...before, count: before.count + 1, widths: Line.widen(before.widths, row(read.success)) }
  }
