/** `watchdeck`, `deck` and `demo`. Modules that the first frame does not need are loaded later. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Text from "../domain/base/Text.ts"
import type { Samples } from "../programs/deck/Demo.ts"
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
import * as Output from "./Output.ts"

/** The terminal has been given back by now, so the text stays in it. */
const printUnsent = (prompts: ReadonlyArray<string>): Effect.Effect<void> =>
  Effect.forEach(prompts, (text) => Output.print(`This prompt was not sent:\n${Text.visible(text)}\n`), {
    discard: true,
  })

const open = (
  samples?: Samples,
): Effect.Effect<void, never, Environment | Files | Git | Processes | Settings | State> =>
  Effect.suspend(() =>
    Screen.isAvailable()
      ? Open.deck(samples).pipe(
          Effect.provide([Screen.layer, Pipes.layer, Layer.provideMerge(Sessions.layer, Watcher.layer)]),
          Effect.flatMap(printUnsent),
        )
      : Effect.flatMap(
          Effect.promise(() => import("./ListSessions.ts")),
          ({ print }) => print("table"),
        ),
  )

export const deck: Effect.Effect<void, never, Environment | Files | Git | Processes | Settings | State> = open()

export const demo: Effect.Effect<void, FileError, Environment> = Effect.promise(
  () => import("../programs/deck/Demo.ts"),
).pipe(
  Effect.flatMap(({ start }) => start),
  Effect.flatMap(open),
  Effect.scoped,
  // What goes wrong among the samples does not belong in the real log.
  Effect.provide([Scratch.core, Logger.layer([])]),
)
