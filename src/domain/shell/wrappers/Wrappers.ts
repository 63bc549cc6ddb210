/** Finds the commands that a wrapper starts. */
import * as Code from "./Code.ts"
import type * as Inner from "./Inner.ts"
import * as Local from "./Local.ts"
import * as OtherNames from "./OtherNames.ts"
import * as Packages from "./Packages.ts"
import * as Remote from "./Remote.ts"
import * as Runners from "./Runners.ts"
import * as Subcommands from "./Subcommands.ts"
import * as Unknown from "./Unknown.ts"

export const innersOf: Inner.Wrapper = (command, context) => {
  const { program } = command
  if (Code.inline(command) !== undefined) return Code.wrapper(command, context)
  const known =
    Local.wrapper(program) ??
    Remote.wrapper(program) ??
    Packages.wrapper(program) ??
    Runners.wrapper(program) ??
    Subcommands.wrapper(program) ??
    OtherNames.wrapper(program, context)
  return (known ?? (Code.isInterpreter(program) ? Code.wrapper : Unknown.wrapper))(command, context)
}
