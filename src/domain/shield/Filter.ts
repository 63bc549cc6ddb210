/** The shield over a stream of bytes, each held in one character. */
import type { Language } from "../messages/Phrase.ts"
import * as Placeholder from "./Placeholder.ts"
import * as PrivateKey from "./PrivateKey.ts"
import * as Shield from "./Shield.ts"

/** Splits the input so far into what can be masked now, and what must wait: half a line, or half a private key. */
export const feed = (held: string, chunk: string): readonly [ready: string, waiting: string] => {
  const text = held + chunk
  const end = chunk.includes("\n") ? text.lastIndexOf("\n", PrivateKey.openAt(text)) + 1 : 0
  return end === 0 ? ["", text] : [text.slice(0, end), text.slice(end)]
}

export const maskBytes = (bytes: string, language: Language): string =>
  Shield.redactWith(bytes, (removed) =>
    String.fromCharCode(...new TextEncoder().encode(Placeholder.format(removed, language))),
  ).value
