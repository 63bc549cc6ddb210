/** Tools that have rules for their own subcommands, and that start other commands too. */
import * as Command from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Inner from "./Inner.ts"

const STARTS_COMMAND = /^(.*:)?(exec|run|shell|asuser|bsexec)$/

/** The command follows a subcommand such as `exec`, after `--` or the first word that names a known program. */
const afterSubcommand: Inner.Wrapper = ({ args }, { isWatched }) => {
  const start = args.slice(0, 4).findIndex(({ text }) => STARTS_COMMAND.test(text))
  const rest = start < 0 ? [] : args.slice(start + 1)
  const first = rest.findIndex(({ text }) => isWatched(Command.programOf(text.split(" ", 1).join())))
  return Inner.lineOrArgv(Inner.afterDashes(rest) ?? (first < 0 ? [] : rest.slice(first)), { isGuess: true })
}

export const wrapper = Names.table<Inner.Wrapper>({
  "vercel vc netlify ntl firebase sst pulumi eas dokku lerna nx stack cabal symfony launchctl encore": afterSubcommand,
  xcrun: ({ args }) => {
    const given = Options.leading(args, "--sdk -sdk --toolchain -toolchain")
    return Options.has(given, "-f --find") ? [] : Inner.argv(given.operands)
  },
})
