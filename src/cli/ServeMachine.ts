/** `watchdeck serve`. Other machines wait for it to start, so it is in the deck's bundle, whose code is cached. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import manifest from "../../plugin/.claude-plugin/plugin.json" with { type: "json" }
import type { Problem } from "../domain/machines/Problem.ts"
import * as Here from "../programs/machines/Here.ts"
import * as Serve from "../programs/machines/Serve.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as TmuxKeys from "../programs/terminal/TmuxKeys.ts"
import type { Core } from "../services/Core.ts"
import * as Pipes from "../services/node/Pipes.ts"
import * as Watcher from "../services/node/Watcher.ts"

export const run: Effect.Effect<void, Problem, Core> = Pipes.standard.pipe(
  Effect.flatMap((pipe) => Serve.run(pipe, manifest.version)),
  Effect.scoped,
  Effect.provide(Here.layer.pipe(Layer.provideMerge([Sessions.layer, TmuxKeys.layer]), Layer.provide(Watcher.layer))),
)
