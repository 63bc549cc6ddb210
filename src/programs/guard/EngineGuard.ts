/** The guard in the engine. It rules before the host's permission check, and asks after it, just before the call runs. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Semaphore from "effect/Semaphore"
import type { Checked, Decision } from "../../bridge/protocol.d.ts"
import type { Call, SessionEvent } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Ruling from "../../domain/guard/Ruling.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import type { Session } from "../../services/Session.ts"
import type { SessionUi } from "../../services/SessionUi.ts"
import type { Settings } from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import type { Snapshots } from "../snapshots/Snapshots.ts"

export class EngineGuard extends Context.Service<
  EngineGuard,
  {
    readonly check: (
      call: Call,
    ) => Effect.Effect<Checked, never, Environment | Files | Git | Processes | Session | SessionUi | Settings | State>
    readonly hold: (
      call: Call,
    ) => Effect.Effect<
      Decision,
      never,
      Environment | Files | Git | Processes | Session | SessionUi | Settings | State | Snapshots
    >
    readonly observe: (event: SessionEvent) => Effect.Effect<void>
  }
>()("watchdeck/EngineGuard") {}

/** The gate is most of the engine's code, and a session can start without it. So the first tool call loads it. */
const loadSteps = Effect.promise(() => Promise.all([import("./Check.ts"), import("./Hold.ts")]))

export const layer: Layer.Layer<EngineGuard> = Layer.effect(
  EngineGuard,
  Effect.gen(function* () {
    /** Rulings between the two steps, by call id. */
    const checked = new Map<string, { readonly call: Call; readonly ruling: Ruling.Ruling; readonly at: number }>()
    // One call is asked about at a time. Otherwise a first question would hide another call's second until that expires.
    const inTurn = (yield* Semaphore.make(1)).withPermits(1)

    const steps = yield* Effect.cached(Effect.uninterruptible(loadSteps))

    const check = Effect.fnUntraced(function* (
      call: Call,
    ): Effect.fn.Return<
      Checked,
      never,
      Environment | Files | Git | Processes | Session | SessionUi | Settings | State
    > {
      const [Check] = yield* steps
      const ruling = yield* Check.rule(call)
      const decision = yield* Check.decide(call, ruling)
      if (decision._tag === "Refuse") return decision
      const clearedMs = Ruling.clearedMs(ruling)
      if (clearedMs > 0) checked.delete(call.id)
      else checked.set(call.id, { call, ruling, at: yield* Clock.currentTimeMillis })
      return { _tag: "Continue", asksInFull: Questions.showWholeCall(ToolCall.decode(call), ruling), clearedMs }
    })

    const hold = Effect.fnUntraced(function* (call: Call) {
      const [Check, Hold] = yield* steps
      const earlier = checked.get(call.id)
      checked.delete(call.id)
      // Whoever answered the host's dialog may have changed the call.
      const isValid =
        earlier !== undefined &&
        ToolCall.isSame(earlier.call, call) &&
        Ruling.isStillValid(earlier.ruling, (yield* Clock.currentTimeMillis) - earlier.at)
      const ruling = isValid ? earlier.ruling : yield* Check.rule(call)
      return yield* Hold.decide(call, ruling, inTurn)
    })

    // A call that the host denies never reaches `hold`, so its ruling is dropped here.
    const observe = ({ _tag }: SessionEvent) =>
      _tag === "TurnEnded" ? Effect.sync(() => checked.clear()) : Effect.void

    return { check, hold, observe }
  }),
)
