/** `watchdeck`, `deck` and `demo`. Modules that the first frame does not need are loaded later. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Open from "../programs/deck/Open.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import type { Environment } from "../services/Environment.ts"
import type { Files, FileError } from "../services/Files.ts"
import type { Git } from "../services/Git.ts"
import * as Pipes from "../services/node/Pipes.ts"
import * as Scratch from "../services/node/Scratch.ts"
import * as Screen from "../services/node/Screen.ts"
import * as Watcher from "../services/node/Watcher.ts"
import type { Processes } from "../services/Processes.ts"
import type { Settings } from "../services/Settings.ts"
import type { State } from "../services/State.ts"

const open = (isDemo: boolean): Effect.Effect<void, never, Environment | Files | Git | Processes | Settings | State> =>
  Effect.suspend(() =>
    Screen.isAvailable()
      ? Effect.provide(Open.deck(isDemo), [
          Screen.layer,
          Pipes.layer,
          Layer.provideMerge(Sessions.layer, Watcher.layer),
        ])
      : Effect.flatMap(
          Effect.promise(() => import("./ListSessions.ts")),
          ({ print }) => print("table"),
        ),
  )

export const deck: Effect.Effect<void, never, Environment | Files | Git | Processes | Settings | State> = open(false)

export const demo: Effect.Effect<void, FileError, Environment> = Effect.promise(
  () => import("../programs/deck/Demo.ts"),
).pipe(
  Effect.flatMap(({ start }) => start),
  Effect.andThen(open(true)),
  Effect.scoped,
  Effect.provide(Scratch.core),
)
