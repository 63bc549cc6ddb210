/** The guard in the mod. It rules before the host's permission check, and asks after it, just before the call runs. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Checked } from "../../../plugin/contract/Guard.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Ruling from "../../domain/guard/Ruling.ts"
import * as ToolInput from "../../domain/guard/ToolInput.ts"
import type { Call } from "../../domain/session/Event.ts"
import type { InSession } from "../../services/Core.ts"
import type { Listener } from "../session/Listener.ts"
import * as Check from "./Check.ts"
import * as Hold from "./Hold.ts"
import * as Turns from "./Turns.ts"

export interface TwoSteps {
  readonly check: (call: Call) => Effect.Effect<Checked, never, InSession>
  /** The text that refuses the call, or nothing if it may run. */
  readonly hold: (call: Call) => Effect.Effect<string | undefined, never, InSession>
  readonly observe: Listener
}

export const make = (): TwoSteps => {
  /** Rulings between the two steps, by call id. */
  const checked = new Map<string, { readonly call: Call; readonly ruling: Ruling.Ruling; readonly at: number }>()
  const inTurn = Turns.make()

  const check = Effect.fnUntraced(function* (call: Call): Effect.fn.Return<Checked, never, InSession> {
    const ruling = yield* Check.rule(call)
    const reason = yield* Check.refusal(call, ruling)
    if (reason !== undefined) return { _tag: "Refused", reason }
    checked.set(call.id, { call, ruling, at: yield* Clock.currentTimeMillis })
    return { _tag: "Passed", asksInFull: Questions.coverWhole(call.tool, ToolInput.subject(call), ruling) }
  })

  const hold = Effect.fnUntraced(function* (call: Call) {
    const earlier = checked.get(call.id)
    checked.delete(call.id)
    // Whoever answered the host's dialog may have changed the call.
    const stands =
      earlier !== undefined &&
      ToolInput.isSame(earlier.call, call) &&
      Ruling.stillStands(earlier.ruling, (yield* Clock.currentTimeMillis) - earlier.at)
    const ruling = stands ? earlier.ruling : yield* Check.rule(call)
    return yield* Ruling.asks(ruling) ? inTurn(Hold.hold(call, ruling)) : Hold.hold(call, ruling)
  })

  // A call that the host went on to deny never comes back for its ruling.
  const observe: Listener = ({ _tag }) => (_tag === "TurnEnded" ? Effect.sync(() => checked.clear()) : Effect.void)

  return { check, hold, observe }
}
