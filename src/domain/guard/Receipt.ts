/** The record of one held action. It names the action by a hash, since a command may hold a secret. */
import * as Arr from "effect/Array"
import * as Schema from "effect/Schema"
import * as Line from "../base/Line.ts"
import * as Stored from "../base/Stored.ts"
import * as Text from "../base/Text.ts"
import * as Profile from "../gate/Profile.ts"
import type * as Confirmation from "./Confirmation.ts"

export const FILE = "receipts.jsonl"

export type Outcome = Confirmation.Outcome | "headless-ran" | "headless-refused" | "auto-approved"

export const Receipt = Schema.Struct({
  /** ISO 8601, in UTC. */
  time: Schema.String,
  session: Schema.String,
  kind: Schema.String,
  profile: Schema.Literals(Profile.ALL),
  /** An `Outcome`; a later release may add more. */
  outcome: Schema.String,
  sha256: Schema.String,
})
export type Receipt = typeof Receipt.Type

/** `subject` is the command, or the path for a file tool. */
export const hash = (tool: string, subject: string): string => Text.sha256(JSON.stringify([tool, subject]))

/** A write that a full disk cut short leaves half a line, and the next receipt then follows on the same one. */
const BOUNDARY = /\r?\n|(?=\{"version":)/

export const parseLog = (text: string): { readonly receipts: ReadonlyArray<Receipt>; readonly skipped: number } => {
  const lines = text.split(BOUNDARY).filter((line) => line.trim() !== "")
  const [receipts, unreadable] = Arr.separate(lines.map((line) => Stored.decode(Receipt, line)))
  return { receipts, skipped: unreadable.length }
}

// What `watchdeck receipts` prints.

const row = ({ time, session, kind, profile, outcome, sha256 }: Receipt): ReadonlyArray<string> =>
  [time.replace(/T(.{8}).*Z$/, " $1 UTC"), session.slice(0, 8), kind, profile, outcome, sha256.slice(0, 16)].map(
    Text.plain,
  )

/** `session` is the start of the id that they were chosen by, or empty. */
export const table = (receipts: ReadonlyArray<Receipt>, session: string): string => {
  if (receipts.length > 0)
    return Line.table([["TIME", "SESSION", "KIND", "PROFILE", "OUTCOME", "SHA-256"], ...receipts.map(row)])
  return session === ""
    ? "No receipts. Each held action leaves one."
    : `No receipt of a session whose id starts with "${Text.plain(session)}".`
}
