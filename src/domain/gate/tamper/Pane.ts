/** Tells whether tmux is told to type into a pane that may hold Claude Code or the deck. */
import * as Regex from "../../base/Regex.ts"
import type * as Command from "../../shell/Command.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import type { Scene } from "../Rule.ts"

interface Step {
  readonly action: string
  readonly given: Options.Options
  /** The options that choose the server. */
  readonly server: ReadonlyArray<string>
  readonly command: Command.Command
}

const stepsOf = (command: Command.Command): ReadonlyArray<Step> => {
  if (command.program !== "tmux") return []
  const globals = Options.leading(command.args, "-L -S -f -c -T")
  const server = globals.options.flatMap(({ name, value }) => (/^-[LS]$/.test(name) && value ? [name, value.text] : []))
  const groups: Array<Array<Word.Word>> = [[]]
  for (const word of globals.operands) {
    if (word.text !== ";") groups.at(-1)?.push(word)
    if (word.text.endsWith(";")) groups.push([])
  }
  return groups.map(([action, ...args]) => ({
    action: action?.text ?? "",
    given: Options.leading(args, "-t -s -n -c -e -b -x -y -N -F"),
    server,
    command,
  }))
}

const types = ({ action, given }: Step): boolean =>
  (/^(send|paste)/.test(action) && !Options.has(given, "-X")) || (action.startsWith("pipe") && Options.has(given, "-I"))

const CLAUDE = /(^|[\s/])claude(-code\/\S*|\.exe|\/versions\/\S*)?(\s|$)/
const WATCHDECK = /(^|[\s/])watchdeck(\/\S*(cli\.js|main\.cjs))?(\s|$)/
/** Claude Code's own binary is named after its version. */
const VERSION = /^\d+\.\d+\.\d+$/
const GUARDED = Regex.anyOf("m", CLAUDE, WATCHDECK, VERSION)

/** Whether the step targets a pane that an earlier step opened for another program. */
const isFresh = (step: Step, earlier: ReadonlyArray<Step>, { variables }: Scene): boolean => {
  if (earlier.some(({ given }) => GUARDED.test(Word.texts(given.operands).join(" ")))) return false
  const target = Options.value(step.given, "-t")
  return earlier.some(({ action, given, server, command }) => {
    if (!/^(new|split)/.test(action) || server.join() !== step.server.join()) return false
    if (target === undefined) return command === step.command || variables.TMUX === undefined
    const names = Word.texts(Options.values(given, "-s -n"))
    return target.sources.includes(command) || target.text.split(/[=:.]/).some((name) => names.includes(name))
  })
}

const holdsSomethingElse = ({ given, server, command }: Step, { facts }: Scene): boolean => {
  const target = Options.value(given, "-t")
  // A final semicolon would start a second tmux command.
  const isPlain = target?.isKnown === true && ![target.text, ...server].some((text) => text.endsWith(";"))
  if (!isPlain || command.place !== "local" || [...command.environment.keys()].some((name) => name.startsWith("TMUX")))
    return false
  // Unlike display-message, this fails for a target that does not exist.
  const check = ["has-session", "-t", target.text, ";"]
  const show = ["display-message", "-p", "-t", target.text, "#{pane_tty} #{pane_current_command}"]
  const pane = facts.run("tmux", ...server, ...check, ...show).value
  const [, tty, program = ""] = /^\/dev\/(\S+) (.*)/.exec(pane ?? "") ?? []
  if (tty === undefined || GUARDED.test(program)) return false
  const processes = facts.run("ps", "-o", "args=", "-t", tty).value
  return processes === undefined ? program !== "node" : !GUARDED.test(processes)
}

/** A line with more steps than this is not analysed, and counts as tampering. */
const MAX_STEPS = 200

export const typesIntoSession = (command: Command.Command, scene: Scene): boolean => {
  const own = stepsOf(command)
  if (!own.some(types)) return false
  const before = scene.commands.slice(0, scene.commands.indexOf(command)).flatMap(stepsOf)
  const steps = [...before, ...own]
  const isSafe = (step: Step, index: number): boolean =>
    !types(step) || isFresh(step, steps.slice(0, index), scene) || holdsSomethingElse(step, scene)
  return steps.length > MAX_STEPS || steps.some((step, index) => step.command === command && !isSafe(step, index))
}
