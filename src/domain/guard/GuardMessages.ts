import { phrase } from "../base/Phrase.ts"

export type Choice = readonly [label: string, description: string]

export const pushHint = phrase(
  "watchdeck: run `git push` in a Bash call of its own. After other commands, the owner must confirm even a feature-branch push twice, unless they trust the repository.",
  "watchdeck: Führe `git push` in einem eigenen Bash-Aufruf aus. Nach anderen Befehlen muss selbst ein Push eines Feature-Branches zweimal bestätigt werden, außer in einem Repository mit Vertrauen.",
)

export const finding = phrase(
  (rule: string, words: string, reason: string, replacement: string) =>
    `[${rule}] \`${words}\`: ${reason} Instead: ${replacement}`,
  (rule, words, reason, replacement) => `[${rule}] \`${words}\`: ${reason} Stattdessen: ${replacement}`,
)

export const warning = phrase(
  (line: string) => `watchdeck lets this run, with a warning. ${line}`,
  (line) => `watchdeck lässt das mit einer Warnung zu. ${line}`,
)

export const refused = phrase(
  {
    rule: "watchdeck refused this call.",
    headless: "watchdeck refused this call: it needs the owner's approval, and nobody can be asked in this run.",
    declined:
      "The owner did not confirm this call, so it did not run. Do not try it again or another way unless they ask for it.",
    worktree:
      "The owner wants this work done apart from the other session. Do not do it here: propose a git worktree of your own (`git worktree add`) and go on there.",
    expired:
      "The second confirmation did not come within 30 seconds, so the call did not run. Ask the owner whether they still want it.",
    changed:
      "What this call would do changed while the owner was being asked, so it did not run. Check the state again before you retry.",
    error:
      "watchdeck could not open its dialog, so the call did not run. This is a fault and not the owner's decision. Tell the owner, who can run it by hand.",
    fault:
      "watchdeck's gate failed on this call, so it did not run. This is a fault and not the owner's decision. `watchdeck doctor` may show the cause.",
  },
  {
    rule: "watchdeck hat diesen Aufruf abgelehnt.",
    headless:
      "watchdeck hat diesen Aufruf abgelehnt: Er braucht eine Zustimmung, und in diesem Lauf kann niemand gefragt werden.",
    declined:
      "Der Aufruf wurde nicht bestätigt und ist nicht gelaufen. Versuche ihn nur auf Wunsch erneut oder auf anderem Weg.",
    worktree:
      "Diese Arbeit soll getrennt von der anderen Sitzung geschehen. Erledige sie nicht hier: Schlage einen eigenen Git-Worktree vor (`git worktree add`) und arbeite dort weiter.",
    expired:
      "Die zweite Bestätigung kam nicht binnen 30 Sekunden, der Aufruf ist nicht gelaufen. Frage nach, ob er noch gewünscht ist.",
    changed:
      "Was der Aufruf täte, hat sich während der Rückfrage geändert; er ist nicht gelaufen. Prüfe den Stand vor einem neuen Versuch.",
    error:
      "watchdeck konnte seinen Dialog nicht öffnen, der Aufruf ist nicht gelaufen. Das ist eine Störung und keine Entscheidung des Nutzers. Sag Bescheid, der Befehl lässt sich von Hand ausführen.",
    fault:
      "Die Prüfung von watchdeck ist bei diesem Aufruf gescheitert, er ist nicht gelaufen. Das ist eine Störung und keine Entscheidung des Nutzers. `watchdeck doctor` zeigt vielleicht die Ursache.",
  },
)

/** Shown when a question disappears although the owner did not decline it. */
export const notRun = phrase(
  {
    expired: "watchdeck: the second yes did not come within 30 seconds. The call did not run.",
    changed: "watchdeck: what the call would do changed while you were asked. It did not run.",
    error: "watchdeck could not ask you, so the call did not run.",
  },
  {
    expired: "watchdeck: Das zweite Ja kam nicht binnen 30 Sekunden. Der Aufruf ist nicht gelaufen.",
    changed: "watchdeck: Was der Aufruf täte, hat sich während der Rückfrage geändert. Er ist nicht gelaufen.",
    error: "watchdeck konnte dich nicht fragen, der Aufruf ist nicht gelaufen.",
  },
)

export const malformed = phrase(
  (cause: string) =>
    `watchdeck could not read the hook's payload (${cause}), so it refuses the call. This is a fault and not the owner's decision.`,
  (cause) =>
    `watchdeck konnte die Daten des Hooks nicht lesen (${cause}) und lehnt den Aufruf ab. Das ist eine Störung und keine Entscheidung des Nutzers.`,
)

