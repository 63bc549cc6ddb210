import { phrase } from "../base/Phrase.ts"
import type { Profile } from "../gate/Profile.ts"

export const name = phrase<Readonly<Record<Profile, string>>>(
  { relaxed: "relaxed", balanced: "balanced", strict: "strict" },
  { relaxed: "locker", balanced: "ausgewogen", strict: "streng" },
)

export const summary = phrase<Readonly<Record<Profile, string>>>(
  {
    relaxed: "Known traps, destructive commands and collisions run with a warning. Tampering with watchdeck asks.",
    balanced: "Known traps are refused. Destructive commands, collisions and tampering with watchdeck ask once.",
    strict: "Known traps, destructive commands, collisions and tampering with watchdeck are refused.",
  },
  {
    relaxed:
      "Bekannte Fallen, zerstörende Befehle und Kollisionen laufen mit Warnung. Eingriffe in watchdeck fragen nach.",
    balanced:
      "Bekannte Fallen werden abgelehnt. Zerstörende Befehle, Kollisionen und Eingriffe in watchdeck fragen einmal nach.",
    strict: "Bekannte Fallen, zerstörende Befehle, Kollisionen und Eingriffe in watchdeck werden abgelehnt.",
  },
)

export const always = phrase(
  "In every profile, printing a secret is refused, and a push to main, a release or a production deploy needs two yeses.",
  "In jedem Profil wird die Ausgabe von Geheimnissen abgelehnt, und ein Push auf main, ein Release oder ein Produktiv-Deployment braucht zwei Ja.",
)

export const current = phrase(
  (profile: string, origin: string) =>
    `The profile is ${profile} (${origin === "default" ? "the default" : `from ${origin}`}).`,
  (profile, origin) => `Das Profil ist ${profile} (${origin === "default" ? "Voreinstellung" : `aus ${origin}`}).`,
)

export const unknown = phrase(
  (word: string) => `"${word}" is not a profile. The profiles are relaxed, balanced and strict.`,
  (word) => `"${word}" ist kein Profil. Die Profile heißen locker, ausgewogen und streng.`,
)

export const offer = phrase("How strict should watchdeck be?", "Wie streng soll watchdeck sein?")
export const offerHint = phrase(
  "click, or ctrl+x then tab · /profile explains",
  "klicken oder Strg+X, dann Tab · /profile erklärt",
)
export const close = phrase("close", "schließen")
export const chosen = phrase(
  (profile: string) => `The profile is now ${profile}.`,
  (profile) => `Das Profil ist jetzt ${profile}.`,
)

export const outranked = phrase(
  (saved: string, profile: string, origin: string) =>
    `Saved ${saved}, but here ${origin} overrides it with ${profile}.`,
  (saved, profile, origin) => `Gespeichert ist ${saved}, aber hier gilt wegen ${origin} ${profile}.`,
)

export const notSaved = phrase(
  (cause: string) => `The profile could not be saved (${cause}). In a shell, use: watchdeck config set profile`,
  (cause) => `Das Profil konnte nicht gespeichert werden (${cause}). In einer Shell: watchdeck config set profile`,
)
