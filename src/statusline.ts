/** `watchdeck statusline [--theme T]`: the status line for a session without the mod. */
import "./services/node/Stackless.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as StatusPayload from "./domain/status-line/StatusPayload.ts"
import * as AllSettings from "./features/AllSettings.ts"
import * as StatusLineCommand from "./programs/status-line/StatusLineCommand.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as NodeLayer from "./services/node/Layer.ts"
import * as Once from "./services/node/Once.ts"
import * as Stdin from "./services/node/Stdin.ts"
import * as Stdout from "./services/node/Stdout.ts"
import * as Session from "./services/Session.ts"

const draw = Effect.fnUntraced(function* (theme: string | undefined) {
  const input = yield* Stdin.readWithin({
    isComplete: StatusPayload.isComplete,
    deadlineMs: 250,
    // Claude Code always writes its payload. A person or a script that starts the command may never do so.
    isPrompt: Boolean(process.env.CLAUDE_PID),
    maxBytes: StatusPayload.MAX_BYTES,
  })
  const payload = StatusPayload.decode(input, process.env)
  // The folder that this process started in may have been removed.
  const identity = StatusPayload.identity(
    payload,
    Result.getOrElse(
      Result.try(() => process.cwd()),
      () => "/",
    ),
  )
  const live = Layer.provideMerge(
    Layer.merge(Session.layerClaimed(identity), AllSettings.layer),
    NodeLayer.core(NodeEnvironment.make(identity.project)),
  )
  yield* Stdout.write(yield* Effect.provide(StatusLineCommand.run(payload, theme), live))
})

const refuse = (message: string) =>
  Effect.sync(() => {
    process.stderr.write(`watchdeck: ${message}\n`)
    process.exitCode = 2
  })

Once.run("statusline")(
  Result.match(StatusPayload.themeArgument(process.argv.slice(3)), { onSuccess: draw, onFailure: refuse }),
)
