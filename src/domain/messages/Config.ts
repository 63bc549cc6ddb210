/** Keys that have no effect where they stand. */
import { phrase } from "./Phrase.ts"

export const noEffect = phrase(
  (place: string, key: string, hint: string) => `${place}: "${key}" has no effect. ${hint}`,
  (place, key, hint) => `${place}: "${key}" hat keine Wirkung. ${hint}`,
)

export const onlyGates = phrase(
  "A repository can only tighten the gates.",
  "Ein Repository kann die Prüfungen nur verschärfen.",
)

export const didYouMean = phrase(
  (key: string) => `Did you mean "${key}"?`,
  (key) => `Meintest du "${key}"?`,
)

export const seeList = phrase("`watchdeck config` lists the settings.", "`watchdeck config` zeigt alle Einstellungen.")
