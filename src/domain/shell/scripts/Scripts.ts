/** Finds the code in files that a command starts. */
import type { Command } from "../Command.ts"
import * as Names from "../Names.ts"
import type { Dialect } from "../Reader.ts"
import type { Inner } from "../wrappers/Inner.ts"
import * as Just from "./Just.ts"
import * as Make from "./Make.ts"
import * as Mise from "./Mise.ts"
import * as ScriptFile from "./ScriptFile.ts"
import type * as Source from "./Source.ts"
import * as Task from "./Task.ts"

type Runner = (command: Command, folder: string, context: Source.Context) => ReadonlyArray<Inner>

const runner = Names.table<Runner>({
  "make gmake gnumake mingw32-make": Make.steps,
  just: Just.steps,
  "task go-task": Task.steps,
  mise: Mise.steps,
})

export const isRunner = (program: string): boolean => runner(program) !== undefined

export const startedBy = (
  command: Command,
  context: Source.Context,
  interpreter: Dialect | undefined,
): ReadonlyArray<Inner> => {
  const { program, folder, place } = command
  if (program === "source" || program === ".") return ScriptFile.sourced(command, context)
  if (ScriptFile.isShell(program)) return ScriptFile.piped(command, context)
  const script = ScriptFile.started(command, context, interpreter)
  if (script.length > 0 || place !== "local" || folder === undefined) return script
  return runner(program)?.(command, folder, context) ?? []
}
