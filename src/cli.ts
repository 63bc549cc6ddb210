/** The command line. `hook`, `statusline` and the deck have bundles of their own, which main.ts starts instead. */
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as HistoryCli from "./cli/HistoryCli.ts"
import * as MachinesCli from "./cli/MachinesCli.ts"
import * as ResumeCli from "./cli/ResumeCli.ts"
import * as ShowCli from "./cli/ShowCli.ts"
import * as SteeringCli from "./cli/SteeringCli.ts"
import manifest from "../plugin/.claude-plugin/plugin.json" with { type: "json" }
import * as ApprovalsCli from "./cli/ApprovalsCli.ts"
import * as DeckCli from "./cli/DeckCli.ts"
import * as DoctorCli from "./cli/DoctorCli.ts"
import * as GateCli from "./cli/GateCli.ts"
import * as GuardCli from "./cli/GuardCli.ts"
import * as HandoffCli from "./cli/HandoffCli.ts"
import * as Help from "./cli/Help.ts"
import * as InstallCli from "./cli/InstallCli.ts"
import * as MemoryCli from "./cli/MemoryCli.ts"
import * as OrchestratorCli from "./cli/OrchestratorCli.ts"
import * as Output from "./cli/Output.ts"
import * as RunCli from "./cli/RunCli.ts"
import * as SettingsCli from "./cli/SettingsCli.ts"
import * as StatusLineCli from "./cli/StatusLineCli.ts"
import * as TrustCli from "./cli/TrustCli.ts"
import * as UndoCli from "./cli/UndoCli.ts"
import * as Line from "./domain/base/Line.ts"
import * as AllSettings from "./features/AllSettings.ts"
import * as TmuxKeys from "./programs/terminal/TmuxKeys.ts"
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
    {
      group: "Set up",
      commands: [...InstallCli.commands, ...DoctorCli.commands, ...SettingsCli.commands, ...StatusLineCli.commands],
    },
    {
      group: "Watch and answer sessions",
      commands: [...DeckCli.commands, ...ShowCli.commands, ...ApprovalsCli.commands, ...HistoryCli.commands],
    },
    {
      group: "Start and steer sessions",
      commands: [...RunCli.commands, ...ResumeCli.commands, ...SteeringCli.commands, ...HandoffCli.commands],
    },
    {
      group: "Guard your work",
      commands: [...GateCli.commands, ...TrustCli.commands, ...UndoCli.commands, ...GuardCli.commands],
    },
    { group: "Work on several machines", commands: [...MachinesCli.commands, ...MemoryCli.commands] },
    // Help does not list these.
    ...OrchestratorCli.commands,
  ]),
)

/** The presenter has shown what effect/cli found wrong. */
const report = (error: Error): Effect.Effect<void> => {
  if (!CliError.isCliError(error)) return Output.report(error)
  return error._tag === "ShowHelp" && error.errors.length === 0 ? Effect.void : Output.report(Output.usage(""))
}

Line.adaptToLocale(process.env)

Command.runWith(watchdeck, { version: manifest.version })(Help.asFlag(process.argv.slice(2))).pipe(
  Effect.catch(report),
  Effect.provide([
    NodeServices.layer,
    Layer.provideMerge(TmuxKeys.layer, Platform.core(NodeEnvironment.make(process.cwd()))),
    AllSettings.layer,
    CliConfig.layer({ builtIns: Help.flags }),
    CliOutput.layerPresenter(Help.presenter),
  ]),
  Logger.provide("cli"),
  NodeRuntime.runMain,
)
