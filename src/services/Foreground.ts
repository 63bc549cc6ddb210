/** The terminal that this process was started in, and a child that takes it over. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Argv, Options, ProcessError } from "./Processes.ts"

export interface Child {
  readonly pid: number
  /** The exit status as a shell reports it: 128 plus the number of a signal that ended it. */
  readonly exit: Effect.Effect<number>
  /** Asks it to end, kills it if it has not after a while, and waits until it has ended. */
  readonly end: Effect.Effect<void>
}

export class Foreground extends Context.Service<
  Foreground,
  {
    /** The child gets the signals that are sent to this process. It is ended when the scope closes. */
    readonly start: (
      argv: Argv,
      options: Pick<Options, "cwd" | "env">,
    ) => Effect.Effect<Child, ProcessError, Scope.Scope>
    /** The status to exit with, once a signal has told this process to end. */
    readonly dismissal: Effect.Effect<number | undefined>
    /** When a key was last pressed, as far as the system tells. */
    readonly touchedAt: Effect.Effect<number>
    /** Draws a line over the child's top row. Without a text, clears it. */
    readonly banner: (text: string | undefined) => Effect.Effect<void>
  }
>()("watchdeck/Foreground") {}
