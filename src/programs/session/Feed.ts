/** Feeds the mod's events to the features, one at a time and in order. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { SessionEvent } from "../../domain/session/Event.ts"
import { Config } from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { SessionCache } from "../../services/SessionCache.ts"
import * as Sweep from "../beacon/Sweep.ts"
import * as Observe from "./Observe.ts"

/** A tick that follows a start or a prompt this closely has nothing new to find in the settings. */
const SETTINGS_FRESH_MS = 1000

export interface Feed {
  /** Gives the number of events that wait. */
  readonly push: (event: SessionEvent) => number
  /** Ends when every event that waited has been seen by every feature. */
  readonly drain: Effect.Effect<void, never, InSession | SessionCache>
}

export const make = (driver: Observe.Driver): Feed => {
  const queue: Array<SessionEvent> = []
  let hasEnded = false
  let reloadedAt = -Infinity

  /** The host changes the session's id, and people change their settings, without telling the mod. */
  const catchUp = Effect.fnUntraced(function* (opens: boolean) {
    const left = yield* SessionCache.use((cache) => cache.refresh)
    if (left !== undefined) yield* Sweep.session(left)
    if (opens || left !== undefined) hasEnded = false
    const now = yield* Clock.currentTimeMillis
    if (!opens && Math.abs(now - reloadedAt) < SETTINGS_FRESH_MS) return
    reloadedAt = now
    yield* Config.use((config) => config.reload)
  })

  const handle = Effect.fnUntraced(function* (event: SessionEvent) {
    const opens = event._tag === "Started" || event._tag === "Prompted"
    if (opens || event._tag === "Tick") yield* catchUp(opens)
    // A straggler must not bring back the beacon of a session that has ended.
    if (hasEnded) return
    yield* Observe.observe(event, driver)
    hasEnded = event._tag === "Ended"
  })

  return {
    push: (event) => queue.push(event),
    drain: Effect.suspend(() =>
      Effect.forEach(queue.splice(0), (event) => Effect.exit(handle(event)), { discard: true }),
    ).pipe(Semaphore.makeUnsafe(1).withPermits(1)),
  }
}
