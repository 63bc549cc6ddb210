/** `watchdeck statusline [--theme T]`: the status line for a session without the mod. */
import "./services/node/Stackless.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Line from "./domain/base/Line.ts"
import * as Text from "./domain/base/Text.ts"
import * as StatusPayload from "./domain/status-line/StatusPayload.ts"
import * as AllSettings from "./features/AllSettings.ts"
import * as StatusLineCommand from "./programs/status-line/StatusLineCommand.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as NodeLayer from "./services/node/Layer.ts"
import * as Once from "./services/node/Once.ts"
import * as Stdin from "./services/node/Stdin.ts"
import * as Stdout from "./services/node/Stdout.ts"
import * as Session from "./services/Session.ts"

/** Claude Code ends a refresh that a newer one replaces. As an interruption, that loses no cost and leaves no lock. */
const replaced = Effect.callback<string>((resume) => void process.once("SIGTERM", () => resume(Effect.succeed(""))))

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
  const identity = StatusPayload.identity(payload, Result.getOrUndefined(Result.try(() => process.cwd())) ?? "/")
  const live = Layer.provideMerge(
    Layer.merge(Session.layerClaimed(identity), AllSettings.layer),
    NodeLayer.core(NodeEnvironment.make(identity.project)),
  )
  yield* Stdout.write(yield* Effect.raceFirst(replaced, Effect.provide(StatusLineCommand.run(payload, theme), live)))
})

// This command starts too often to load the CLI's argument parser.
const args = process.argv.slice(3)
const [flag, name, ...extra] = args.flatMap((word) => (word.startsWith("--theme=") ? word.split("=") : word))

const refuse = Effect.sync(() => {
  const usage = "Usage: watchdeck statusline [--theme NAME]"
  process.stderr.write(`watchdeck: statusline cannot take "${Text.plain(args.join(" "))}". ${usage}\n`)
  process.exitCode = 2
})

Line.adaptToLocale(process.env)

Once.run("statusline")(flag === undefined || (flag === "--theme" && name && extra.length === 0) ? draw(name) : refuse)
