/** A prompt that the owner sends to a session from outside. */
import * as Schema from "effect/Schema"

export const Prompt = Schema.Struct({
  /** Chosen by the sender. A session takes a prompt with the same id only once, so it is safe to send one again. */
  id: Schema.String.check(Schema.isPattern(/^[0-9a-f]{12}$/)),
  text: Schema.String,
  /** It enters the running turn, instead of waiting for its end. */
  isNow: Schema.Boolean,
})
export type Prompt = typeof Prompt.Type

/** `started`: it began a turn. `entered`: it joined the running turn. `queued`: it begins a turn after that one. */
export const Delivery = Schema.Literals(["started", "entered", "queued"])
export type Delivery = typeof Delivery.Type
