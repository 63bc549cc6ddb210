/** What the rules for servers and other live systems say. */
import { phrase, type Phrase } from "../../base/Phrase.ts"
import * as Text from "../../base/Text.ts"
import { advice } from "./GateMessages.ts"

export const service = advice(
  ["This changes a live server.", "Only look, as with `ssh HOST systemctl status NAME`, or use a staging host."],
  [
    "Das ändert einen Live-Server.",
    "Sieh nur nach, etwa mit `ssh HOST systemctl status NAME`, oder nimm einen Staging-Host.",
  ],
)

export const file = advice(
  ["This changes files on a live server.", "Put the file in its temporary folder first: `scp FILE HOST:/tmp/`."],
  [
    "Das ändert Dateien auf einem Live-Server.",
    "Lege die Datei zuerst in dessen temporären Ordner: `scp FILE HOST:/tmp/`.",
  ],
)

export const host = (name: string): Phrase =>
  phrase(`The host is ${Text.visible(name)}.`, `Der Host ist ${Text.visible(name)}.`)

export const settings = advice(
  [
    "This changes production. The app's settings or state change without a deploy.",
    "Name a preview or staging target, as in `vercel env add NAME preview`.",
  ],
  [
    "Das ändert die Produktion. Einstellungen oder Zustand der App ändern sich ohne Deployment.",
    "Nenne ein Vorschau- oder Staging-Ziel, etwa `vercel env add NAME preview`.",
  ],
)

export const dns = advice(
  ["This changes the DNS or CDN of a live site.", "Show the owner the current state and the change that you plan."],
  ["Das ändert DNS oder CDN einer Live-Website.", "Zeige dem Besitzer den jetzigen Stand und die geplante Änderung."],
)

export const ci = advice(
  [
    "This changes the secrets or settings of your CI. A replaced secret cannot be read back.",
    "See what is set with `gh secret list`, and leave the change to the owner.",
  ],
  [
    "Das ändert Geheimnisse oder Einstellungen der CI. Ein ersetztes Geheimnis lässt sich nicht mehr lesen.",
    "Sieh mit `gh secret list` nach, was gesetzt ist, und überlasse die Änderung dem Besitzer.",
  ],
)

export const api = advice(
  [
    "This changes a live site or a repository's settings.",
    "Read the current state with a GET request, and show the owner the change.",
  ],
  [
    "Das ändert eine Live-Website oder die Einstellungen eines Repositorys.",
    "Lies den Stand mit einer GET-Anfrage und zeige dem Besitzer die Änderung.",
  ],
)

export const workflow = advice(
  [
    "This starts a deploy or a release, judging by the workflow's name.",
    "Read it with `gh workflow view NAME --yaml`, or name a staging target.",
  ],
  [
    "Das startet dem Namen des Workflows nach ein Deployment oder Release.",
    "Lies ihn mit `gh workflow view NAME --yaml` oder nenne ein Staging-Ziel.",
  ],
)

export const database = advice(
  ["This changes a production database.", "Try it on a local copy, and show the owner what it changes."],
  [
    "Das ändert eine Produktionsdatenbank.",
    "Probiere es an einer lokalen Kopie und zeige dem Besitzer, was es ändert.",
  ],
)
