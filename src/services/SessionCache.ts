import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

/** What the mod remembers of its session, which the host may change under it. */
export class SessionCache extends Context.Service<
  SessionCache,
  {
    /** `/clear`, a resume and a handoff change the id. Gives the id that was left behind, if there is one. */
    readonly refresh: Effect.Effect<string | undefined>
  }
>()("watchdeck/SessionCache") {}
