/** Ways to go on after a failure and leave its cause in the log. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"

const recover =
  (level: "Info" | "Warn") =>
  <const B>(what: string, fallback: B) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A | B, never, R> =>
    Effect.catch(work, (error) => Effect.as(Effect.logWithLevel(level)(what, error), fallback))

/** Gives the fallback in place of a failure, which `doctor` then shows. `what` is a sentence that says what was lost. */
export const orElse: ReturnType<typeof recover> = recover("Warn")

/** The same for a failure that is ordinary on some machines, such as a missing program. `doctor` does not show it. */
export const orElseQuietly: ReturnType<typeof recover> = recover("Info")

export const ignore = (what: string): (<A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<void, never, R>) =>
  Effect.ignore({ log: "Warn", message: what })

/** Also survives a bug. For work whose failure must not take other work with it. */
export const isolate =
  (what: string) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<void, never, R> =>
    Effect.catchCause(Effect.asVoid(work), (cause) =>
      Cause.hasInterruptsOnly(cause) ? Effect.void : Effect.logWarning(what, cause),
    )
