/** `watchdeck run`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as SearchPath from "../programs/base/SearchPath.ts"
import * as Supervisor from "../programs/handoff/Supervisor.ts"
import * as ModelCalls from "../services/ModelCalls.ts"
import * as Foreground from "../services/node/Foreground.ts"
import * as Output from "./Output.ts"

const claudeArgument = Argument.String("claude args").pipe(Argument.withDescription("Passed to Claude Code, after --"))

const run = Command.make("run", { args: Argument.variadic(claudeArgument) }, ({ args }) =>
  Supervisor.run(args).pipe(
    Effect.provide(
      Layer.merge(Foreground.layer, Layer.unwrap(Effect.map(SearchPath.program("claude"), ModelCalls.layerClaude))),
    ),
    Effect.mapError(
      ({ message }) => new Output.Failure({ message: `${message}. Make sure that \`claude\` runs in this shell.` }),
    ),
    Effect.flatMap((exitCode) => (exitCode === 0 ? Effect.void : new Output.Failure({ message: "", exitCode }))),
  ),
).pipe(
  Command.withDescription("Start Claude Code with watchdeck for this run only"),
  Command.withExamples([
    { command: "watchdeck run", description: "Try watchdeck without installing it" },
    { command: "watchdeck run -- --model opus --continue", description: "Pass options to Claude Code" },
  ]),
)

export const commands = [run] as const
