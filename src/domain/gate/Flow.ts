/** Follows a command's output through pipes, substitutions and variables. */
import type { Command } from "../shell/Command.ts"

export interface Flow {
  /** The commands that get this one's output on their standard input. */
  readonly readersOf: (command: Command) => ReadonlyArray<Command>
}

export const make = (commands: ReadonlyArray<Command>): Flow => ({
  readersOf: (command) => commands.filter(({ input }) => input.from.includes(command)),
})
