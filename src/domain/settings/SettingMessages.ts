import { phrase } from "../base/Phrase.ts"

export const wrongValue = phrase(
  (place: string, key: string, value: string, allowed: string) =>
    `${place}: "${key}" cannot be ${value}. Allowed: ${allowed}.`,
  (place, key, value, allowed) => `${place}: "${key}" darf nicht ${value} sein. Erlaubt: ${allowed}.`,
)

export const unreadable = phrase(
  (place: string, cause: string) =>
    `${place} cannot be read (${cause}). Until you fix it, it can only tighten the gates.`,
  (place, cause) =>
    `${place} ist nicht lesbar (${cause}). Bis zur Reparatur kann die Datei die Prüfungen nur verschärfen.`,
)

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
