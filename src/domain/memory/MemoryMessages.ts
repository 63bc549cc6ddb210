import { phrase } from "../base/Phrase.ts"

export const failed = phrase(
  (cause: string) => `Memory sync failed (see watchdeck memory status): ${cause}`,
  (cause) => `Memory-Sync fehlgeschlagen (siehe watchdeck memory status): ${cause}`,
)

export const held = phrase(
  (files: string) => `Memory sync holds back ${files} (see watchdeck memory status)`,
  (files) => `Memory-Sync hält ${files} zurück (siehe watchdeck memory status)`,
)

export const conflict = phrase(
  (files: string) => `Memory conflict in ${files}: the other version was saved (see watchdeck memory status)`,
  (files) => `Memory-Konflikt in ${files}: die andere Fassung wurde gespeichert (siehe watchdeck memory status)`,
)
