/** Programs that keep running while text goes to them and comes from them. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Argv, Options, Output, ProcessError } from "./Processes.ts"

export interface Pipe {
  /** The next piece of text, or nothing at the end. The writer is held up while nobody reads. */
  readonly read: Effect.Effect<string | undefined>
  /** A reader that has gone away is no error. */
  readonly write: (text: string) => Effect.Effect<void>
}

export interface Child extends Pipe {
  /** Waits for its end. Only the last part of `stderr` is kept. */
  readonly exit: Effect.Effect<Omit<Output, "stdout">>
}

export class Pipes extends Context.Service<
  Pipes,
  {
    /** The child has no terminal to prompt on, and ends with the scope. A write to it never waits. */
    readonly open: (argv: Argv, options: Pick<Options, "env">) => Effect.Effect<Child, ProcessError, Scope.Scope>
  }
>()("watchdeck/Pipes") {}
