import { phrase, type Phrase } from "../../base/Phrase.ts"
import { advice } from "./GateMessages.ts"

export const credential = advice(
  ["This sends a credential to a server.", "Leave it out, or put it in the server's own settings."],
  ["Das sendet Zugangsdaten an einen Server.", "Lass sie weg oder trage sie in die Einstellungen des Servers ein."],
)

export const secret = advice(
  ["This would show a stored secret to the model.", "List only the names, or ask the owner to pass the value on."],
  [
    "Das würde dem Modell ein gespeichertes Geheimnis zeigen.",
    "Liste nur die Namen oder bitte den Besitzer, den Wert weiterzugeben.",
  ],
)

export const store = advice(
  [
    "This deletes or empties a resource, with all that it holds.",
    "Show the owner what would be lost, and leave it to them.",
  ],
  [
    "Das löscht oder leert eine Ressource samt Inhalt.",
    "Zeige dem Besitzer, was verloren ginge, und überlasse es ihm.",
  ],
)

export const records = advice(
  ["This deletes or overwrites every record.", "Add a filter for the records that you mean."],
  ["Das löscht oder überschreibt jeden Datensatz.", "Gib einen Filter für die gemeinten Datensätze an."],
)

export const merge = advice(
  ["This merges changes into a shared branch.", "Report the state of the checks, and leave the merge to the owner."],
  [
    "Das mergt Änderungen in einen geteilten Branch.",
    "Berichte den Stand der Prüfungen und überlasse den Merge dem Besitzer.",
  ],
)

const FEATURE_BRANCH = {
  en: "Commit to a feature branch, and open a pull request.",
  de: "Committe auf einen Feature-Branch und öffne einen Pull Request.",
}

export const push = advice(
  ["This pushes to a protected branch.", FEATURE_BRANCH.en],
  ["Das pusht auf einen geschützten Branch.", FEATURE_BRANCH.de],
)

export const branch = (name: string | undefined): Phrase =>
  name === undefined
    ? phrase(
        "The call names no branch, so it is the default one.",
        "Der Aufruf nennt keinen Branch, also ist es der Standard-Branch.",
      )
    : phrase(`The branch is ${name}.`, `Der Branch ist ${name}.`)

export const rewrite = advice(
  ["This deletes or overwrites a branch on the remote.", FEATURE_BRANCH.en],
  ["Das löscht oder überschreibt einen Branch auf dem Remote.", FEATURE_BRANCH.de],
)

export const release = advice(
  ["This makes or changes a release or a tag.", "Prepare the release notes, and leave the release to the owner."],
  [
    "Das erstellt oder ändert ein Release oder einen Tag.",
    "Bereite die Release Notes vor und überlasse das Release dem Besitzer.",
  ],
)

export const publish = advice(
  ["This publishes something, or changes what is published.", "Show the owner a draft first."],
  ["Das veröffentlicht etwas oder ändert Veröffentlichtes.", "Zeige dem Besitzer zuerst einen Entwurf."],
)

const OTHER_STAGE = { en: "Name a preview or staging target.", de: "Nenne ein Vorschau- oder Staging-Ziel." }

export const deploy = advice(
  ["This deploys to a system that may be production.", OTHER_STAGE.en],
  ["Das deployt auf ein System, das Produktion sein kann.", OTHER_STAGE.de],
)

export const live = advice(
  ["This changes or interrupts a live system.", OTHER_STAGE.en],
  ["Das ändert oder unterbricht ein laufendes System.", OTHER_STAGE.de],
)
