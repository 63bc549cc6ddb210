import { phrase } from "../base/Phrase.ts"

export const kept = phrase(
  "A copy is kept: `watchdeck undo` puts it back.",
  "Eine Kopie wird aufbewahrt: `watchdeck undo` stellt sie wieder her.",
)

export const keptExceptExcluded = phrase(
  "A copy is kept for `watchdeck undo`, but there will be no copy of the files that `undoExclude` names.",
  "Eine Kopie für `watchdeck undo` wird aufbewahrt, aber nicht von den Dateien, die `undoExclude` nennt.",
)

export const keptInPart = phrase(
  "A copy of the local files is kept for `watchdeck undo`. There will be no copy of anything else that this loses.",
  "Eine Kopie der lokalen Dateien wird für `watchdeck undo` aufbewahrt. Von allem anderen gibt es keine Kopie.",
)

export const notSaved = phrase(
  (sentence: string) => `A call removes or overwrites files. ${sentence}`,
  (sentence) => `Ein Aufruf entfernt oder überschreibt Dateien. ${sentence}`,
)

export const noCopy = phrase(
  "There will be no copy, so this cannot be undone.",
  "Es gibt keine Kopie, daher lässt sich das nicht rückgängig machen.",
)

export const switchedOff = phrase(
  "There will be no copy, because the `undo` setting is off.",
  "Es gibt keine Kopie, weil die Einstellung `undo` ausgeschaltet ist.",
)

export const tooLarge = phrase(
  "There will be no copy of some of this: it is too large to save.",
  "Von einem Teil gibt es keine Kopie: Er ist zu groß zum Sichern.",
)

export const failed = phrase(
  (cause: string) => `There will be no copy of some or all of this: saving failed (${cause}).`,
  (cause) => `Es gibt keine vollständige Kopie: Das Sichern ist fehlgeschlagen (${cause}).`,
)

export const turn = phrase(
  (prompt: string) => `the turn "${prompt}"`,
  (prompt) => `die Runde „${prompt}“`,
)

export const undone = phrase(
  (reason: string, items: string) =>
    `The user ran \`watchdeck undo\` on this: ${reason}\nThese were put back as they were before it: ${items}\nRead them again before you rely on them, and do not repeat the change unless you are asked to.`,
  (reason, items) =>
    `Der Nutzer hat dies mit \`watchdeck undo\` rückgängig gemacht: ${reason}\nDas ist wieder wie zuvor: ${items}\nLies es neu, bevor du dich darauf verlässt, und wiederhole die Änderung nur auf Wunsch.`,
)

export const question = phrase("Put this back?", "Das wiederherstellen?")

export const cancel = phrase(
  { label: "Cancel", description: "Change nothing" },
  { label: "Abbrechen", description: "Nichts ändern" },
)

export const confirm = phrase(
  { label: "Put back", description: "What it replaces is saved first" },
  { label: "Wiederherstellen", description: "Was ersetzt wird, wird zuvor gesichert" },
)

export const cancelled = phrase("Nothing was changed.", "Nichts wurde geändert.")

export const repeatWithYes = phrase(
  (args: string) => `To put this back, type /watchdeck:undo ${args}`,
  (args) => `Zum Wiederherstellen: /watchdeck:undo ${args}`,
)
