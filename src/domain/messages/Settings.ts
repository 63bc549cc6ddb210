import { phrase } from "./Phrase.ts"

export const wrongValue = phrase(
  (place: string, key: string, value: string, allowed: string) =>
    `${place}: "${key}" cannot be ${value}. Allowed: ${allowed}.`,
  (place, key, value, allowed) => `${place}: "${key}" darf nicht ${value} sein. Erlaubt: ${allowed}.`,
)

export const unreadable = phrase(
  (place: string, cause: string) => `${place} cannot be read (${cause}). Its settings do not apply until it is mended.`,
  (place, cause) => `${place} ist nicht lesbar (${cause}). Die Einstellungen daraus gelten erst nach der Reparatur.`,
)
