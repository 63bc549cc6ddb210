/** Recognises the watchdeck commands that only the owner may run. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"

const isOwnersCall = CommandPattern.anyOf(
  "* approve|deny|uninstall; * config set|unset; * rules import; * memory init|deletion|restore",
)

/** A script belongs to watchdeck if its path says so, or if the manifest above its folder does. */
const isOwnScript = ({ name, folder }: Command.Command, scene: Scene): boolean => {
  if (/watchdeck|CLAUDE_PLUGIN_ROOT/i.test(name.text)) return true
  const path = /(cli\.([jt]s|sh)|main\.cjs)$/.test(name.text) ? Command.pathOf(name, folder) : undefined
  if (path === undefined) return false
  return ["package.json", ".claude-plugin/plugin.json"].some((manifest) =>
    /"name":\s*"watchdeck"/.test(
      scene.facts.file(Path.join(Location.real(path, scene), "../..", manifest)).value ?? "",
    ),
  )
}

export const isForTheOwner = (command: Command.Command, scene: Scene): boolean =>
  (!command.name.isKnown || Names.has("watchdeck cli.js cli.ts cli.sh main.cjs", command.program)) &&
  isOwnersCall(command) &&
  CommandPattern.isForReal(command) &&
  isOwnScript(command, scene)
