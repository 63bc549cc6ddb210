/** Names that differ between processes. They are not secret. */
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"

/** At most 13 digits, which is all that a number holds exactly. */
export const hex = (digits: number): Effect.Effect<string> =>
  Effect.map(Random.next, (fraction) =>
    Math.floor(fraction * 16 ** digits)
      .toString(16)
      .padStart(digits, "0"),
  )
