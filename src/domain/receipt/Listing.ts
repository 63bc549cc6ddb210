/** What `watchdeck receipts` prints. */
import * as Table from "../screen/Table.ts"
import * as Text from "../text/Text.ts"
import type { Receipt } from "./Receipt.ts"

const row = ({ time, session, kind, profile, outcome, sha256 }: Receipt): ReadonlyArray<string> =>
  [time.replace(/T(.{8}).*Z$/, " $1 UTC"), session.slice(0, 8), kind, profile, outcome, sha256.slice(0, 16)].map(
    Text.plain,
  )

/** `session` is the start of the id that they were chosen by, or empty. */
export const table = (receipts: ReadonlyArray<Receipt>, session: string): string => {
  if (receipts.length > 0)
    return Table.format([["TIME", "SESSION", "KIND", "PROFILE", "OUTCOME", "SHA-256"], ...receipts.map(row)])
  return session === ""
    ? "No receipts. Each held action leaves one."
    : `No receipt of a session whose id starts with "${Text.plain(session)}".`
}
