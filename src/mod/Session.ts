import * as Effect from "effect/Effect"
import type { Meter } from "../../plugin/contract/Hud.ts"
import type { SessionApi, SessionEvent } from "../../plugin/contract/Session.ts"
import * as HostMeter from "../programs/hud/Meter.ts"
import * as Feed from "../programs/session/Feed.ts"
import { Outbox } from "../services/Outbox.ts"
import type { Runtime } from "./Runtime.ts"

const TICK_MS = 2000
/** The start and end of a tool call are handled in batches, since each write keeps the host busy. */
const BATCH_MS = 600

export const make = ({ run, later, listeners }: Runtime, meter: Meter): SessionApi => {
  const { push, drain } = Feed.make({ measure: HostMeter.listener(meter), listeners })
  let isBeating = false

  const observe = (event: SessionEvent) =>
    Effect.andThen(
      Effect.sync(() => push(event)),
      drain,
    )

  const beat = (delayMs: number): void =>
    later(observe({ _tag: "Tick" }).pipe(Effect.ensuring(Effect.sync(() => beat(TICK_MS)))), delayMs)

  return {
    begin: async (isInteractive) => {
      await run(Effect.void)
      // Only a status line needs the first tick at once.
      if (!isBeating) beat(isInteractive ? 0 : TICK_MS)
      isBeating = true
    },
    observe: (event) => run(observe(event)),
    note: (event) => {
      const isFirst = push(event) === 1
      if (event._tag !== "ToolStarted" && event._tag !== "ToolEnded") later(drain)
      else if (isFirst) later(drain, BATCH_MS)
    },
    takeContext: () => run(Outbox.use((outbox) => outbox.take("model"))),
  }
}
