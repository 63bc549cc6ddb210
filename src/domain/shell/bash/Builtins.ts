/** What the shell's own commands do to its state. */
import * as Command from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import type { Reader } from "../Reader.ts"
import * as ShellState from "../ShellState.ts"
import * as Word from "../Word.ts"
import * as Xtrace from "./Xtrace.ts"

type Builtin = (command: Command.Command, scope: ShellState.ShellState, reader: Reader) => void

const changeFolder: Builtin = ({ args, place }, scope, { surroundings }) => {
  const [first, second] = Options.leading(args).operands
  // In cmd.exe, `/d` is a switch and not the drive D.
  const target = second !== undefined && first?.text.toLowerCase() === "/d" ? second : first
  if (target === undefined) return ShellState.move(scope, place === "local" ? surroundings.folders.home : undefined)
  if (target.text === "-") return ShellState.move(scope, scope.previousFolder)
  const hasSearchPath = Boolean(surroundings.variables.CDPATH) || ShellState.lookUp(scope, "CDPATH") !== undefined
  const isUncertain = target.isPattern || (hasSearchPath && !/^\.{0,2}(\/|$)/.test(target.text))
  ShellState.move(scope, isUncertain ? undefined : Command.pathOf(target, scope.folder))
}

const declare: Builtin = ({ program, args }, scope, reader) => {
  const given = Options.read(args)
  const settings = Word.assignments(given.operands)
  if (program === "local") for (const { text } of given.operands) ShellState.markLocal(scope, text.replace(/=.*/s, ""))
  if (program !== "export" && !Options.has(given, "-x"))
    for (const [name, value] of settings) scope.variables.set(name, [value])
  else if (reader.afford(scope.environment.size)) ShellState.setEnvironment(scope, settings)
}

const read: Builtin = (command, scope) => {
  const lines = command.input.text
  for (const { text } of Options.read(command.args, "-d -n -N -p -t -u -i").operands)
    scope.variables.set(text, [Word.unknown(lines?.text ?? `$${text}`, { sources: [command] })])
}

const alias: Builtin = ({ args, script }, _, reader) => {
  // A script does not expand aliases.
  if (script !== undefined) return
  for (const [name, value] of Word.assignments(args))
    reader.define(name, (frame) => reader.script("bash", `${value.text} "$@"`, frame))
}

export const find = Names.table<Builtin>({
  "cd pushd": changeFolder,
  popd: (_, scope) => ShellState.pop(scope),
  "export declare typeset local readonly": declare,
  unset: ({ args }, scope, reader) => {
    const settings = Options.read(args).operands.map(({ text }) => [text, undefined] as const)
    if (reader.afford(scope.environment.size)) ShellState.setEnvironment(scope, settings)
  },
  "read mapfile readarray": read,
  set: ({ args }, scope) => {
    if (args[0]?.text === "--") scope.variables.set("@", args.slice(1))
    scope.isTraced = Xtrace.switchedBy(args) ?? scope.isTraced
  },
  shift: ({ args: [count], script }, scope, reader) => {
    const parameters = ShellState.lookUp(scope, "@")
    if (parameters === undefined || !reader.afford(parameters.length)) return
    const steps = Number(count?.text ?? 1)
    const doubted = (): Word.Words => parameters.slice(1).map((word) => ({ ...word, isAssumed: true }))
    const rest = Number.isInteger(steps) ? parameters.slice(steps) : doubted()
    // An unknown word at the end, such as the output of `getopt`, may stand for any number of arguments.
    const isOpen = script !== undefined && rest.length === 0 && parameters.at(-1)?.isKnown === false
    scope.variables.set("@", isOpen ? [Word.unknown("$@")] : rest)
  },
  alias,
})
