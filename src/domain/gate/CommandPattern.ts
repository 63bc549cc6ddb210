/**
 * The notation in which rules name commands, such as `npm|pnpm publish !--dry-run`.
 *
 * The first word is the program. Plain words are its subcommands, in order; `...` lets any words come between. A word
 * with a dash is an option anywhere, and `--name=value` one with that value. `!` before a word rules it out, `|` offers
 * a choice, and `*` stands for any text. Only one-letter options mind their letter case.
 */
import * as Memo from "../base/Memo.ts"
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"

type Choice = ReadonlyArray<string>

export interface CommandPattern {
  readonly programs: Choice
  readonly path: ReadonlyArray<Choice>
  readonly required: ReadonlyArray<Choice>
  readonly forbidden: Choice
}

const fold = (word: string): string => (word[0] === "-" && (word[2] ?? "=") === "=" ? word : word.toLowerCase())

/** Patterns stand one on a line, or with `;` between them. */
export const lines = (table: string): ReadonlyArray<string> =>
  table
    .replaceAll(";", "\n")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "")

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

/** One-letter options in one word, of which the last may have a number: `-rnA3`. */
const isBundle = (arg: string): boolean => arg[0] === "-" && arg[1] !== "-" && /^-[a-zA-Z]{1,6}\d*$/.test(arg)

/** A word that ends in a number may as well be one option with its value, as `-nweb2` is. So it excuses nothing. */
const hasOption = (args: ReadonlyArray<string>, wanted: string, isExcuse: boolean): boolean =>
  args.some((arg, index) => {
    if (!arg.startsWith("-")) return false
    if (wanted.includes("=")) return Names.fits(wanted, arg.includes("=") ? arg : `${arg}=${args[index + 1]}`)
    if (wanted.length === 2 && isBundle(arg)) return arg.includes(wanted.slice(1)) && !(isExcuse && /\d$/.test(arg))
    return Names.fits(wanted, arg.toLowerCase().split("=", 1)[0] ?? "") && !/=(false|none|0)$/.test(arg)
  })

/** Never the value of the option before them, which keeps `npm -s run publish` apart from `npm -w app publish`. */
const isVerb = Names.oneOf("run exec view info get describe logs help install add remove search list show status")

const mayBeValue = (arg: string, before = ""): boolean =>
  before.length > 1 && before.startsWith("-") && !before.includes("=") && !isVerb(arg)

/** Which options take a value is not known, so a word after an option may be passed over. */
const follows = (args: ReadonlyArray<string>, path: CommandPattern["path"]): boolean => {
  let step = 0
  for (const [index, arg] of args.entries()) {
    const isOpen = path[step]?.[0] === "..."
    const wanted = path[isOpen ? step + 1 : step]
    if (wanted === undefined) return true
    if (Names.has("- +", arg[0])) continue
    if (wanted.some((word) => Names.fits(word, arg))) step += isOpen ? 2 : 1
    else if (!isOpen && !mayBeValue(arg, args[index - 1])) return false
  }
  return step >= path.length
}

const folded = Memo.byIdentity((command: Command) => {
  const args = command.args.map(({ text }) => (isBundle(text) ? text : fold(text)))
  return { args, options: args.includes("--") ? args.slice(0, args.indexOf("--")) : args }
})

/** A call for help matches no pattern that names a program. */
export const matches = ({ programs, path, required, forbidden }: CommandPattern, command: Command): boolean => {
  if (!programs.some((program) => Names.fits(program, command.program))) return false
  if (programs[0] === "*" && path.length + required.length + forbidden.length === 0) return true
  const { args, options } = folded(command)
  const has = (word: string, isExcuse: boolean): boolean =>
    word.startsWith("-") ? hasOption(options, word, isExcuse) : args.some((arg) => Names.fits(word, arg))
  return (
    follows(args, path) &&
    required.every((choice) => choice.some((word) => has(word, false))) &&
    !forbidden.some((word) => has(word, true)) &&
    !options.some((arg) => arg === "--help" || arg === "-help")
  )
}

/** A test against a table of patterns, which is parsed on first use. */
/* @__NO_SIDE_EFFECTS__ */
export const anyOf = (table: string): ((command: Command) => boolean) => {
  let patterns: ReadonlyArray<CommandPattern> | undefined
  return (command) => (patterns ??= lines(table).map(parse)).some((pattern) => matches(pattern, command))
}

/** The usual ways to say "only show what would happen". */
export const isDryRun = anyOf("* --dry-run|--dryrun|--dry_run|--what-if|-whatif|-dry-run|--noop|--no-op|--simulate")

export const isForReal = (command: Command): boolean => !isDryRun(command)
