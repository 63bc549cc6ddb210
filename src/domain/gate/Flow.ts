/** Follows a command's output through pipes, substitutions and variables. */
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"
import * as Printer from "./secret/Printer.ts"

export interface Flow {
  /** The commands shortly before this one, the nearest first. */
  readonly before: (command: Command) => ReadonlyArray<Command>
  /** The commands that get this one's output on their standard input. */
  readonly readersOf: (command: Command) => ReadonlyArray<Command>
  /** Whether what it prints reaches the tool's result or the argument list of a process. */
  readonly isExposed: (command: Command) => boolean
}

const LOOK_BACK = 50

const indexReaders = (commands: ReadonlyArray<Command>): ReadonlyMap<Command, ReadonlyArray<Command>> => {
  const readers = new Map<Command, Array<Command>>()
  for (const reader of commands)
    for (const writer of reader.input.from) if (!readers.get(writer)?.push(reader)) readers.set(writer, [reader])
  return readers
}

/** Output only flows forward, so one pass from the last command to the first is enough. */
const findExposed = (commands: ReadonlyArray<Command>): ReadonlySet<Command> => {
  const exposed = new Set<Command>()
  const expose = (sources: ReadonlyArray<Command> = []): void => sources.forEach((source) => exposed.add(source))
  for (const command of commands.toReversed()) {
    const { program, args, input } = command
    // Tracing prints the result of a substitution, even in an assignment.
    if (command.isTraced)
      for (const word of [...args, ...command.environment.values()])
        expose(word?.sources.filter(({ isTraced }) => isTraced))
    if (command.isWrapper) continue
    // `read` prints nothing: it is exposed only through the variables that it fills.
    if (command.output === "shown" && !Names.has("read mapfile readarray", program)) exposed.add(command)
    const isShowing = exposed.has(command) && Printer.of(command)?.showsValues === true
    if (isShowing) expose([...input.from, ...(input.from.length === 0 ? (input.text?.sources ?? []) : [])])
    const isEchoing = Printer.isEcho(program) && exposed.has(command) && args[0]?.text !== "-v"
    // To hand a secret to a program is what scripts are for, so there only printing counts.
    const isProcess = command.script === undefined && !Printer.isEcho(program) && !Printer.isPrivate(program)
    for (const { text, sources } of args)
      if (text.includes("/dev/fd/") ? isShowing : isEchoing || isProcess) expose(sources)
  }
  return exposed
}

/** Each index is built only when a rule first needs it. */
export const make = (commands: ReadonlyArray<Command>): Flow => {
  let readers: ReturnType<typeof indexReaders> | undefined
  let exposed: ReadonlySet<Command> | undefined
  let positions: ReadonlyMap<Command, number> | undefined
  return {
    before: (command) => {
      const position = (positions ??= new Map(commands.map((one, index) => [one, index]))).get(command) ?? 0
      return commands.slice(Math.max(0, position - LOOK_BACK), position).toReversed()
    },
    readersOf: (command) => (readers ??= indexReaders(commands)).get(command) ?? [],
    isExposed: (command) => (exposed ??= findExposed(commands)).has(command),
  }
}
