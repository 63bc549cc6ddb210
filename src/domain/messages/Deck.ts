import { phrase } from "./Phrase.ts"

export const denied = phrase(
  (reason: string) => `The owner denied this call through watchdeck.${reason && ` Reason: ${reason}`}`,
  (reason) => `Dieser Aufruf wurde über watchdeck abgelehnt.${reason && ` Grund: ${reason}`}`,
)

export const changed = phrase(
  "The owner confirmed this call, but what it would do has changed since it was asked, so it did not run. Try it again to ask anew.",
  "Der Aufruf wurde bestätigt, aber seine Wirkung hat sich seit der Frage geändert. Er lief nicht. Ein neuer Versuch fragt erneut.",
)
