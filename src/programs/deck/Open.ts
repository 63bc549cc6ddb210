/** Draws the first frame, and then starts the deck's loop. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Model from "../../domain/deck/Model.ts"
import * as Tui from "../../domain/deck/tui/Tui.ts"
import * as View from "../../domain/deck/tui/View.ts"
import { Environment } from "../../services/Environment.ts"
import { Screen } from "../../services/Screen.ts"
import * as Sessions from "../sessions/Sessions.ts"
import type { Samples } from "./Demo.ts"

/**
 * To appear quickly, the first frame uses only watchdeck's own files. Claude Code's files, the settings, the rules
 * and their parsers are loaded after it, and before any key is read. It gives the prompts that were not sent.
 */
export const deck = Effect.fnUntraced(function* (samples?: Samples) {
  const screen = yield* Screen
  const { folders, cwd } = yield* Environment
  const [size, now] = [yield* screen.size, yield* Clock.currentTimeMillis]
  const surroundings = { size, now, home: folders.home, cwd, isDemo: samples !== undefined, setup: Model.UNREAD }
  const sessions = yield* (yield* Sessions.Sessions).preview
  yield* screen.draw(View.draw(Tui.from(surroundings, sessions)))

  const Loop = yield* Effect.promise(() => import("./Loop.ts"))
  const run = Loop.run(surroundings)
  return yield* Effect.provide(samples ? Effect.provide(run, samples) : run, Loop.layer)
})
