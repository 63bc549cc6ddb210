/** Text from a session or a file, made fit to show on one line. */
import type { Status } from "../beacon/Beacon.ts"
import * as Shield from "../shield/Shield.ts"
import * as Text from "../text/Text.ts"

export const of = (text: string | null): string => Shield.mask(Text.plain(text ?? ""), "en")

export const STATUS: Readonly<Record<Status, string>> = {
  "waiting-permission": "permission",
  "waiting-answer": "question",
  error: "error",
  working: "working",
  idle: "idle",
  unknown: "unknown",
}
