/** `watchdeck statusline [--theme T]`: the status line for a session without the mod. */
import "./services/node/Stackless.ts"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Arguments from "./domain/hud/Arguments.ts"
import * as Payload from "./domain/hud/Payload.ts"
import * as Command from "./programs/hud/Command.ts"
import * as NodeLayer from "./services/node/Layer.ts"
import * as Once from "./services/node/Once.ts"
import * as Stdin from "./services/node/Stdin.ts"
import * as Stdout from "./services/node/Stdout.ts"
import * as Session from "./services/Session.ts"
import * as Layer from "effect/Layer"
import * as NodeEnvironment from "./services/node/Environment.ts"

const draw = Effect.fnUntraced(function* (theme: string | undefined) {
  const input = yield* Stdin.readWithin({
    isComplete: Payload.isComplete,
    deadlineMs: 250,
    // Claude Code always writes its payload. A person or a script that starts the command may never do so.
    isPrompt: Boolean(process.env.CLAUDE_PID),
    maxBytes: Payload.MAX_BYTES,
  })
  const payload = Payload.decode(input, process.env)
  // The folder that this process started in may have been removed.
  const identity = Payload.identity(
    payload,
    Result.getOrElse(
      Result.try(() => process.cwd()),
      () => "/",
    ),
  )
  const live = Layer.provideMerge(
    Session.layerClaimed(identity),
    NodeLayer.core(NodeEnvironment.make(identity.project)),
  )
  yield* Stdout.write(yield* Effect.provide(Command.run(payload, theme), live))
})

const refuse = (message: string) =>
  Effect.sync(() => {
    process.stderr.write(`watchdeck: ${message}\n`)
    process.exitCode = 2
  })

Once.run("statusline")(Result.match(Arguments.theme(process.argv.slice(3)), { onSuccess: draw, onFailure: refuse }))
