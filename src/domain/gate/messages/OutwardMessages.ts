import { type Phrase, phrase } from "../../base/Phrase.ts"
import type { Clause, Objection } from "../push/Push.ts"
import { advice } from "./GateMessages.ts"

export const push = advice(
  [
    "This is not a plain push of a feature branch.",
    "Push a feature branch in a call of its own: `git push -u origin HEAD`.",
  ],
  [
    "Das ist kein einfacher Push eines Feature-Branches.",
    "Pushe einen Feature-Branch in einem eigenen Aufruf: `git push -u origin HEAD`.",
  ],
)

/** `%` stands for the option, branch, key or command at fault. */
const clauses = phrase<Readonly<Record<Clause, string>>>(
  {
    options: "Options: a plain push does not use %.",
    destination: "Destination: this pushes to %. A plain push goes to one unprotected branch on a configured remote.",
    settings: "Push settings: % in git's config changes what is pushed, or where.",
    folder: "Folder: it is unknown or unreadable, or the earlier git commands run in another one (%).",
    commands: "Earlier commands: % runs first and could change the push.",
    redirections: "Earlier redirections: % is written first.",
    variables: "Variables set: % is not known to be harmless.",
    hooks: "Hooks: an earlier command can trigger %.",
    repository: "The repository: through %, an earlier git step could start another program.",
    unmeasured: "Git could not be read (%).",
  },
  {
    options: "Optionen: Ein einfacher Push nutzt % nicht.",
    destination:
      "Ziel: Das pusht nach %. Ein einfacher Push geht auf einen ungeschützten Branch eines bekannten Remotes.",
    settings: "Push-Einstellungen: % in der Git-Konfiguration ändert, was gepusht wird oder wohin.",
    folder: "Ordner: Er ist unbekannt oder nicht lesbar, oder vorige Git-Befehle laufen in einem anderen (%).",
    commands: "Vorige Befehle: Zuerst läuft %, was den Push ändern könnte.",
    redirections: "Vorige Umleitungen: Zuerst wird % geschrieben.",
    variables: "Gesetzte Variablen: % ist nicht als harmlos bekannt.",
    hooks: "Hooks: Ein voriger Schritt kann % auslösen.",
    repository: "Das Repository: Über % könnte ein voriger Git-Schritt ein anderes Programm starten.",
    unmeasured: "Git ließ sich nicht lesen (%).",
  },
)

export const clause = ({ clause: row, about }: Objection): Phrase =>
  phrase(clauses.en[row].split("%").join(about), clauses.de[row].split("%").join(about))

export const otherPush = advice(
  ["This changes a remote repository.", "Push a feature branch instead: `git push -u origin HEAD`."],
  ["Das ändert ein entferntes Repository.", "Pushe stattdessen einen Feature-Branch: `git push -u origin HEAD`."],
)

export const merge = advice(
  ["This merges a pull request.", "Check it with `gh pr checks` and leave the merge to the owner."],
  ["Das mergt einen Pull Request.", "Prüfe den Stand mit `gh pr checks` und überlasse den Merge dem Besitzer."],
)

export const release = advice(
  [
    "This makes or changes a release.",
    "Do a dry run, as in `npx semantic-release --dry-run`, and leave the release to the owner.",
  ],
  [
    "Das erstellt oder ändert ein Release.",
    "Mache einen Probelauf, etwa mit `npx semantic-release --dry-run`, und überlasse das Release dem Besitzer.",
  ],
)

export const publish = advice(
  ["This publishes or changes a package in a registry.", "Do a dry run, as in `npm publish --dry-run`."],
  ["Das veröffentlicht oder ändert ein Paket in einer Registry.", "Mache einen Probelauf: `npm publish --dry-run`."],
)

export const image = advice(
  ["This pushes an image or a chart to a registry.", "Build it without pushing: `docker build -t NAME .`."],
  ["Das lädt ein Image oder Chart in eine Registry.", "Baue es ohne Push: `docker build -t NAME .`."],
)

export const deploy = advice(
  ["This changes production.", "Name a preview or staging target, as in `fly deploy -a app-staging`."],
  ["Das ändert die Produktion.", "Nenne ein Vorschau- oder Staging-Ziel, etwa `fly deploy -a app-staging`."],
)

export const infrastructure = advice(
  [
    "This changes production. Nothing marks this infrastructure as staging or development.",
    "Show the change first, as in `terraform plan`.",
  ],
  [
    "Das ändert die Produktion. Nichts weist diese Infrastruktur als Staging oder Entwicklung aus.",
    "Zeige die Änderung zuerst, etwa mit `terraform plan`.",
  ],
)

export const cluster = advice(
  [
    "This changes production. It writes to a production cluster or namespace.",
    "Show the change first: `kubectl diff -f FILE`.",
  ],
  [
    "Das ändert die Produktion. Es schreibt in einen Produktions-Cluster oder -Namespace.",
    "Zeige die Änderung zuerst: `kubectl diff -f FILE`.",
  ],
)

export const script = advice(
  [
    "This changes production or publishes a release, judging by the script's name.",
    "Read it first, or name a staging target: `make deploy ENV=staging`.",
  ],
  [
    "Das ändert dem Namen des Skripts nach die Produktion oder veröffentlicht ein Release.",
    "Lies es zuerst oder nenne ein Staging-Ziel: `make deploy ENV=staging`.",
  ],
)
