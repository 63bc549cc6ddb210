import { phrase } from "./Phrase.ts"

export const denied = phrase(
  (reason: string) => `The owner denied this call through watchdeck.${reason && ` Reason: ${reason}`}`,
  (reason) => `Dieser Aufruf wurde über watchdeck abgelehnt.${reason && ` Grund: ${reason}`}`,
)
