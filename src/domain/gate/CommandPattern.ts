/**
 * The notation in which rules name commands, such as `npm|pnpm publish !--dry-run`.
 *
 * docs/gate.md describes it. Only one-letter options are case-sensitive.
 */
import * as Result from "effect/Result"
import * as Memo from "../base/Memo.ts"
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"

export const MAX_LENGTH = 200

type Choice = ReadonlyArray<string>

export interface CommandPattern {
  readonly programs: Choice
  readonly path: ReadonlyArray<Choice>
  readonly required: ReadonlyArray<Choice>
  readonly forbidden: Choice
}

const fold = (word: string): string => (word[0] === "-" && (word[2] ?? "=") === "=" ? word : word.toLowerCase())

/** Splits a text into patterns, at line breaks and at `;`. */
export const lines = (table: string): ReadonlyArray<string> =>
  table
    .replaceAll(";", "\n")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "")

/** Ways to write a pattern so that it, or a part of it, can never match. Each comes with advice for the user. */
const MISTAKES: ReadonlyArray<readonly [sign: RegExp, advice: string]> = [
  [/(^|[ |!])\||\|( |$)/, "Write alternatives as a|b, without spaces and without an empty one"],
  [/^($|[!-]|\.\.\.( |$)|\w+=)/, "Begin with the name of the program"],
  [/^\S*([/\\]|\.(exe|cmd|bat)([ |]|$))/, "Name the program without its folder, and without .exe, .cmd or .bat"],
  [/ !( |$)|\|!/, "Write ! directly before the word to exclude, and only once before alternatives: !a|b"],
  [/(^| )\^|\$( |$)|[()]|\\[sbwd.]/, "A pattern is not a regular expression. Use * for any text"],
  [/ (&&?|[<>]+)( |$)|[ =]["']/, "Write the words of one command, without quotes or shell operators"],
  [/ [^\s!-]\S*\|-/, "Put an option in a word of its own, not among the alternatives for a subcommand"],
]

/** Advice on the first mistake in a pattern. `parse` is lenient, so that the parts without a mistake still match. */
export const validate = (line: string): Result.Result<CommandPattern, string> => {
  if (line.length > MAX_LENGTH) return Result.fail(`Shorten it to ${MAX_LENGTH} characters`)
  const mistake = MISTAKES.find(([sign]) => sign.test(line))
  return mistake ? Result.fail(mistake[1]) : Result.succeed(parse(line))
}

export const parse = (line: string): CommandPattern => {
  const [program = "", ...words] = Names.split(line)
  const choice = (word: string): Choice => word.split("|").map(fold)
  return {
    programs: choice(program),
    path: words.filter((word) => !Names.has("- !", word[0])).map(choice),
    required: words.filter((word) => word.startsWith("-")).map(choice),
    forbidden: words.filter((word) => word.startsWith("!")).flatMap((word) => choice(word.slice(1))),
  }
}

/** Several one-letter options in one word. The last may have a number: `-rnA3`. */
const isBundle = (arg: string): boolean => arg[0] === "-" && arg[1] !== "-" && /^-[a-zA-Z]{1,6}\d*$/.test(arg)

/** A word that ends in a number may be one option with its value, such as `-nweb2`, so it never counts as an exclusion. */
const hasOption = (args: ReadonlyArray<string>, wanted: string, isExclusion: boolean): boolean =>
  args.some((arg, index) => {
    if (!arg.startsWith("-")) return false
    if (wanted.includes("=")) return Names.fits(wanted, arg.includes("=") ? arg : `${arg}=${args[index + 1]}`)
    if (wanted.length === 2 && isBundle(arg)) return arg.includes(wanted.slice(1)) && !(isExclusion && /\d$/.test(arg))
    if (wanted.startsWith("--") && !arg.startsWith("--")) return false
    return Names.fits(wanted, arg.toLowerCase().split("=", 1)[0] ?? "") && !/=(false|none|0)$/.test(arg)
  })

/** These words are never taken for an option's value. That tells `npm -s run publish` from `npm -w app publish`. */
const isVerb = Names.oneOf("run exec view info get describe logs help install add remove search list show status")

const mayBeValue = (arg: string, before = ""): boolean =>
  before.length > 1 && before.startsWith("-") && !before.includes("=") && !isVerb(arg)

/** It is unknown which options take a value, so a word after an option may be skipped, as may cargo's `+stable`. */
const follows = (args: ReadonlyArray<string>, path: CommandPattern["path"]): boolean => {
  let step = 0
  for (const [index, arg] of args.entries()) {
    const isOpen = path[step]?.[0] === "..."
    const wanted = path[isOpen ? step + 1 : step]
    if (wanted === undefined) return true
    if (arg[0] === "-") continue
    if (wanted.some((word) => Names.fits(word, arg))) step += isOpen ? 2 : 1
    else if (!isOpen && arg[0] !== "+" && !mayBeValue(arg, args[index - 1])) return false
  }
  return step >= path.length
}

const folded = Memo.byIdentity((command: Command) => {
  const args = command.args.map(({ text }) => (isBundle(text) ? text : fold(text)))
  return { args, options: args.includes("--") ? args.slice(0, args.indexOf("--")) : args }
})

/** A command with `--help` matches only the pattern `*`. */
export const matches = ({ programs, path, required, forbidden }: CommandPattern, command: Command): boolean => {
  if (!programs.some((program) => Names.fits(program, command.program))) return false
  if (programs[0] === "*" && path.length + required.length + forbidden.length === 0) return true
  const { args, options } = folded(command)
  const has = (word: string, isExclusion: boolean): boolean =>
    word.startsWith("-") ? hasOption(options, word, isExclusion) : args.some((arg) => Names.fits(word, arg))
  return (
    follows(args, path) &&
    required.every((choice) => choice.some((word) => has(word, false))) &&
    !forbidden.some((word) => has(word, true)) &&
    !options.some((arg) => arg === "--help" || arg === "-help")
  )
}

/** Tests a command against several patterns, which are parsed on first use. */
/* @__NO_SIDE_EFFECTS__ */
export const anyOf = (table: string): ((command: Command) => boolean) => {
  let patterns: ReadonlyArray<CommandPattern> | undefined
  return (command) => (patterns ??= lines(table).map(parse)).some((pattern) => matches(pattern, command))
}

/** The usual ways to say "only show what would happen". */
export const isDryRun: (command: Command) => boolean = Memo.byIdentity(
  anyOf("* --dry-run|--dryrun|--dry_run|--what-if|-whatif|-dry-run|--noop|--no-op|--simulate"),
)

export const isForReal = (command: Command): boolean => !isDryRun(command)
