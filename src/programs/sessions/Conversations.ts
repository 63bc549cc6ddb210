/** Reads what a session said and did. Sessions are named by their ids in the list. `LocalConversations` has the layer. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Conversation from "../../domain/sessions/Conversation.ts"
import type { SessionError } from "./SessionError.ts"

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
