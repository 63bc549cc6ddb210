/** Starts new sessions and reopens lost ones, each in a tmux window or tab of its own. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Task } from "../../domain/terminal/Task.ts"
import { SessionError } from "../sessions/SessionError.ts"

export class Launcher extends Context.Service<
  Launcher,
  {
    /** Folders that fit what was typed, written with `~`: recent projects first, then folders that complete the path. */
    readonly suggest: (typed: string) => Effect.Effect<ReadonlyArray<string>, SessionError>
    /** Gives what was opened, such as "a new tmux window". */
    readonly start: (task: Task) => Effect.Effect<string, SessionError>
    /** Gives the same, once the session runs again. Calls made at the same time take turns. */
    readonly resume: (session: string) => Effect.Effect<string, SessionError>
    /** Takes a lost session off the list for good. Its conversation stays. */
    readonly dismiss: (session: string) => Effect.Effect<void, SessionError>
  }
>()("watchdeck/Launcher") {}

// PLACEHOLDER
const notBuilt = () => Effect.fail(new SessionError({ message: "Not built yet." }))
export const layer: Layer.Layer<Launcher> = Layer.succeed(Launcher, {
  suggest: notBuilt,
  start: notBuilt,
  resume: notBuilt,
  dismiss: notBuilt,
})
