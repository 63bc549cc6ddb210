/**
 * Tries the filters of a pipeline on the real input. `cut -d= -f1` prints only names if every line is an assignment,
 * but it prints the later lines of a value whole. So do the `sed` and `awk` forms.
 */
import * as Memo from "../../base/Memo.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import type { Scene } from "../Rule.ts"
import * as Grep from "./Grep.ts"
import * as Printer from "./Printer.ts"
import * as SecretLines from "./SecretLines.ts"

/** An input that the gate cannot read is `Unknown`, and no filter counts as safe for it. */
export type Input =
  | { readonly _tag: "Known"; readonly lines: ReadonlyArray<SecretLines.Line> }
  | { readonly _tag: "Unknown" }

export const UNKNOWN: Input = { _tag: "Unknown" }

/** Patterns are tried on the start of a long line only, to limit the time that they take. */
const MAX_LINE_LENGTH = 300

export const known = (lines: ReadonlyArray<SecretLines.Line>): Input => ({
  _tag: "Known",
  lines: lines.map((line) => ({ ...line, text: line.text.slice(0, MAX_LINE_LENGTH) })),
})

/** For each command, those that get its output through a pipe or a substitution. */
const consumers = Memo.byIdentity(({ commands }: Scene) => {
  const index = new Map<Command, Set<Command>>()
  for (const reader of commands) {
    const { args, input, isWrapper } = reader
    const words = input.text ? [...args, input.text] : args
    for (const writer of isWrapper ? [] : [...input.from, ...words.flatMap(({ sources }) => sources)])
      index.set(writer, (index.get(writer) ?? new Set()).add(reader))
  }
  return index
})

/** Whether each line that it prints is a line of its input. Others can join lines, or move a value before the `=`. */
const keepsLines = (command: Command): boolean => {
  const { program, args } = command
  const grep = Printer.of(command)?.grep
  if (grep !== undefined) return !Grep.isOnlyMatching(grep)
  if (program === "tr") return /^(-d \\r|\\0+ \\n)$/.test(Word.texts(args).join(" "))
  if (program === "sed")
    return /^(\/[^/]*\/d|s\/\^export ?\/\/)$/.test(args.find(({ text }) => text[0] !== "-")?.text ?? "")
  if (Names.has("head tail", program)) return !Options.has(Options.read(args), "-c --bytes")
  return Printer.isEcho(program) || Names.has("cat tac nl sort uniq tee read strings get-content sort-object", program)
}

/** What a command prints of the secret lines that it gets. */
const outputOf = (command: Command, input: Input): Input => {
  if (input._tag === "Unknown") return input
  const { names, grep } = Printer.of(command) ?? {}
  if (names !== undefined) {
    const parts = input.lines.flatMap((line) => names(line.text).map((text) => ({ ...line, text })))
    return known(parts.filter(SecretLines.isSecret))
  }
  if (!keepsLines(command)) return UNKNOWN
  const isKept = grep && Grep.keeps(grep)
  return isKept ? known(input.lines.filter(({ text }) => isKept(text))) : input
}

/** A line with more steps than this is not followed further, and counts as a leak. */
const MAX_STEPS = 200

const reachesModel = (source: Command, first: () => Input, scene: Scene): boolean => {
  let steps = 0
  // The input is a function, so that no file is read unless the line has a filter.
  const follow = (command: Command, output: () => Input, wasFiltered: boolean): boolean => {
    const isFiltered = wasFiltered || Printer.of(command)?.names !== undefined
    if (++steps > MAX_STEPS) return isFiltered
    const isLast = command.output === "shown" || scene.flow.readersOf(command).length === 0
    if (isFiltered && isLast && scene.flow.isExposed(command)) {
      const left = output()
      return left._tag === "Unknown" || left.lines.length > 0
    }
    return [...(consumers(scene).get(command) ?? [])].some((next) => {
      const { showsValues, names } = Printer.of(next) ?? { showsValues: Printer.isEcho(next.program) }
      return (showsValues || names !== undefined) && follow(next, () => outputOf(next, output()), isFiltered)
    })
  }
  return follow(source, first, false)
}

const only = (input: Input, isWanted: (line: SecretLines.Line) => boolean): Input =>
  input._tag === "Known" ? known(input.lines.filter(isWanted)) : input

/** Whether a secret in the input of a command gets past a names-only filter, in that command or after it. */
export const leaksInput = (command: Command, input: () => Input, scene: Scene): boolean =>
  reachesModel(command, () => outputOf(command, only(input(), SecretLines.isSecret)), scene)

/** Like `leaksInput`, for a command that produces the secret itself, as `env` does. */
export const leaksOutput = (command: Command, output: () => Input, scene: Scene): boolean =>
  reachesModel(command, () => only(output(), SecretLines.isSecret), scene)

/** Whether the output of a command reaches the model, whole or through a filter that cannot be tried on it. */
export const isExposed = (command: Command, scene: Scene): boolean =>
  scene.flow.isExposed(command) || leaksOutput(command, () => UNKNOWN, scene)

/** Whether a search for harmless names, such as `grep '^PORT='`, also finds a line inside another value. */
export const findsInsideValue = (search: Command, input: Input): boolean => {
  const grep = Printer.of(search)?.grep
  if (grep === undefined || input._tag === "Unknown") return false
  const inside = input.lines.filter(({ kind }) => kind === "Continuation").map(({ text }) => text)
  return Grep.select(grep, inside).length > 0
}
