/** What the guard says about a shell command that would disturb another session. */
import { phrase } from "../base/Phrase.ts"
import type { Choice } from "./GuardMessages.ts"

export const title = phrase("This affects another session. Run it?", "Das betrifft eine andere Sitzung. Ausführen?")

export const runAnyway = phrase<Choice>(
  ["Run anyway", "The call runs now, once."],
  ["Trotzdem ausführen", "Der Aufruf läuft jetzt, einmal."],
)

export const reason = phrase(
  {
    file: (peer: string, file: string, ago: string) =>
      `Session ${peer} edited ${file} ${ago} ago and has not committed it.`,
    workingCopy: (peer: string, files: string, more: number) =>
      `Session ${peer} has uncommitted edits in this working copy: ${files}${more > 0 ? ` and ${more} more` : ""}.`,
    stash: (peer: string, entry: string) => `Session ${peer} made the stash entry ${entry}.`,
    folder: (peer: string, folder: string) => `Session ${peer} is running in ${folder}.`,
    session: (peer: string) => `This would stop session ${peer}.`,
    process: (peer: string, pid: number, program: string) => `Session ${peer} started process ${pid} (${program}).`,
  },
  {
    file: (peer, file, ago) => `Sitzung ${peer} hat ${file} vor ${ago} geändert und noch nicht committet.`,
    workingCopy: (peer, files, more) =>
      `Sitzung ${peer} hat in dieser Arbeitskopie Änderungen ohne Commit: ${files}${more > 0 ? ` und ${more} weitere` : ""}.`,
    stash: (peer, entry) => `Sitzung ${peer} hat den Stash-Eintrag ${entry} angelegt.`,
    folder: (peer, folder) => `Sitzung ${peer} läuft in ${folder}.`,
    session: (peer) => `Das würde Sitzung ${peer} anhalten.`,
    process: (peer, pid, program) => `Sitzung ${peer} hat den Prozess ${pid} (${program}) gestartet.`,
  },
)

export const replacement = phrase(
  {
    workingCopy: "Name only your own files in the command, or work in a worktree of your own (`git worktree add`).",
    stash: "All worktrees share one stash. Find your own entry with `git stash list`, and name it.",
    folder: "Leave the folder in place until that session has ended.",
    process: "Stop only the processes that you started, by their process id.",
  },
  {
    workingCopy:
      "Nenne im Befehl nur deine eigenen Dateien oder arbeite in einem eigenen Worktree (`git worktree add`).",
    stash: "Alle Worktrees teilen sich einen Stash. Suche deinen Eintrag mit `git stash list` und nenne ihn.",
    folder: "Lass den Ordner bestehen, bis jene Sitzung beendet ist.",
    process: "Beende nur Prozesse, die du gestartet hast, und zwar über ihre Prozess-ID.",
  },
)
