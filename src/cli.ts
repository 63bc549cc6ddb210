/** The command line. `hook`, `statusline` and the deck have bundles of their own, which main.ts starts instead. */
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import manifest from "../plugin/.claude-plugin/plugin.json" with { type: "json" }
import * as Deck from "./cli/Deck.ts"
import * as Gate from "./cli/Gate.ts"
import * as Guard from "./cli/Guard.ts"
import * as Handoff from "./cli/Handoff.ts"
import * as Hud from "./cli/Hud.ts"
import * as Install from "./cli/Install.ts"
import * as Memory from "./cli/Memory.ts"
import * as Orchestrator from "./cli/Orchestrator.ts"
import * as Output from "./cli/Output.ts"
import * as Dashboard from "./cli/Dashboard.ts"
import * as Text from "./domain/text/Text.ts"
import * as NodeLayer from "./services/node/Layer.ts"

const watchdeck = Command.make("watchdeck").pipe(
  Command.withDescription("Run many Claude Code sessions safely. With no command, opens the deck."),
  Command.withExamples([
    { command: "watchdeck install", description: "Add the plugin to Claude Code" },
    { command: "watchdeck", description: "See and answer every session" },
    { command: "watchdeck explain -- git push origin main", description: "See what the gate would do, and why" },
    { command: "watchdeck doctor", description: "Check the installation" },
  ]),
  Command.withSubcommands([
    ...Install.commands,
    ...Dashboard.commands,
    ...Deck.commands,
    ...Gate.commands,
    ...Guard.commands,
    ...Hud.commands,
    ...Handoff.commands,
    ...Memory.commands,
    ...Orchestrator.commands,
  ]),
)

const exitWith = (code: number): Effect.Effect<void> => Effect.sync(() => void (process.exitCode = code))

const report = (error: Error): Effect.Effect<void> => {
  // effect/cli has printed these itself.
  if (CliError.isCliError(error)) return exitWith(error._tag === "ShowHelp" && error.errors.length === 0 ? 0 : 2)
  const told = error.message === "" ? Effect.void : Output.warn(Text.visible(error.message))
  return Effect.andThen(told, exitWith(error instanceof Output.Failure ? (error.exitCode ?? 1) : 1))
}

Command.run(watchdeck, { version: manifest.version }).pipe(
  Effect.catch(report),
  Effect.provide(
    Layer.mergeAll(
      NodeServices.layer,
      NodeLayer.core(process.cwd()),
      CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions] }),
    ),
  ),
  NodeRuntime.runMain,
)
