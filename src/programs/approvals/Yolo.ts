/** YOLO is kept in one deck's memory, so no file can switch it on and it ends with the deck. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberHandle from "effect/FiberHandle"
import * as Random from "effect/Random"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Notice from "../../domain/sessions/Notice.ts"
import { State } from "../../services/State.ts"
import * as Notices from "../sessions/Notices.ts"

const RENEW_MS = 1500
/** How long status lines go on showing YOLO after a deck was killed. */
const LEASE_MS = 4000

export interface Yolo {
  readonly isOn: Effect.Effect<boolean>
  readonly set: (isOn: boolean) => Effect.Effect<void>
}

/** The YOLO notices of all decks. A deck that was killed leaves an expired one behind. */
const announcements = Effect.gen(function* () {
  const board = yield* State.use((state) => state.load(Notice.SHARED_PATH, Notice.Board))
  const standing = Notice.standing([board], yield* Clock.currentTimeMillis)
  const keys = Object.entries(board?.notices ?? {}).flatMap(([key, { slot }]) => (slot === "yolo" ? [key] : []))
  return { expired: keys.filter((key) => !standing.has(key)), isAnyOn: keys.some((key) => standing.has(key)) }
})

/** Whether some deck has YOLO on. */
export const isAnnounced: Effect.Effect<boolean, never, State> = Effect.map(announcements, ({ isAnyOn }) => isAnyOn)

export const make: Effect.Effect<Yolo, never, State | Scope.Scope> = Effect.gen(function* () {
  const withState = Effect.provideService(State, yield* State)
  const announcer = yield* FiberHandle.make()
  // Each deck has its own key, so that switching YOLO off in one does not remove another's notice.
  const key = `yolo-${Math.abs(yield* Random.nextInt).toString(36)}`
  const isOn = yield* Ref.make(false)

  const renew = Effect.flatMap(Clock.currentTimeMillis, (now) =>
    Notices.broadcast(key, { slot: "yolo", text: "YOLO", until: now + LEASE_MS }),
  )
  const announce = Effect.gen(function* () {
    for (const expired of (yield* announcements).expired) yield* Notices.broadcast(expired, undefined)
    yield* Effect.ensuring(Effect.repeat(renew, Schedule.spaced(RENEW_MS)), Notices.broadcast(key, undefined))
  })
  const start = Effect.asVoid(FiberHandle.run(announcer, withState(announce), { onlyIfMissing: true }))
  const stop = FiberHandle.clear(announcer)

  return { isOn: Ref.get(isOn), set: (next) => Effect.andThen(Ref.set(isOn, next), next ? start : stop) }
})
