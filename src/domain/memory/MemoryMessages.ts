import { type Phrase, phrase } from "../base/Phrase.ts"

export const failed = phrase(
  (cause: string) => `Memory sync failed (see watchdeck memory status): ${cause}`,
  (cause) => `Memory-Sync fehlgeschlagen (siehe watchdeck memory status): ${cause}`,
)

export const held = phrase(
  (files: string) => `Memory sync holds back ${files} (see watchdeck memory status)`,
  (files) => `Memory-Sync hält ${files} zurück (siehe watchdeck memory status)`,
)

export const conflict = phrase(
  (files: string) => `Memory conflict in ${files}: the other version was saved (see watchdeck memory status)`,
  (files) => `Memory-Konflikt in ${files}: die andere Fassung wurde gespeichert (siehe watchdeck memory status)`,
)

export const merged = phrase(
  (files: string) => `Memory sync changed ${files} after a force-push (see watchdeck memory backups)`,
  (files) => `Memory-Sync hat nach einem Force-Push ${files} geändert (siehe watchdeck memory backups)`,
)

type Advice = Phrase<readonly [summary: string, remedy: string]>

export const longIndex = (file: string, lines: number, loaded: number): Advice => ({
  en: [
    `Claude Code loads only the first ${loaded} of the ${lines} lines of ${file}.`,
    "Shorten it to 200 lines and 25,000 characters, and move details into other memory files.",
  ],
  de: [
    `Claude Code lädt nur die ersten ${loaded} der ${lines} Zeilen von ${file}.`,
    "Kürze die Datei auf 200 Zeilen und 25.000 Zeichen, und verschiebe Details in andere Memory-Dateien.",
  ],
})

export const trackedSetting = (folder: string, file: string): Advice => ({
  en: [
    `The memory in ${folder} is not synced, because autoMemoryDirectory is set in ${file} and git tracks that file.`,
    "To sync it, set autoMemoryDirectory in an untracked .claude/settings.local.json.",
  ],
  de: [
    `Das Memory in ${folder} wird nicht abgeglichen, weil autoMemoryDirectory in ${file} steht und git diese Datei verwaltet.`,
    "Setze autoMemoryDirectory in einer nicht eingecheckten .claude/settings.local.json, um es abzugleichen.",
  ],
})

export const partialSetting = (folder: string, file: string): Advice => ({
  en: [
    `Only the memory in ${folder} is synced, but sessions that start in a subfolder or a worktree use the usual folder.`,
    `Move autoMemoryDirectory from ${file} to settings.local.json, which those sessions read too.`,
  ],
  de: [
    `Nur das Memory in ${folder} wird abgeglichen, aber Sitzungen in einem Unterordner oder Worktree nutzen den üblichen Ordner.`,
    `Verschiebe autoMemoryDirectory aus ${file} nach settings.local.json, die auch diese Sitzungen lesen.`,
  ],
})

export const wideFolder = (folder: string, file: string): Advice => ({
  en: [
    `The memory in ${folder} is not synced, because that folder contains the project, your home folder or settings.`,
    `Set autoMemoryDirectory in ${file} to a folder that holds only memory.`,
  ],
  de: [
    `Das Memory in ${folder} wird nicht abgeglichen, weil der Ordner das Projekt, dein Home oder Einstellungen enthält.`,
    `Setze autoMemoryDirectory in ${file} auf einen Ordner, der nur Memory enthält.`,
  ],
})

export const sharedFolder = (folder: string, file: string): Advice => ({
  en: [
    `Because of autoMemoryDirectory, Claude Code uses the memory in ${folder} and not the projects' own. Both are synced.`,
    `To use the projects' own memory, remove the setting from ${file}.`,
  ],
  de: [
    `Wegen autoMemoryDirectory nutzt Claude Code das Memory in ${folder} statt dem der Projekte. Beides wird abgeglichen.`,
    `Entferne die Einstellung aus ${file}, um das Memory der Projekte zu nutzen.`,
  ],
})

export const rewritten: Advice = {
  en: [
    "The repository's history was rewritten since the last sync.",
    "Check the files that changed. `watchdeck memory backups` lists their earlier versions.",
  ],
  de: [
    "Die Historie des Repositorys wurde seit dem letzten Abgleich umgeschrieben.",
    "Prüfe die geänderten Dateien. `watchdeck memory backups` zeigt ihre früheren Fassungen.",
  ],
}
