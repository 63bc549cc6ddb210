import { phrase } from "../../base/Phrase.ts"
import { advice } from "./GateMessages.ts"

export const changes = advice(
  ["This discards uncommitted changes permanently.", "Save them with `git stash push -u` instead."],
  ["Das verwirft nicht committete Änderungen endgültig.", "Sichere sie stattdessen mit `git stash push -u`."],
)

export const commits = advice(
  [
    "This drops commits or stashes that may exist nowhere else.",
    "Leave them, or use `git branch -d NAME`, which deletes only what is merged.",
  ],
  [
    "Das entfernt Commits oder Stashes, die es vielleicht nirgends sonst gibt.",
    "Lass sie stehen oder nimm `git branch -d NAME`, das nur Gemergtes löscht.",
  ],
)

export const tree = advice(
  [
    "This deletes a folder with all that it holds.",
    "Name only build output or a folder from `mktemp -d`, or move the files aside.",
  ],
  [
    "Das löscht einen Ordner samt Inhalt.",
    "Nenne nur Build-Ausgaben oder einen Ordner von `mktemp -d`, oder verschiebe die Dateien.",
  ],
)

export const stake = {
  project: phrase("It would delete the whole project.", "Es würde das ganze Projekt löschen."),
  history: phrase("It would delete the repository's history.", "Es würde die Git-Historie löschen."),
  work: phrase("It would delete work that is not committed.", "Es würde nicht committete Arbeit löschen."),
  outside: phrase("The target lies outside the project.", "Das Ziel liegt außerhalb des Projekts."),
  unknown: phrase("The target cannot be determined.", "Das Ziel lässt sich nicht ermitteln."),
}

export const data = advice(
  ["This drops or empties stored data.", "Limit it to the records that you mean, or leave it to the owner."],
  [
    "Das löscht oder leert gespeicherte Daten.",
    "Beschränke es auf die gemeinten Datensätze oder überlasse es dem Besitzer.",
  ],
)

export const store = advice(
  [
    "This deletes or empties a whole store of data, judging by the command's words.",
    "Show the owner what it holds and whether there is a backup.",
  ],
  [
    "Das löscht oder leert dem Wortlaut nach einen ganzen Datenbestand.",
    "Zeige dem Besitzer, was er enthält und ob es ein Backup gibt.",
  ],
)

export const databaseFile = advice(
  ["This deletes a database, and no copy can be kept.", "Rename the file instead, or leave it to the owner."],
  [
    "Das löscht eine Datenbank, und es lässt sich keine Kopie sichern.",
    "Benenne die Datei stattdessen um oder überlasse es dem Besitzer.",
  ],
)

export const volume = advice(
  ["This deletes volumes or machines with their data.", "Only stop them, as `docker compose down` does."],
  ["Das löscht Volumes oder Maschinen samt Daten.", "Stoppe sie nur, etwa mit `docker compose down`."],
)

export const resource = advice(
  ["This deletes hosted resources and what they hold.", "Show the owner a list or a dry run of what would be deleted."],
  ["Das löscht gehostete Ressourcen samt Inhalt.", "Zeige dem Besitzer zuerst, was gelöscht würde."],
)

export const device = advice(
  ["This formats or overwrites a device, or removes a backup.", "Work on an image file, or leave it to the owner."],
  [
    "Das formatiert oder überschreibt ein Gerät oder entfernt ein Backup.",
    "Arbeite mit einer Image-Datei oder überlasse es dem Besitzer.",
  ],
)
