/** Recognises the watchdeck commands that only the owner may run. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"

/** The commands that a model may run with any arguments. A command that is in neither list is the owner's. */
const isOpen = Names.oneOf(`help ls show history explain doctor receipts redact handoff theme statusline deck demo jump
  install run refresh-orchestrator hook engine log`)

/** The subcommands that a model may run. `none` stands for the command alone, which then prints its help. */
const openSubcommands = Names.table({
  config: "none list get path",
  memory: "none sync status",
  rules: "none",
  "undo trust machines": "list",
})

/** A model may try these with `--dry-run`. */
const mayBeTried = Names.oneOf("uninstall rules memory config approve deny")

const isOwnersCall = (command: Command.Command): boolean => {
  const dashes = command.args.findIndex(({ text }) => text === "--")
  const given = Options.read(dashes < 0 ? command.args : command.args.slice(0, dashes), "--completions")
  const [name, subcommand = "none"] = Word.texts(given.operands)
  if (Options.has(given, "--help -h")) return false
  if (name === undefined) return dashes >= 0
  if (isOpen(name) || Names.has(openSubcommands(name) ?? "", subcommand)) return false
  return !mayBeTried(name) || CommandPattern.isForReal(command)
}

/** A name that ends in a variable or a substitution may be any program. */
const mayBeWatchdeck = ({ name, program }: Command.Command): boolean =>
  Names.has("watchdeck cli.js cli.ts cli.sh main.cjs", program) || (!name.isKnown && /[$`)}]/.test(program))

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
  mayBeWatchdeck(command) && isOwnersCall(command) && isOwnScript(command, scene)
