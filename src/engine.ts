/** `watchdeck engine`: the Node child of a session. It answers the bridge until that closes the pipe. */
import "./services/node/Stackless.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Line from "./domain/base/Line.ts"
import * as Serve from "./engine/Serve.ts"
import * as Connection from "./services/engine/Connection.ts"
import * as EngineLayer from "./services/engine/Layer.ts"
import * as Pipe from "./services/engine/Pipe.ts"
import * as TimeLimit from "./services/engine/TimeLimit.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as NodeLayer from "./services/node/Layer.ts"
import * as Once from "./services/node/Once.ts"
import * as Watcher from "./services/node/Watcher.ts"

const live = Layer.unwrap(
  Effect.gen(function* () {
    const { variables, session } = yield* Connection.Connection.use(({ introduction }) => introduction)
    const environment = NodeEnvironment.make(session.project, { ...process.env, CLAUDE_PID: undefined, ...variables })
    Line.adaptToLocale(environment.variables)
    return Layer.provideMerge(EngineLayer.layer(session), NodeLayer.core(environment))
  }),
)

const dismissed = Effect.callback<void>((resume) => {
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => resume(Effect.void))
  // Ctrl+C in the terminal is meant for Claude Code.
  process.on("SIGINT", () => {})
})

Effect.raceAllFirst([
  Effect.provide(Serve.run, live),
  Connection.Connection.use(({ awaitClose }) => awaitClose),
  dismissed,
]).pipe(
  Effect.provide([Layer.provide(Connection.layer, Pipe.layer), Watcher.layer, TimeLimit.layer]),
  Effect.orDie,
  Once.run("engine"),
)
