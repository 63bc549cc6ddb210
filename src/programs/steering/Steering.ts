/** What the owner can make a running session do from outside. Sessions are named by their ids in the list. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Delivery, Prompt } from "../../domain/steering/Prompt.ts"
import type { UndoPreview } from "../../domain/steering/UndoPreview.ts"
import type { Core } from "../../services/Core.ts"
import { SessionError } from "../sessions/SessionError.ts"
import * as Orders from "./Orders.ts"
import * as Sending from "./Sending.ts"
import * as SessionUndo from "./SessionUndo.ts"

export class Steering extends Context.Service<
  Steering,
  {
    /** Returns within a few seconds, once the session has accepted the prompt. */
    readonly send: (session: string, prompt: Prompt) => Effect.Effect<Delivery, SessionError>
    /** Waits until the prompt with this id no longer waits. Gives the reason if it was returned, and otherwise null. */
    readonly awaitStart: (session: string, prompt: string) => Effect.Effect<string | null, SessionError>
    /** Waits for the end of the turn that took the prompt with this id, and gives its masked reply. */
    readonly awaitReply: (session: string, prompt: string) => Effect.Effect<string, SessionError>
    /** Also stops a running command and closes an open dialog. An idle session is left as it is. */
    readonly interrupt: (session: string) => Effect.Effect<void, SessionError>
    /** Has the session write a brief and continue from it in a fresh conversation. It returns once that has begun. */
    readonly handOff: (session: string) => Effect.Effect<void, SessionError>
    /** The session ends as if the owner had left it, so it is not lost. */
    readonly end: (session: string) => Effect.Effect<void, SessionError>
    /** For the session's newest snapshot that has something to put back. */
    readonly previewUndo: (session: string) => Effect.Effect<UndoPreview, SessionError>
    /** Gives a report of what was put back. */
    readonly undo: (session: string, snapshot: string) => Effect.Effect<string, SessionError>
  }
>()("watchdeck/Steering") {}

export const layer: Layer.Layer<Steering, never, Core> = Layer.effect(
  Steering,
  Effect.map(Effect.context<Core>(), (context) => {
    const run = <A>(work: Effect.Effect<A, { readonly message: string }, Core>): Effect.Effect<A, SessionError> =>
      work.pipe(
        Effect.mapError(({ message }) => new SessionError({ message })),
        Effect.provideContext(context),
      )
    return {
      send: (session, prompt) => run(Effect.andThen(Orders.tidy, Sending.send(session, prompt))),
      awaitStart: (session, prompt) => run(Sending.awaitStart(session, prompt)),
      awaitReply: (session, prompt) => run(Sending.awaitReply(session, prompt)),
      interrupt: (session) => run(Sending.command(session, "interrupt")),
      handOff: (session) => run(Sending.command(session, "handoff")),
      end: (session) => run(Sending.command(session, "end")),
      previewUndo: (session) => run(SessionUndo.preview(session)),
      undo: (session, snapshot) => run(SessionUndo.carryOut(session, snapshot)),
    }
  }),
)
