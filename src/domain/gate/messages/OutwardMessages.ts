import { advice } from "./GateMessages.ts"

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