export const omitted = phrase(
  (count: number) => `(${count} more characters)`,
  (count) => `(${count} weitere Zeichen)`,
)

export const firstTitle = phrase("Go ahead? (1 of 2)", "Fortfahren? (1 von 2)")
export const secondTitle = phrase(
  "Confirm within 30 seconds to run it. (2 of 2)",
  "Zum Ausführen binnen 30 Sekunden bestätigen. (2 von 2)",
)
export const singleTitle = phrase("This call needs your yes. Run it?", "Dieser Aufruf braucht dein Ja. Ausführen?")
export const collisionTitle = phrase(
  "Another session is working on this file. Edit it?",
  "Eine andere Sitzung arbeitet an dieser Datei. Ändern?",
)

export const cancel = phrase<Choice>(["Cancel", "The call does not run."], ["Abbrechen", "Der Aufruf läuft nicht."])
export const proceed = phrase<Choice>(["Yes", "You will be asked once more."], ["Ja", "Du wirst noch einmal gefragt."])
export const confirm = phrase<Choice>(
  ["Confirm", "The call runs now, once."],
  ["Bestätigen", "Der Aufruf läuft jetzt, einmal."],
)
export const confirmAndTrust = phrase<Choice>(
  [
    "Confirm and trust",
    "The call runs now. In this repository, routine steps such as feature-branch pushes then run unasked.",
  ],
  [
    "Bestätigen und vertrauen",
    "Der Aufruf läuft jetzt. In diesem Repository laufen Routineschritte wie Pushes von Feature-Branches dann ohne Rückfrage.",
  ],
)
export const trusted = phrase(
  (repository: string) =>
    `watchdeck now trusts ${repository}. To take that back, run \`watchdeck trust remove\` there.`,
  (repository) => `watchdeck vertraut jetzt ${repository}. \`watchdeck trust remove\` nimmt das dort zurück.`,
)
export const trustFailed = phrase(
  (cause: string) => `watchdeck could not store the trust, so it will ask again: ${cause}`,
  (cause) => `watchdeck konnte das Vertrauen nicht speichern und wird wieder fragen: ${cause}`,
)
export const runOnce = phrase<Choice>(
  ["Run it", "The call runs now, once."],
  ["Ausführen", "Der Aufruf läuft jetzt, einmal."],
)
export const editAnyway = phrase<Choice>(
  ["Edit anyway", "This session is not asked about this file again."],
  ["Trotzdem ändern", "Diese Sitzung wird zu dieser Datei nicht mehr gefragt."],
)
export const suggestWorktree = phrase<Choice>(
  ["Suggest a worktree", "The model is told to work in a worktree of its own."],
  ["Worktree vorschlagen", "Das Modell soll in einem eigenen Worktree arbeiten."],
)

export const peerEdited = phrase(
  (peer: string, ago: string) => `Session ${peer} edited this file ${ago} ago and has not committed it.`,
  (peer, ago) => `Sitzung ${peer} hat diese Datei vor ${ago} geändert und noch nicht committet.`,
)

export const useWorktree = phrase(
  "Leave the file to that session, or work in a worktree of your own (`git worktree add`).",
  "Überlass die Datei jener Sitzung oder arbeite in einem eigenen Worktree (`git worktree add`).",
)

export const colliding = phrase(
  (file: string) => `Another session is also working on ${file}`,
  (file) => `Eine andere Sitzung arbeitet auch an ${file}`,
)

export const receiptFailed = phrase(
  (cause: string) => `watchdeck could not write a receipt: ${cause}`,
  (cause) => `watchdeck konnte keinen Beleg schreiben: ${cause}`,
)

export const denied = phrase(
  (reason: string) => `The owner denied this call through watchdeck.${reason && ` Reason: ${reason}`}`,
  (reason) => `Dieser Aufruf wurde über watchdeck abgelehnt.${reason && ` Grund: ${reason}`}`,
)

export const unguarded = phrase(
  "watchdeck does NOT guard this session: its mod did not load, and the plugin watchdeck-classic is not enabled. Update Claude Code, or run `claude plugin install watchdeck-classic@watchdeck`, and restart the session. With --plugin-dir, also name the folder `classic` in the plugin.",
  "watchdeck schützt diese Sitzung NICHT: Sein Mod wurde nicht geladen, und das Plugin watchdeck-classic ist nicht aktiv. Aktualisiere Claude Code oder führe `claude plugin install watchdeck-classic@watchdeck` aus, und starte die Sitzung neu. Nenne bei --plugin-dir auch den Ordner `classic` im Plugin.",
)
