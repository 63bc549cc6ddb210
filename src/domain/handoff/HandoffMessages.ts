import { phrase } from "../base/Phrase.ts"
import type { Failure } from "./AutoHandoff.ts"

export const writing = phrase("writing brief", "schreibe Übergabe")
export const ready = phrase("brief ready", "Übergabe bereit")
export const restoredLabel = phrase("brief restored", "Übergabe übernommen")
export const countdown = phrase("handoff in", "Übergabe in")
export const bypassLabel = phrase("no handoff", "keine Übergabe")
export const cancel = phrase("Cancel", "Abbrechen")

export const countingDown = phrase(
  (left: string) => `watchdeck: this session continues in a fresh conversation in ${left}. Type anything to cancel.`,
  (left) => `watchdeck: Diese Sitzung geht in ${left} in einer neuen Unterhaltung weiter. Zum Abbrechen etwas tippen.`,
)

export const cancelled = phrase(
  "Handoff cancelled for 10 minutes. /bypass-handoff 2h postpones it for longer.",
  "Übergabe für 10 Minuten ausgesetzt. /bypass-handoff 2h setzt sie länger aus.",
)

export const saved = phrase(
  (path: string) => `Brief saved to ${path}. /clear or a new session continues from it.`,
  (path) => `Übergabe in ${path} gespeichert. /clear oder eine neue Sitzung macht damit weiter.`,
)

export const factsOnly = phrase(
  (reason: string) => `The model gave no full brief (${reason}), so the brief holds only the facts.`,
  (reason) => `Das Modell hat keine vollständige Übergabe geliefert (${reason}), daher enthält sie nur die Fakten.`,
)

export const stillWriting = phrase(
  "The brief is still being written. Once `watchdeck handoff list` shows it as full, /clear or a new session continues from it. A session that starts before then gets the facts and the file's path.",
  "Die Übergabe wird noch geschrieben. Sobald `watchdeck handoff list` sie als „full“ führt, macht /clear oder eine neue Sitzung damit weiter. Eine Sitzung, die vorher startet, bekommt die Fakten und den Pfad der Datei.",
)

export const notSaved = phrase(
  (reason: string) => `No brief was saved: ${reason}. The session is unchanged. Fix the cause and run /handoff again.`,
  (reason) =>
    `Keine Übergabe gespeichert: ${reason}. Die Sitzung ist unverändert. Bitte die Ursache beheben und /handoff wiederholen.`,
)

export const restored = phrase(
  (age: string) => `Restored the handoff brief from ${age} ago.`,
  (age) => `Übergabe von vor ${age} wiederhergestellt.`,
)

export const goal = phrase(
  (text: string) => `Goal: ${text}`,
  (text) => `Ziel: ${text}`,
)

export const nextAction = phrase(
  (text: string) => `Next: ${text}`,
  (text) => `Als Nächstes: ${text}`,
)

export const headMoved = phrase("HEAD has moved since.", "HEAD hat sich seitdem geändert.")

export const unreadable = phrase(
  (problem: string) => `A handoff brief was not restored: ${problem}.`,
  (problem) => `Eine Übergabe wurde nicht wiederhergestellt: ${problem}.`,
)

export const failure = phrase<Readonly<Record<Failure, string>>>(
  {
    "no-brief": "no full brief was written",
    "too-slow": "the brief took too long",
    "no-switch": "Claude Code did not start a fresh conversation",
    "no-acknowledgement": "the new session did not receive the brief",
  },
  {
    "no-brief": "es entstand keine vollständige Übergabe",
    "too-slow": "die Übergabe dauerte zu lange",
    "no-switch": "Claude Code begann keine neue Unterhaltung",
    "no-acknowledgement": "die neue Sitzung nahm die Übergabe nicht an",
  },
)

export const failed = phrase(
  (reason: string) => `An automatic handoff failed: ${reason}. Use /handoff to hand off manually.`,
  (reason) => `Eine automatische Übergabe schlug fehl: ${reason}. Mit /handoff geht es von Hand.`,
)

export const gaveUp = phrase(
  "It is off for this project until you run `watchdeck handoff auto on`.",
  "Sie bleibt für dieses Projekt aus, bis `watchdeck handoff auto on` sie einschaltet.",
)

export const bypassed = phrase(
  (left: string) =>
    `No hard-threshold warning and no automatic handoff in this session for ${left}. /bypass-handoff off ends that.`,
  (left) =>
    `Für ${left} gibt es in dieser Sitzung weder die Warnung an der harten Schwelle noch eine automatische Übergabe. /bypass-handoff off beendet das.`,
)

export const bypassEnded = phrase("The bypass has ended.", "Die Übergabe ist nicht mehr ausgesetzt.")
export const notBypassed = phrase(
  "No bypass is active. /bypass-handoff 2h [reason] starts one.",
  "Die Übergabe ist nicht ausgesetzt. /bypass-handoff 2h [Grund] setzt sie aus.",
)

export const wrongDuration = phrase(
  (typed: string) =>
    `"${typed}" does not start with a duration of up to 7 days, such as 45m, 2h or 1h30m, nor with off. Nothing changed.`,
  (typed) =>
    `„${typed}“ beginnt weder mit einer Dauer bis 7 Tage wie 45m, 2h oder 1h30m noch mit off. Nichts wurde geändert.`,
)
