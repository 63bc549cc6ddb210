/** Makes text from a session or a file safe to show on one line, with secrets masked. */
import * as Text from "../base/Text.ts"
import type { Status } from "../sessions/SessionList.ts"
import * as Shield from "../shield/Shield.ts"

export const of = (text: string | null): string => Shield.mask(Text.plain(text ?? ""), "en")

export const STATUS: Readonly<Record<Status, string>> = {
  "waiting-permission": "permission",
  "waiting-answer": "question",
  error: "error",
  working: "working",
  idle: "idle",
  unknown: "unknown",
  lost: "lost",
}
