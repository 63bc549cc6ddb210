/** Feeds the engine's events to the features, one at a time and in order. */
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import * as Ref from "effect/Ref"
import type { SessionEvent } from "../domain/claude/Protocol.ts"
import * as Cleanup from "../programs/sessions/Cleanup.ts"
import * as Features from "../programs/sessions/Features.ts"
import { Environment } from "../services/Environment.ts"
import { HostState } from "../services/HostState.ts"
import * as Log from "../services/Log.ts"
import { Settings } from "../services/Settings.ts"

/** A tick that follows a start or a prompt this closely has nothing new to find. */
const FRESH_MS = 1000

export interface EventQueue {
  /** Ends when every feature has seen the event. */
  readonly observe: (event: SessionEvent) => Effect.Effect<void>
  /** Ends when the latest start, prompt or end of a call has been seen, and with it any change of session or settings. */
  readonly awaitOpening: Effect.Effect<void>
}

const opens = ({ _tag }: SessionEvent): boolean => _tag === "Started" || _tag === "Prompted"

export const make = Effect.fnUntraced(function* <R>(features: Features.Features<R>) {
  const queue = yield* Queue.unbounded<readonly [SessionEvent, Deferred.Deferred<void>]>()
  const opening = yield* Ref.make(Effect.void)
  const hasEnded = yield* Ref.make(false)
  const isHeadless = (yield* Environment).variables.CLAUDE_CODE_SESSION_ATTENDED === "0"
  const knownUntil = isHeadless ? (yield* Clock.currentTimeMillis) + FRESH_MS / 4 : 0
  const reloadedAt = yield* Ref.make(-Infinity)

  /** The host changes the session's id, and people change their settings, without telling the engine. */
  const catchUp = Effect.fnUntraced(function* (event: SessionEvent) {
    const left = yield* HostState.use(({ refresh }) => refresh).pipe(
      Log.orElseQuietly("The session is unknown.", undefined),
    )
    if (left !== undefined) yield* Cleanup.session(left)
    if (opens(event) || left !== undefined) yield* Ref.set(hasEnded, false)
    const now = yield* Clock.currentTimeMillis
    if (!opens(event) && Math.abs(now - (yield* Ref.get(reloadedAt))) < FRESH_MS) return
    yield* Ref.set(reloadedAt, now)
    yield* Settings.use((settings) => settings.reload)
  })

  const handle = Effect.fnUntraced(function* (event: SessionEvent) {
    // A `-p` run's start and first prompt come just after the engine has asked, and to ask again would slow it.
    const isKnown = opens(event) && (yield* Clock.currentTimeMillis) < knownUntil && !(yield* Ref.get(hasEnded))
    if (!isKnown && (opens(event) || event._tag === "Tick")) yield* catchUp(event)
    // A late event must not bring back the beacon of a session that has ended.
    if (yield* Ref.get(hasEnded)) return
    yield* Features.observe(event, features)
    yield* Ref.set(hasEnded, event._tag === "Ended")
  })

  yield* Queue.take(queue).pipe(
    Effect.flatMap(([event, seen]) =>
      handle(event).pipe(Log.isolate("An event was lost."), Effect.ensuring(Deferred.succeed(seen, undefined))),
    ),
    Effect.forever,
    Effect.forkScoped,
  )

  const feed: EventQueue = {
    observe: Effect.fnUntraced(function* (event) {
      const seen = yield* Deferred.make<void>()
      if (opens(event) || event._tag === "ToolEnded") yield* Ref.set(opening, Deferred.await(seen))
      yield* Queue.offer(queue, [event, seen])
      yield* Deferred.await(seen)
    }),
    awaitOpening: Effect.flatten(Ref.get(opening)),
  }
  return feed
})
