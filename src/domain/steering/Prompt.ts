/** A prompt that the owner sends to a session from outside. */
import * as Schema from "effect/Schema"
import * as Text from "../base/Text.ts"

export const MAX_BYTES = 256 * 1024

export const Prompt = Schema.Struct({
  /** Chosen by the sender. A session takes a prompt with the same id only once, so it is safe to send one again. */
  id: Schema.String.check(Schema.isPattern(/^[0-9a-f]{12}$/)),
  text: Schema.String,
  /** It enters the running turn, instead of waiting for its end. */
  isNow: Schema.Boolean,
})
export type Prompt = typeof Prompt.Type

/** `started`: it began a turn. `entered`: it joins the running turn. `queued`: it begins a turn after that one. */
export const Delivery = Schema.Literals(["started", "entered", "queued"])
export type Delivery = typeof Delivery.Type

export const TOO_LARGE = `A prompt may have at most ${MAX_BYTES / 1024} KB. Put the text in a file, and name the file in the prompt.`

/** Why no session takes this text, if none does. */
export const objection = (text: string): string | undefined => {
  if (Text.exceeds(text, MAX_BYTES)) return TOO_LARGE
  if (text.trim() === "") return "The prompt is empty."
  return text.trimStart().startsWith("/")
    ? "A prompt cannot begin with /, because slash commands run only in the session itself. Put a word before a path."
    : undefined
}
