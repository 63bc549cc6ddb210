/** `watchdeck`, `deck`, `demo` and `serve`. main.ts hands anything with further arguments to the CLI. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as OpenDeck from "./cli/OpenDeck.ts"
import * as Output from "./cli/Output.ts"
import * as Line from "./domain/base/Line.ts"
import type { Core } from "./services/Core.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as NodeLayer from "./services/node/Layer.ts"
import * as Logger from "./services/node/Logger.ts"

const serve = Effect.flatMap(
  Effect.promise(() => import("./cli/ServeMachine.ts")),
  ({ run }) => run,
)
const opened = process.argv[2] === "demo" ? OpenDeck.demo : OpenDeck.deck
const program: Effect.Effect<void, Error, Core> = process.argv[2] === "serve" ? serve : opened

Line.adaptToLocale(process.env)

program.pipe(
  Effect.provide(NodeLayer.core(NodeEnvironment.make(process.cwd()))),
  Logger.provide("deck"),
  Effect.catch(Output.report),
  Effect.catchCause((cause) =>
    Output.report({ message: `The deck stopped. Sessions are not affected.\n${Cause.pretty(cause)}` }),
  ),
  Effect.runFork,
)
