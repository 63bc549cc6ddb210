import { type Phrase, phrase } from "../../base/Phrase.ts"
import type { Advice } from "../Rule.ts"

type Pair = readonly [reason: string, replacement: string]

const pair = ([reason, replacement]: Pair): Advice => ({ reason, replacement })

/** What a rule says: why it objects, and what to do instead. */
/* @__NO_SIDE_EFFECTS__ */
export const advice = (en: Pair, de: Pair): Phrase<Advice> => phrase(pair(en), pair(de))

export const unjudged = phrase(
  {
    Syntax: pair(["The command does not parse, so it cannot be checked", "Correct the syntax and run it again."]),
    TooLarge: pair([
      "The command is too large to check: it is longer than 4 MB, holds over 500,000 commands, or expands to far more than its length",
      "Write long text with the Write tool, and split the command.",
    ]),
    TooSlow: pair(["The command takes more than 6 seconds to check", "Split it into smaller commands."]),
    TooDeep: pair(["The command is nested more than 64 levels deep, so it cannot be checked", "Split it into steps."]),
    NoCommand: pair(["The call has no command text, so it cannot be checked", "Pass the command as a string."]),
    Fault: pair(["The gate could not finish checking this call", "Split it into simpler calls."]),
  },
  {
    Syntax: pair([
      "Der Befehl lässt sich nicht parsen und daher nicht prüfen",
      "Korrigiere die Syntax und führe ihn erneut aus.",
    ]),
    TooLarge: pair([
      "Der Befehl ist zu groß für die Prüfung: länger als 4 MB, über 500.000 Befehle, oder er wächst beim Expandieren weit über seine Länge",
      "Schreibe langen Text mit dem Write-Tool und teile den Befehl auf.",
    ]),
    TooSlow: pair(["Die Prüfung des Befehls dauert länger als 6 Sekunden", "Teile ihn in kleinere Befehle auf."]),
    TooDeep: pair([
      "Der Befehl ist tiefer als 64 Ebenen verschachtelt und lässt sich nicht prüfen",
      "Teile ihn in Schritte auf.",
    ]),
    NoCommand: pair([
      "Der Aufruf enthält keinen Befehlstext und lässt sich nicht prüfen",
      "Übergib den Befehl als String.",
    ]),
    Fault: pair(["Die Prüfung dieses Aufrufs ließ sich nicht abschließen", "Teile ihn in einfachere Aufrufe auf."]),
  },
)

export const askTheOwner = phrase("Ask the owner how to go on.", "Frage den Besitzer, wie es weitergehen soll.")
