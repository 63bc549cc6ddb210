import * as Effect from "effect/Effect"
import * as Refresh from "../programs/orchestrator/Refresh.ts"
import * as Schedule from "../programs/orchestrator/Schedule.ts"
import type { Runtime } from "./Runtime.ts"

/** Polls the collector in the background. First signs of use are looked for at the start and with each prompt. */
export const poll = ({ later, listeners }: Runtime): void => {
  let hasLooked = false
  listeners.push(
    Effect.fnUntraced(function* ({ _tag }) {
      if (_tag !== "Tick" && _tag !== "Started" && _tag !== "Prompted") return
      if (yield* Schedule.claim(!hasLooked || _tag !== "Tick")) later(Refresh.run)
      hasLooked = true
    }),
  )
}
