/** Feeds the host's events to the features, one at a time and in order. */
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { SessionApi, SessionEvent } from "../../plugin/contract/Session.ts"
import * as OwnBeacon from "../programs/beacon/Own.ts"
import * as Observe from "../programs/session/Observe.ts"
import { Config } from "../services/Config.ts"
import { SessionCache } from "../services/mod/Session.ts"
import { Outbox } from "../services/Outbox.ts"
import type { Runtime } from "./Runtime.ts"

const TICK_MS = 2000
/** The start and end of a tool call are handled in batches, since each write keeps the host busy. */
const BATCH_MS = 600

export const make = ({ run, later, listeners }: Runtime): SessionApi => {
  const inTurn = Semaphore.makeUnsafe(1)
  const queue: Array<SessionEvent> = []
  let isBeating = false
  let hasEnded = false

  const handle = Effect.fnUntraced(function* (event: SessionEvent) {
    const cache = yield* SessionCache
    const opens = event._tag === "Started" || event._tag === "Prompted"
    if (opens || event._tag === "Tick") {
      const left = yield* cache.refresh
      if (left !== undefined) yield* OwnBeacon.retire(left)
      if (opens || left !== undefined) hasEnded = false
      yield* Config.use((config) => config.reload)
    }
    // A straggler must not bring back the beacon of a session that has ended.
    if (hasEnded) return
    yield* Observe.observe(event, listeners)
    hasEnded = event._tag === "Ended"
  })

  const drain = Effect.suspend(() =>
    Effect.forEach(queue.splice(0), (event) => Effect.ignoreCause(handle(event)), { discard: true }),
  ).pipe(inTurn.withPermits(1))

  const observe = (event: SessionEvent) => Effect.suspend(() => (queue.push(event), drain))

  const beat = (delayMs: number): void =>
    later(observe({ _tag: "Tick" }).pipe(Effect.ensuring(Effect.sync(() => beat(TICK_MS)))), delayMs)

  return {
    begin: async () => {
      await run(Effect.void)
      if (!isBeating) beat(0)
      isBeating = true
    },
    observe: (event) => run(observe(event)),
    note: (event) => {
      const isFirst = queue.push(event) === 1
      if (event._tag !== "ToolStarted" && event._tag !== "ToolEnded") later(drain)
      else if (isFirst) later(drain, BATCH_MS)
    },
    takeContext: () => run(Outbox.use((outbox) => outbox.take("model"))),
  }
}
