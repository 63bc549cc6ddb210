/** What `watchdeck receipts` prints. */
import * as Table from "../screen/Table.ts"
import * as Text from "../text/Text.ts"
import type { Receipt } from "./Receipt.ts"

const row = ({ time, session, kind, profile, outcome, sha256 }: Receipt): ReadonlyArray<string> =>
  [time, session.slice(0, 8), kind, profile, outcome, sha256.slice(0, 16)].map(Text.plain)

export const table = (receipts: ReadonlyArray<Receipt>): string =>
  receipts.length === 0
    ? "No receipts. Each held action leaves one."
    : Table.format([["TIME", "SESSION", "KIND", "PROFILE", "OUTCOME", "SHA-256"], ...receipts.map(row)])
