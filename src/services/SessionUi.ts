import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type { Question } from "../bridge/protocol.d.ts"

export type { Question }

/** The dialog could not be shown. This never means that the user refused. */
export class NoDialog extends Data.TaggedError("NoDialog")<{
  readonly reason: string
  /** The `dontAsk` mode and `--disallowedTools` both take the host's question dialog away. */
  readonly isSwitchedOff?: boolean
}> {}

/** The owner said no from the deck or the command line. `denial` is the text for the model, with their reason. */
export class Denied extends Data.TaggedError("Denied")<{ readonly denial: string }> {}

/** The session as its owner and its model see it. */
export class SessionUi extends Context.Service<
  SessionUi,
  {
    /** Whether a person could answer right now. */
    readonly isAttended: Effect.Effect<boolean>
    /** The index of the option picked, or nothing for any other answer. Interrupting closes the dialog. */
    readonly ask: (question: Question) => Effect.Effect<number | undefined, NoDialog | Denied>
    /** A line for the owner. */
    readonly toast: (text: string) => Effect.Effect<void>
    /** Context for the model. It is handed over at the session's start or with the next prompt. */
    readonly tell: (text: string) => Effect.Effect<void>
    /** Has the status line and the band drawn again. Only the engine can. */
    readonly redraw: Effect.Effect<void>
  }
>()("watchdeck/SessionUi") {}
