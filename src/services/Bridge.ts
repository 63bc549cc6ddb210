/** The engine's calls to Claude Code. The bridge carries out each call with the host's own API. */
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type { HostMethod, HostParams, HostResult } from "../domain/claude/Protocol.ts"

export class BridgeError extends Data.TaggedError("BridgeError")<{
  readonly method: HostMethod
  readonly reason: string
}> {
  override get message(): string {
    return `Claude Code's ${this.method} call failed: ${this.reason}`
  }
}

export class Bridge extends Context.Service<
  Bridge,
  {
    /** Interrupting the call aborts it in the host. */
    readonly call: <Method extends HostMethod>(
      method: Method,
      params: HostParams<Method>,
    ) => Effect.Effect<HostResult<Method>, BridgeError>
    /** Does not wait for the host. */
    readonly notify: <Method extends HostMethod>(method: Method, params: HostParams<Method>) => Effect.Effect<void>
  }
>()("watchdeck/Bridge") {}

export const call = <Method extends HostMethod>(
  method: Method,
  params: HostParams<Method>,
): Effect.Effect<HostResult<Method>, BridgeError, Bridge> => Bridge.use((bridge) => bridge.call(method, params))
