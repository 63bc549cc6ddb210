import { phrase } from "../../base/Phrase.ts"
import { advice } from "./GateMessages.ts"

export const changes = advice(
  ["This discards uncommitted changes for good.", "Set them aside with `git stash push -u`, which can be undone."],
  [
    "Das verwirft nicht committete Änderungen endgültig.",
    "Lege sie mit `git stash push -u` beiseite, das ist umkehrbar.",
  ],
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
  ["This deletes recursively.", "Name only build output or a folder from `mktemp -d`, or move the files aside."],
  ["Das löscht rekursiv.", "Nenne nur Build-Ausgaben oder einen Ordner von `mktemp -d`, oder verschiebe die Dateien."],
)

export const stake = {
  project: phrase("It takes the whole project.", "Es trifft das ganze Projekt."),
  history: phrase("It takes the repository's history.", "Es trifft die Historie des Repositorys."),
  work: phrase("It takes work that is not committed.", "Es trifft Arbeit, die nicht committet ist."),
  outside: phrase("The target lies outside the project.", "Das Ziel liegt außerhalb des Projekts."),
  unknown: phrase("The target cannot be worked out.", "Das Ziel lässt sich nicht ermitteln."),
}

export const data = advice(
  ["This drops or empties stored data.", "Limit it to the records that you mean, or leave it to the owner."],
  [
    "Das löscht oder leert gespeicherte Daten.",
    "Beschränke es auf die gemeinten Datensätze oder überlasse es dem Besitzer.",
  ],
)

export const volume = advice(
  ["This deletes volumes or machines with their data.", "Stop them and keep the data, as `docker compose down` does."],
  [
    "Das löscht Volumes oder Maschinen samt Daten.",
    "Stoppe sie und behalte die Daten, wie es `docker compose down` tut.",
  ],
)

export const resource = advice(
  ["This deletes hosted resources and what they hold.", "List what would go, or do a dry run, and show the owner."],
  [
    "Das löscht gehostete Ressourcen samt Inhalt.",
    "Liste auf, was wegfiele, oder mache einen Probelauf, und zeige es dem Besitzer.",
  ],
)

export const device = advice(
  ["This formats or overwrites a device, or removes a backup.", "Work on an image file, or leave it to the owner."],
  [
    "Das formatiert oder überschreibt ein Gerät oder entfernt ein Backup.",
    "Arbeite mit einer Image-Datei oder überlasse es dem Besitzer.",
  ],
)
