/** Turns a command line into the commands that it would run. */
import * as Bash from "./bash/Bash.ts"
import * as Builtins from "./bash/Builtins.ts"
import * as Command from "./Command.ts"
import * as KnownOutput from "./KnownOutput.ts"
import * as PowerShell from "./powershell/PowerShell.ts"
import type { Dialect, Frame, Problem, Reader, Surroundings, Writers } from "./Reader.ts"
import * as ShellState from "./ShellState.ts"
import type * as Word from "./Word.ts"
import type { Inner } from "./wrappers/Inner.ts"
import * as Wrappers from "./wrappers/Wrappers.ts"

export const MAX_LENGTH = 4 * 1024 * 1024
const MAX_DEPTH = 64
/** Checking many more would exceed the time that the host gives a hook, and the call would then run unchecked. */
export const MAX_COMMANDS = 500_000

/** Loops, functions and variables can expand a line. This limits the work of reading it, roughly in characters. */
const budgetFor = (source: string): number => 400_000 + 16 * source.length

const costOf = (args: Word.Words, { input, writes, scope }: Frame): number =>
  16 + args.length + scope.environment.size + writes.length + input.from.length + (input.text?.text.length ?? 0) / 64

export interface CommandLine {
  /** In the order in which they start. After a syntax error it holds those that could be read; beyond a limit, none. */
  readonly commands: ReadonlyArray<Command.Command>
  readonly problem: Problem | undefined
}

const enter = (frame: Frame, { program }: Command.Command, inner: Inner): Frame => {
  const scope = inner.sharesShell ? frame.scope : ShellState.child(frame.scope)
  if (inner.place !== undefined) scope.folder = undefined
  if (inner.folder !== undefined) scope.folder = Command.pathOf(inner.folder, scope.folder)
  if (inner.parameters !== undefined) scope.variables.set("@", inner.parameters)
  if ("source" in inner.runs && !inner.sharesShell) scope.isTraced = inner.isTraced === true
  ShellState.setEnvironment(scope, inner.environment ?? [])
  return {
    ...frame,
    scope,
    via: [...frame.via, inner.label ?? program],
    place: frame.place === "remote" ? frame.place : (inner.place ?? frame.place),
    host: inner.host ?? frame.host,
    input: inner.usesInput ? { from: [] } : frame.input,
    isGuess: frame.isGuess || inner.isGuess === true,
  }
}

export const read = (
  dialect: Dialect,
  source: string,
  surroundings: Surroundings,
  isWatched: Reader["isWatched"],
): CommandLine => {
  if (source.length > MAX_LENGTH) return { commands: [], problem: { _tag: "TooLarge" } }
  const commands: Array<Command.Command> = []
  const functions = new Map<string, (frame: Frame) => Writers>()
  const written = new Map<string, Word.Word>()
  let problem: Problem | undefined
  let budget = budgetFor(source)
  let depth = 0

  const note = (found: Problem): void => {
    if (problem === undefined || (problem._tag === "Syntax" && found._tag !== "Syntax")) problem = found
  }

  const call = (name: string, args: Word.Words, frame: Frame): Writers | undefined => {
    const body = functions.get(name)
    if (body === undefined || frame.via.includes(`${name}()`)) return undefined
    const scope = ShellState.child(frame.scope)
    scope.variables.set("@", args)
    const writers = reader.nested(() => body({ ...frame, scope, via: [...frame.via, `${name}()`] }))
    ShellState.absorb(frame.scope, scope, true)
    return writers
  }

  const rememberWrites = (command: Command.Command): void => {
    const targets = command.program === "tee" ? command.args : command.output === "file" ? command.writes : []
    const text = targets.length > 0 ? KnownOutput.by([command]) : undefined
    if (text === undefined) return
    for (const target of targets) written.set(Command.pathOf(target, command.folder) ?? target.text, text)
  }

  const run: Reader["run"] = ([name, ...args], frame) => {
    if (name === undefined || !reader.afford(commands.length < MAX_COMMANDS ? costOf(args, frame) : Infinity)) return []
    const called = call(name.text, args, frame)
    if (called !== undefined) return called
    const { scope, input, output, writes, place, via, afterFailureOf } = frame
    const { folder, environment, isTraced } = scope
    const program = Command.programOf(name.text)
    const command = { program, name, args, folder, environment, input, output, writes, place, via, afterFailureOf }
    const plain = { ...command, host: frame.host, isTraced, isWrapper: false, afterSuccessOf: frame.afterSuccessOf }
    const textOf = (file: Word.Word): Word.Word | undefined => written.get(Command.pathOf(file, folder) ?? file.text)
    const inners = Wrappers.innersOf(plain, { ...surroundings, isWatched, textOf })
    const recorded = inners.some(({ isGuess }) => !isGuess) ? { ...plain, isWrapper: true } : plain
    commands.push(recorded)
    Builtins.find(program)?.(recorded, scope, reader)
    rememberWrites(recorded)
    const writers = inners.flatMap((inner) =>
      reader.nested(() => {
        if (!reader.afford(environment.size)) return []
        const inside = enter(frame, recorded, inner)
        const { runs } = inner
        return "source" in runs ? reader.script(runs.dialect, runs.source, inside) : run(runs, inside)
      }),
    )
    if (recorded.isWrapper) return writers
    return output === "file" ? writers : [recorded, ...writers]
  }

  const reader: Reader = {
    surroundings,
    isWatched,
    run,
    script: (language, text, frame) =>
      reader.afford(text.length) ? (language === "bash" ? Bash.read : PowerShell.read)(text, frame, reader) : [],
    nested: (visit) => {
      if (depth >= MAX_DEPTH) {
        note({ _tag: "TooDeep" })
        return []
      }
      depth++
      const result = visit()
      depth--
      return result
    },
    afford: (cost) => {
      budget -= cost
      if (budget < 0) note({ _tag: "TooLarge" })
      return budget >= 0
    },
    report: (found, frame) => (frame.isGuess && found._tag === "Syntax" ? undefined : note(found)),
    define: (name, body) => void functions.set(name, body),
    remember: (path, text) => void written.set(path, text),
  }

  reader.script(dialect, source, {
    scope: ShellState.make(surroundings.cwd),
    input: { from: [] },
    output: "shown",
    writes: [],
    place: "local",
    via: [],
    afterFailureOf: [],
    isGuess: false,
    rounds: 1,
  })
  return { commands: problem === undefined || problem._tag === "Syntax" ? commands : [], problem }
}
