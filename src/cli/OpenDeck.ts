/** `watchdeck`, `deck` and `demo`. Modules that the first frame does not need are loaded later. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Open from "../programs/deck/Open.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import type { Core } from "../services/Core.ts"
import type { FileError } from "../services/Files.ts"
import * as Scratch from "../services/node/Scratch.ts"
import * as Screen from "../services/node/Screen.ts"
import * as Watcher from "../services/node/Watcher.ts"
import * as ListSessions from "./ListSessions.ts"

const open = (isDemo: boolean): Effect.Effect<void, never, Core> =>
  Effect.suspend(() =>
    Screen.isAvailable()
      ? Effect.provide(Open.deck(isDemo), Layer.merge(Screen.layer, Layer.provide(Sessions.layer, Watcher.layer)))
      : ListSessions.print("table"),
  )

export const deck: Effect.Effect<void, never, Core> = open(false)

export const demo: Effect.Effect<void, FileError, Core> = Effect.promise(() => import("../programs/deck/Demo.ts")).pipe(
  Effect.flatMap(({ start }) => start),
  Effect.andThen(open(true)),
  Effect.scoped,
  Effect.provide(Scratch.core),
)
