/** Presents a call of a file tool as the commands that would do the same, so that the same rules judge it. */
import type { Command } from "../shell/Command.ts"
import type { Surroundings } from "../shell/Reader.ts"

export const isFileTool = (_tool: string): boolean => false

export const commands = (_tool: string, _input: unknown, _surroundings: Surroundings): ReadonlyArray<Command> => []
