/** The arguments of `watchdeck statusline`, which starts too often to load the CLI's parser. */
import * as Result from "effect/Result"
import * as Text from "../text/Text.ts"

export const theme = (args: ReadonlyArray<string>): Result.Result<string | undefined, string> => {
  const [flag, name, ...extra] = args.flatMap((word) => (word.startsWith("--theme=") ? word.split("=") : word))
  return flag === undefined || (flag === "--theme" && name && extra.length === 0)
    ? Result.succeed(name)
    : Result.fail(`statusline cannot take "${Text.plain(args.join(" "))}". Usage: watchdeck statusline [--theme NAME]`)
}
