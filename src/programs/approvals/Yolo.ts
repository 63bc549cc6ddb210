/** YOLO lives in one deck's memory, so no file can switch it on and it dies with the deck. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberHandle from "effect/FiberHandle"
import * as Random from "effect/Random"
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

/** The notices of every deck, by key. A killed deck leaves its own behind, lapsed. */
const announcements = Effect.gen(function* () {
  const board = yield* State.use((state) => state.load(Notice.SHARED_PATH, Notice.Board))
  const standing = Notice.standing([board], yield* Clock.currentTimeMillis)
  return Object.entries(board?.notices ?? {}).flatMap(([key, { slot }]) =>
    slot === "yolo" ? [{ key, isLapsed: !standing.has(key) }] : [],
  )
})

/** Whether some deck has YOLO on. */
export const isAnnounced: Effect.Effect<boolean, never, State> = Effect.map(announcements, (all) =>
  all.some(({ isLapsed }) => !isLapsed),
)

const clearLapsed = Effect.gen(function* () {
  for (const { key, isLapsed } of yield* announcements) if (isLapsed) yield* Notices.broadcast(key, undefined)
})

export const make: Effect.Effect<Yolo, never, State | Scope.Scope> = Effect.gen(function* () {
  const withState = Effect.provideService(State, yield* State)
  const announcer = yield* FiberHandle.make()
  // One deck that leaves YOLO must not take down the notice of another.
  const key = `yolo-${Math.abs(yield* Random.nextInt).toString(36)}`
  let isOn = false

  const announce = Clock.currentTimeMillis.pipe(
    Effect.flatMap((now) => Notices.broadcast(key, { slot: "yolo", text: "YOLO", until: now + LEASE_MS })),
    Effect.andThen(Effect.sleep(RENEW_MS)),
    Effect.forever,
    Effect.ensuring(Notices.broadcast(key, undefined)),
  )

  return {
    isOn: Effect.sync(() => isOn),
    set: (next) =>
      Effect.suspend(() => {
        isOn = next
        return next
          ? Effect.asVoid(
              FiberHandle.run(announcer, withState(Effect.andThen(clearLapsed, announce)), { onlyIfMissing: true }),
            )
          : FiberHandle.clear(announcer)
      }),
  }
})
