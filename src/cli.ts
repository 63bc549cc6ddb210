/** The command line. `hook`, `statusline` and the deck have bundles of their own, which main.ts starts instead. */
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import manifest from "../plugin/.claude-plugin/plugin.json" with { type: "json" }
import * as Config from "./cli/Config.ts"
import * as Dashboard from "./cli/Dashboard.ts"
import * as Deck from "./cli/Deck.ts"
import * as Doctor from "./cli/Doctor.ts"
import * as Gate from "./cli/Gate.ts"
import * as Guard from "./cli/Guard.ts"
import * as Handoff from "./cli/Handoff.ts"
import * as Help from "./cli/Help.ts"
import * as Hud from "./cli/Hud.ts"
import * as Install from "./cli/Install.ts"
import * as Memory from "./cli/Memory.ts"
import * as Orchestrator from "./cli/Orchestrator.ts"
import * as Output from "./cli/Output.ts"
import * as Run from "./cli/Run.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as Logger from "./services/node/Logger.ts"
import * as Platform from "./services/platform/Layer.ts"

const watchdeck = Command.make("watchdeck").pipe(
  Command.withDescription("Run many Claude Code sessions safely. With no command, opens the deck"),
  Command.withExamples([
    { command: "watchdeck install", description: "Add the plugin to Claude Code" },
    { command: "watchdeck", description: "See and answer every session" },
    { command: "watchdeck explain -- git push origin main", description: "See what the gate would do, and why" },
    { command: "watchdeck doctor", description: "Check the installation" },
  ]),
  Command.withSubcommands([
    ...Install.commands,
    ...Doctor.commands,
    ...Config.commands,
    ...Dashboard.commands,
    ...Deck.commands,
    ...Gate.commands,
    ...Guard.commands,
    ...Hud.commands,
    ...Run.commands,
    ...Handoff.commands,
    ...Memory.commands,
    ...Orchestrator.commands,
  ]),
)

/** The presenter has shown what effect/cli found wrong. */
const report = (error: Error): Effect.Effect<void> => {
  if (!CliError.isCliError(error)) return Output.report(error)
  return error._tag === "ShowHelp" && error.errors.length === 0 ? Effect.void : Output.report(Output.usage(""))
}

Command.runWith(watchdeck, { version: manifest.version })(Help.asFlag(process.argv.slice(2))).pipe(
  Effect.catch(report),
  Effect.provide([
    NodeServices.layer,
    Platform.core(NodeEnvironment.make(process.cwd())),
    CliConfig.layer({ builtIns: Help.flags }),
    CliOutput.layerPresenter(Help.presenter),
  ]),
  Logger.provide("cli"),
  NodeRuntime.runMain,
)
