import { phrase } from "../base/Phrase.ts"

export const changed = phrase(
  "The owner confirmed this call, but what it would do has changed since it was asked, so it did not run. If you try again, the owner is asked again.",
  "Der Aufruf wurde bestätigt, aber seine Wirkung hat sich seit der Frage geändert. Er lief nicht. Ein neuer Versuch fragt erneut.",
)
