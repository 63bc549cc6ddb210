/** Starts new sessions and reopens lost ones, each in a tmux window or tab of its own. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Task } from "../../domain/terminal/Task.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import type { State } from "../../services/State.ts"
import * as LostSessions from "../sessions/LostSessions.ts"
import { SessionError } from "../sessions/SessionError.ts"
import * as SessionReader from "../sessions/SessionReader.ts"
import * as FolderSearch from "./FolderSearch.ts"
import * as NewSession from "./NewSession.ts"
import { fail } from "./TerminalCommand.ts"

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

type Needs = Environment | Files | Git | Processes | State

export const layer: Layer.Layer<Launcher, never, Needs> = Layer.effect(
  Launcher,
  Effect.gen(function* () {
    const context = yield* Effect.context<Needs>()
    const attempt = <A>(what: string, work: Effect.Effect<A, Error, Needs>): Effect.Effect<A, SessionError> =>
      Effect.mapError(
        Effect.provideContext(work, context),
        ({ message }) => new SessionError({ message: `Cannot ${what}: ${message.replace(/\.$/, "")}.` }),
      )
    const dismiss = Effect.fnUntraced(function* (session: string) {
      const { rows } = yield* SessionReader.snapshotWithLost
      if (!rows.some((row) => row.id === session && SessionList.isLost(row)))
        return yield* fail("gone", "it is not lost")
      yield* LostSessions.dismiss(session)
    })
    return {
      suggest: yield* FolderSearch.make,
      start: (task) => attempt("start the session", NewSession.start(task)),
      resume: (session) => attempt("resume the session", NewSession.resume(session)),
      dismiss: (session) => attempt("dismiss the session", dismiss(session)),
    }
  }),
)
