/** Recognises the calls of watchdeck's command line that are the owner's to make. */
import * as Path from "../../host/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Options from "../../shell/Options.ts"
import type * as Word from "../../shell/Word.ts"
import * as Pattern from "../Pattern.ts"
import type { Scene } from "../Rule.ts"

const isOwnersCall = Pattern.anyOf(
  "* approve|deny|uninstall; * config set|unset; * rules import; * install --profile; * deck --yolo",
)

/** A script is watchdeck's if its path says so, or the manifest above its `dist` folder. */
const isOwnScript = (script: Word.Word, { folder }: Command.Command, { facts }: Scene): boolean => {
  if (/watchdeck|CLAUDE_PLUGIN_ROOT/i.test(script.text)) return true
  const path = /(cli\.[jt]s|main\.cjs)$/.test(script.text) ? Command.pathOf(script, folder) : undefined
  if (path === undefined) return false
  return ["package.json", ".claude-plugin/plugin.json"].some((manifest) =>
    /"name":\s*"watchdeck"/.test(facts.file(Path.join(path, "../..", manifest)) ?? ""),
  )
}

export const isForTheOwner = (command: Command.Command, scene: Scene): boolean => {
  const isRunner = /^(node|nodejs|bun|tsx|npx|bunx|pnpx)$/.test(command.program)
  const [script, ...args] = isRunner
    ? Options.leading(command.args, "-r -p --require --import --package").operands
    : [command.name, ...command.args]
  if (script === undefined || args.length === 0) return false
  const call = { ...command, args }
  const mayBeOurs = isRunner || !script.isKnown || /^(watchdeck(@.*)?|cli\.js|main\.cjs)$/.test(command.program)
  return mayBeOurs && isOwnersCall(call) && !Pattern.isDryRun(call) && isOwnScript(script, command, scene)
}
