/** What the gate says about a `git push`: the risk for the owner, and the rule's clause for `explain`. */
import { type Language, type Phrase, phrase } from "../../base/Phrase.ts"
import * as Text from "../../base/Text.ts"
import * as Shield from "../../shield/Shield.ts"
import type { Clause, Objection } from "../push/Push.ts"
import type { Advice } from "../Rule.ts"
import { advice as fixedAdvice } from "./GateMessages.ts"

export const general = fixedAdvice(
  ["This pushes to a remote repository.", "Push a feature branch in a call of its own: `git push -u origin HEAD`."],
  [
    "Das pusht in ein entferntes Repository.",
    "Pushe einen Feature-Branch in einem eigenen Aufruf: `git push -u origin HEAD`.",
  ],
)

export type Risk =
  | { readonly _tag: "Unknown" | "Mirror" | "AllBranches" | "AllTags" }
  | { readonly _tag: "Deletes" | "Tag"; readonly name: string }
  | {
      readonly _tag: "Commits"
      readonly name: string
      /** Unknown if the line makes commits first, or if git cannot tell. */
      readonly count: number | undefined
      readonly isForced: boolean
      /** The commits on the remote that a forced push removes. */
      readonly dropped: number
      /** An earlier command may check out another branch. */
      readonly isUncertain: boolean
    }

const inEnglish = (risk: Risk): string => {
  switch (risk._tag) {
    case "Unknown":
      return general.en.reason
    case "Mirror":
      return "This overwrites or deletes branches on the remote to match the local ones."
    case "AllBranches":
      return "This pushes all branches."
    case "AllTags":
      return "This pushes all tags."
    case "Deletes":
      return `This deletes ${risk.name} on the remote.`
    case "Tag":
      return `This pushes the tag ${risk.name}.`
    case "Commits":
      return [
        risk.isForced ? "This force-pushes" : "This pushes",
        risk.count ? ` ${Text.count(risk.count, "commit")}` : "",
        ` to ${risk.name}`,
        risk.dropped > 0 ? ` and drops ${Text.count(risk.dropped, "commit")} there` : "",
        risk.isUncertain ? ", unless an earlier command changes the branch." : ".",
      ].join("")
  }
}

const inGerman = (risk: Risk): string => {
  switch (risk._tag) {
    case "Unknown":
      return general.de.reason
    case "Mirror":
      return "Das überschreibt oder löscht Branches auf dem Remote, damit sie den lokalen gleichen."
    case "AllBranches":
      return "Das pusht alle Branches."
    case "AllTags":
      return "Das pusht alle Tags."
    case "Deletes":
      return `Das löscht ${risk.name} auf dem Remote.`
    case "Tag":
      return `Das pusht den Tag ${risk.name}.`
    case "Commits":
      return [
        risk.isForced ? "Das pusht mit Force" : "Das pusht",
        risk.count ? ` ${Text.count(risk.count, "Commit")}` : "",
        ` nach ${risk.name}`,
        risk.dropped > 0 ? ` und verwirft dort ${Text.count(risk.dropped, "Commit")}` : "",
        risk.isUncertain ? ", sofern kein voriger Befehl den Branch wechselt." : ".",
      ].join("")
  }
}

const afterFetch = phrase(
  "Add --force-if-includes to the push, or run it in a call of its own.",
  "Ergänze den Push um --force-if-includes oder führe ihn in einem eigenen Aufruf aus.",
)

export const advice = (risk: Risk, notRoutine: Objection | undefined): Phrase<Advice> => {
  const say = (language: Language, reason: string): Advice => ({
    reason: Text.clip(Text.visible(Shield.mask(reason, language)), 300),
    replacement: notRoutine?.clause === "fetch" ? afterFetch[language] : general[language].replacement,
  })
  return phrase(say("en", inEnglish(risk)), say("de", inGerman(risk)))
}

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
    lease: "Lease: % has commits that were never on the local branch.",
    fetch: "Lease: % runs first and may fetch commits, which the lease then no longer protects.",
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
    lease: "Lease: % hat Commits, die nie auf dem lokalen Branch waren.",
    fetch: "Lease: Zuerst läuft %, was Commits holen kann, die der Lease dann nicht mehr schützt.",
  },
)

const trust = phrase(
  { covers: "It is a routine push, which `watchdeck trust` covers.", fails: "Trust does not cover it." },
  { covers: "Es ist ein Routine-Push, den `watchdeck trust` abdeckt.", fails: "Vertrauen deckt ihn nicht ab." },
)

/** Why the push is not plain, and whether trust covers it. */
export const clause = (notPlain: Objection, notRoutine: Objection | undefined): Phrase => {
  const say = (language: Language): string => {
    const spell = ({ clause: row, about }: Objection): string => clauses[language][row].split("%").join(about)
    const { covers, fails } = trust[language]
    const sentences = [spell(notPlain), ...(notRoutine === undefined ? [covers] : [fails, spell(notRoutine)])]
    return [...new Set(sentences)].join(" ")
  }
  return phrase(say("en"), say("de"))
}
