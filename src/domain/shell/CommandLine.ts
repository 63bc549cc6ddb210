/** Turns a command line into the commands that it would run. */
import * as Path from "../base/Path.ts"
import * as Bash from "./bash/Bash.ts"
import * as Builtins from "./bash/Builtins.ts"
import * as Command from "./Command.ts"
import * as KnownOutput from "./KnownOutput.ts"
import * as PowerShell from "./powershell/PowerShell.ts"
import type { Dialect, Frame, Problem, Reader, Surroundings, Writers } from "./Reader.ts"
import * as Scripts from "./scripts/Scripts.ts"
import * as Source from "./scripts/Source.ts"
import * as ShellState from "./ShellState.ts"
import * as Word from "./Word.ts"
import type { Inner } from "./wrappers/Inner.ts"
import * as Wrappers from "./wrappers/Wrappers.ts"

export const MAX_LENGTH = 4 * 1024 * 1024
const MAX_DEPTH = 64
/** Checking many more would exceed the time that the host gives a hook, and the call would then run unchecked. */
export const MAX_COMMANDS = 500_000

/** Loops, functions and variables can expand a line. This limits the work of reading it, roughly in characters. */
const budgetFor = (source: string): number => 400_000 + 16 * source.length

/** The work that one script may cause, and all scripts of a line together. Neither counts against the line's budget. */
const SCRIPT_BUDGET = 1_000_000
const ALL_SCRIPTS_BUDGET = 1_500_000
/** This allows about 2,500 commands in one script, so that following scripts cannot make a call too slow to check. */
const SCRIPT_COMMAND_COST = 300

interface Definition {
  readonly body: (frame: Frame) => Writers
  readonly isFromScript: boolean
}

/** What the line writes to a file. */
interface Written {
  readonly text: Word.Word
  /** The word that named the file. */
  readonly target?: Word.Word
  /** The text is added to what the file holds now. */
  readonly isAdded: boolean
}

const costOf = (args: Word.Words, { input, writes, scope }: Frame): number =>
  16 + args.length + scope.environment.size + writes.length + input.from.length + (input.text?.text.length ?? 0) / 64

export interface CommandLine {
  /** In the order in which they start. After a syntax error it holds those that could be read; beyond a limit, none. */
  readonly commands: ReadonlyArray<Command.Command>
  readonly problem: Problem | undefined
}

/** Sets the variables with which a script finds itself. */
const nameScript = ({ variables }: ShellState.ShellState, path: string, isSourced: boolean): void => {
  for (const name of ["BASH_SOURCE", "$pscommandpath", ...(isSourced ? [] : ["0"])])
    variables.set(name, [Word.literal(path)])
  variables.set("$psscriptroot", [Word.literal(Path.parent(path))])
}

const enter = (frame: Frame, { program }: Command.Command, inner: Inner): Frame => {
  const scope = inner.sharesShell ? frame.scope : ShellState.child(frame.scope)
  if (inner.place !== undefined) scope.folder = undefined
  if (inner.folder !== undefined) scope.folder = Command.pathOf(inner.folder, scope.folder)
  if (inner.parameters !== undefined) scope.variables.set("@", inner.parameters)
  if ("source" in inner.runs && !inner.sharesShell) scope.isTraced = inner.isTraced === true
  if (inner.interpreter !== undefined) scope.isTraced = inner.isTraced === true
  if (inner.isWholeFile && inner.origin !== undefined) nameScript(scope, inner.origin.path, inner.sharesShell === true)
  ShellState.setEnvironment(scope, inner.environment ?? [])
  return {
    ...frame,
    scope,
    via: [...frame.via, inner.label ?? program],
    place: frame.place === "remote" ? frame.place : (inner.place ?? frame.place),
    host: inner.host ?? frame.host,
    input: inner.usesInput ? { from: [] } : frame.input,
    isGuess: frame.isGuess || inner.isGuess === true,
    script: inner.origin ?? frame.script,
  }
}

