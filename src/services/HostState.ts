import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { BridgeError } from "./Bridge.ts"

/** What the engine remembers of its session, which the host may change without telling it. */
export class HostState extends Context.Service<
  HostState,
  {
    /** Asks the host again. `/clear`, a resume and a handoff change the id; then this returns the previous one. */
    readonly refresh: Effect.Effect<string | undefined, BridgeError>
    readonly isAttended: Effect.Effect<boolean>
  }
>()("watchdeck/HostState") {}
