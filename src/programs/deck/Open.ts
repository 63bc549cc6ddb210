/** Gets the deck on screen. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FirstModel from "../../domain/deck/FirstModel.ts"
import * as Model from "../../domain/deck/Model.ts"
import * as View from "../../domain/deck/tui/View.ts"
import { Environment } from "../../services/Environment.ts"
import { Screen } from "../../services/Screen.ts"
import * as Sessions from "../sessions/Sessions.ts"

/**
 * The first frame needs only watchdeck's own files. The host's, the settings and the rules, with the parsers that
 * they take, follow before any key is read.
 */
export const deck = Effect.fnUntraced(function* (isDemo: boolean) {
  const screen = yield* Screen
  const { folders, cwd } = yield* Environment
  const [size, now] = [yield* screen.size, yield* Clock.currentTimeMillis]
  const surroundings = { size, now, home: folders.home, cwd, isDemo, setup: Model.UNREAD }
  const glance = yield* (yield* Sessions.Sessions).preview
  yield* screen.draw(View.draw(FirstModel.from(surroundings, glance)))

  const Loop = yield* Effect.promise(() => import("./Loop.ts"))
  yield* Effect.provide(Loop.run(surroundings), Loop.layer)
})