export const read = (
  dialect: Dialect,
  source: string,
  surroundings: Surroundings,
  isWatched: Reader["isWatched"],
  isSecret: Reader["isSecret"] = () => false,
): CommandLine => {
  if (source.length > MAX_LENGTH) return { commands: [], problem: { _tag: "TooLarge" } }
  const commands: Array<Command.Command> = []
  const written = new Map<string, Written>()
  const opened = new Set<string>()
  const following = new Set<string>()
  let functions = new Map<string, Definition>()
  let scriptsBudget = ALL_SCRIPTS_BUDGET
  let scriptDepth = 0
  let problem: Problem | undefined
  let budget = budgetFor(source)
  let depth = 0

  const note = (found: Problem): void => {
    if (problem === undefined || (problem._tag === "Syntax" && found._tag !== "Syntax")) problem = found
  }

  const open = (path: string): Source.Source | undefined => {
    if (Source.isEnvFile(path) || /^\/(dev|proc)\//.test(path)) return undefined
    if (!opened.has(path) && opened.size >= Source.MAX_FILES) return undefined
    const own = written.get(path)
    const onDisk =
      own?.isAdded === false
        ? undefined
        : surroundings.facts.script(Path.native(path, surroundings.folders.platform)).value
    const text = [onDisk, own?.text.text].filter((part) => part !== undefined).join("\n")
    if (text === "" || text.includes("\0")) return undefined
    opened.add(path)
    return { path, text: text.replaceAll("\r\n", "\n") }
  }

  /**
   * Reads code from a file. If it does not parse or passes a limit, all that it added is taken back, so the line is
   * judged as if the file could not be read.
   */
  const attempt = (frame: Frame, sharesShell: boolean, visit: (frame: Frame) => Writers): Writers => {
    if (scriptDepth >= Source.MAX_DEPTH || scriptsBudget <= 0) return []
    const before = { problem, budget, functions, length: commands.length }
    const allowed = Math.min(SCRIPT_BUDGET, scriptsBudget)
    const scope = ShellState.child(frame.scope)
    functions = new Map(sharesShell ? functions : [])
    problem = undefined
    budget = allowed
    scriptDepth++
    const writers = reader.nested(() => visit({ ...frame, scope, isGuess: false }))
    scriptDepth--
    const isRead = problem === undefined
    scriptsBudget -= allowed - Math.max(0, budget)
    problem = before.problem
    budget = before.budget
    if (!isRead) commands.length = before.length
    if (isRead && sharesShell) {
      for (const name of ["BASH_SOURCE", "$pscommandpath", "$psscriptroot"]) scope.variables.delete(name)
      ShellState.absorb(frame.scope, scope, true)
    } else functions = before.functions
    return isRead ? writers : []
  }

  const call = (name: string, { body }: Definition, args: Word.Words, frame: Frame): Writers => {
    const scope = ShellState.child(frame.scope)
    scope.variables.set("@", args)
    const writers = reader.nested(() => body({ ...frame, scope, via: [...frame.via, `${name}()`] }))
    ShellState.dropLocals(scope)
    ShellState.absorb(frame.scope, scope, true)
    return writers
  }

  const rememberWrites = (command: Command.Command, frame: Frame): void => {
    const isTee = command.program === "tee"
    const redirected = command.output === "file" ? command.writes : []
    const targets = isTee ? command.args : redirected
    const text = targets.length > 0 ? KnownOutput.by([command]) : undefined
    if (text === undefined) return
    const appends = isTee ? targets.some((word) => /^(-a|--append)$/.test(word.text)) : frame.isAppending === true
    for (const target of targets) {
      const path = Command.pathOf(target, command.folder) ?? target.text
      const before = written.get(path)
      // The commands of a group share one redirection, so each adds to what the others wrote.
      const continues = before !== undefined && (appends || before.target === target)
      if (!continues) written.set(path, { text, target, isAdded: appends })
      else if (before.text.text.length > Source.MAX_BYTES) written.set(path, { ...before, text, target })
      else written.set(path, { ...before, target, text: Word.join([before.text, text], "\n") })
    }
  }

  const start = (inner: Inner, command: Command.Command, frame: Frame): Writers => {
    if (!reader.afford(command.environment.size)) return []
    // A script often builds text for `eval` from values that are not known. If that does not parse, the rest still counts.
    const isBuilt = scriptDepth > 0 && inner.origin === undefined
    const inside = enter(isBuilt ? { ...frame, isGuess: true } : frame, command, inner)
    const { runs } = inner
    return "source" in runs
      ? reader.script(runs.dialect, runs.source, inside, inner.origin)
      : run(runs, inside, inner.interpreter)
  }

  /** Code that starts itself again with the same arguments adds nothing new. */
  const follow = (inner: Inner, command: Command.Command, frame: Frame): Writers => {
    const key = JSON.stringify([inner.origin, command.folder, Command.words(command)])
    if (following.has(key)) return []
    following.add(key)
    const writers = attempt(frame, inner.sharesShell === true, (own) => start(inner, command, own))
    following.delete(key)
    return writers
  }

  const run = ([name, ...args]: Word.Words, frame: Frame, interpreter?: Dialect): Writers => {
    const cost = costOf(args, frame) + (scriptDepth > 0 ? SCRIPT_COMMAND_COST : 0)
    if (name === undefined || !reader.afford(commands.length < MAX_COMMANDS ? cost : Infinity)) return []
    const defined =
      functions.has(name.text) && !frame.via.includes(`${name.text}()`) ? functions.get(name.text) : undefined
    // A function from a sourced file is followed like a script, so the rules still see the line's own command.
    const isBorrowed = defined?.isFromScript === true && scriptDepth === 0
    if (defined !== undefined && !isBorrowed) return call(name.text, defined, args, frame)
    const { scope, input, output, writes, place, via, afterFailureOf, script } = frame
    const { folder, environment, isTraced } = scope
    const program = Command.programOf(name.text)
    const command = { program, name, args, folder, environment, input, output, writes, place, via, afterFailureOf }
    const plain = {
      ...command,
      script,
      host: frame.host,
      afterSuccessOf: frame.afterSuccessOf,
      isTraced,
      isWrapper: false,
    }
    const textOf = (file: Word.Word): Word.Word | undefined => {
      const path = Command.pathOf(file, folder)
      const own = written.get(path ?? file.text)
      const whole = own?.isAdded && path !== undefined && place === "local" ? open(path) : undefined
      return own && { ...own.text, text: whole?.text ?? own.text.text }
    }
    const context = { ...surroundings, isWatched, isSecret, textOf, open }
    const inners = Wrappers.innersOf(plain, context)
    const scripts = Scripts.startedBy(plain, context, interpreter)
    const isWrapper = inners.some(({ isGuess }) => !isGuess)
    const startsScript = isBorrowed || scripts.length > 0 || inners.some(({ origin }) => origin !== undefined)
    const recorded = isWrapper || startsScript ? { ...plain, isWrapper, startsScript } : plain
    commands.push(recorded)
    const borrowed = isBorrowed
      ? attempt({ ...frame, scope: ShellState.child(scope) }, true, (own) => call(name.text, defined, args, own))
      : []
    Builtins.find(program)?.(recorded, scope, reader)
    rememberWrites(recorded, frame)
    const writers = [
      ...borrowed,
      ...inners.flatMap((inner) => reader.nested(() => start(inner, recorded, frame))),
      ...scripts.flatMap((inner) => follow(inner, recorded, frame)),
    ]
    if (isWrapper) return writers
    return output === "file" ? writers : [recorded, ...writers]
  }

  const reader: Reader = {
    surroundings,
    isWatched,
    isSecret,
    run,
    script: (language, text, frame, origin) => {
      if (!reader.afford(text.length)) return []
      return (language === "bash" ? Bash.read : PowerShell.read)(text, frame, reader, origin)
    },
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
    define: (name, body) => void functions.set(name, { body, isFromScript: scriptDepth > 0 }),
    remember: (path, text) => void written.set(path, { text, isAdded: false }),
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
