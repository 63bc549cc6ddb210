/** How help and wrong usage are shown. An error prints no help page, which would bury it and could end up in a pipe. */
import type * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Flag from "effect/cli/Flag"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import type { HelpDoc } from "effect/cli/HelpDoc"
import * as Match from "effect/Match"
import * as Text from "../domain/base/Text.ts"
import * as Output from "./Output.ts"

/** `watchdeck help memory` is `watchdeck memory --help`. */
export const asFlag = (args: ReadonlyArray<string>): ReadonlyArray<string> =>
  args[0] === "help" ? [...args.slice(1), "--help"] : args

export const flags = [
  GlobalFlag.Help,
  GlobalFlag.Version,
  GlobalFlag.Action({ ...GlobalFlag.Completions, flag: Flag.withMetavar(GlobalFlag.Completions.flag, "shell") }),
]

/** A sentence that says how to fix the usage error. */
const hint = (error: CliError.NonShowHelpErrors, { examples = [], subcommands = [] }: HelpDoc): string | undefined => {
  if ("suggestions" in error && error.suggestions.length > 0)
    return `Did you mean ${error.suggestions.map((word) => `"${word}"`).join(" or ")}?`
  const passingOn = examples.find(({ command }) => command.includes(" -- "))
  if (error._tag === "UnrecognizedOption" && passingOn !== undefined)
    return `Put -- before words that are not for watchdeck, as in: ${passingOn.command}`
  if (error._tag !== "UnknownSubcommand") return undefined
  return `There are: ${subcommands.flatMap(({ commands }) => commands.map(({ name }) => name)).join(", ")}.`
}

const complaint = ({ errors, helpDoc, commandPath }: CliOutput.Presenter.InvalidInvocation): string => {
  const lines = errors.flatMap((error) => [
    error.message.replace(/\n\n *Did you mean.*/s, "").replace(/\s*\n */g, " "),
    hint(error, helpDoc),
  ])
  return [...new Set(lines.filter((line) => line !== undefined)), `See \`${commandPath.join(" ")} --help\`.`].join("\n")
}

/** effect/cli leaves no blank line between the subcommands and the examples. */
const page = (helpDoc: HelpDoc): string =>
  CliOutput.defaultFormatter({ colors: Output.depth() !== "none" })
    .formatHelpDoc(helpDoc)
    .replace(/\n+(?=(\x1b\[1m)?EXAMPLES)/, "\n\n")

export const presenter: CliOutput.Presenter = {
  present: Match.typeTags<CliOutput.Presenter.Event>()({
    Help: ({ helpDoc }) => Output.print(page(helpDoc)),
    InvalidInvocation: (event) => Output.warn(Text.visible(complaint(event))),
    Version: (event) => CliOutput.defaultPresenter.present(event),
  }),
}
