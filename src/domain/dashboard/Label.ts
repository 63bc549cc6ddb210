/** Text from a session or a file, made fit to show on one line. */
import type { Status } from "../beacon/Beacon.ts"
import * as Listing from "../deck/Listing.ts"
import type { Row } from "../deck/Roster.ts"
import * as Shield from "../shield/Shield.ts"
import * as Text from "../text/Text.ts"

export const of = (text: string | null): string => Shield.mask(Text.plain(text ?? ""), "en")

export const project = (row: Row): string => of(Listing.project(row))

export const STATUS: Readonly<Record<Status, string>> = {
  "waiting-permission": "permission",
  "waiting-answer": "question",
  error: "error",
  working: "working",
  idle: "idle",
  unknown: "unknown",
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`
