/** Reads what a session said and did. Sessions are named by their ids in the list. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Conversation from "../../domain/sessions/Conversation.ts"
import { SessionError } from "./SessionError.ts"

export class Conversations extends Context.Service<
  Conversations,
  {
    /** Quick enough to be read again whenever the session's row changes. */
    readonly overview: (session: string) => Effect.Effect<Conversation.Overview, SessionError>
    /** The page that another one names as `earlier`. */
    readonly page: (session: string, name: string) => Effect.Effect<Conversation.Page, SessionError>
    readonly diff: (session: string) => Effect.Effect<ReadonlyArray<Conversation.FileDiff>, SessionError>
    /** The owner has seen the last reply, so the row is no longer unread in any deck. */
    readonly markRead: (session: string) => Effect.Effect<void, SessionError>
  }
>()("watchdeck/Conversations") {}

// PLACEHOLDER
const notBuilt = () => Effect.fail(new SessionError({ message: "Not built yet." }))
export const layer: Layer.Layer<Conversations> = Layer.succeed(Conversations, {
  overview: notBuilt,
  page: notBuilt,
  diff: notBuilt,
  markRead: notBuilt,
})
