/** Reads arguments as getopt does: `-rf`, `-r -f` and `x -fr` set the same options. Names are space-separated. */
import * as Names from "./Names.ts"
import * as Word from "./Word.ts"

export interface Option {
  readonly name: string
  readonly value?: Word.Word | undefined
}

export interface Options {
  readonly options: ReadonlyArray<Option>
  readonly operands: Word.Words
}

const scan = (args: Word.Words, valued: string, stopsAtOperand: boolean): Options => {
  const takesValue = Names.oneOf(valued)
  const options: Array<Option> = []
  const operands: Array<Word.Word> = []
  for (let index = 0, word = args[0]; word !== undefined; word = args[++index]) {
    const { text } = word
    const equals = text.indexOf("=")
    const long = equals < 0 ? text : text.slice(0, equals)
    if (text === "--") return { options, operands: operands.concat(args.slice(index + 1)) }
    if (text === "-" || !text.startsWith("-")) {
      if (stopsAtOperand) return { options, operands: args.slice(index) }
      operands.push(word)
    } else if (text.startsWith("--") || (long.length > 2 && takesValue(long))) {
      if (equals >= 0) options.push({ name: long, value: Word.slice(word, equals + 1) })
      else options.push({ name: long, value: takesValue(long) ? args[++index] : undefined })
    } else
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`
        if (!takesValue(name)) options.push({ name })
        else {
          const rest = Word.slice(word, text[at + 1] === "=" && at + 2 < text.length ? at + 2 : at + 1)
          options.push({ name, value: at + 1 < text.length ? rest : args[++index] })
          break
        }
      }
  }
  return { options, operands }
}

/** `valued` names the options that take a value. Options may follow operands. */
export const read = (args: Word.Words, valued = ""): Options => scan(args, valued, false)

/** For wrappers and subcommands: everything from the first operand on is an operand. */
export const leading = (args: Word.Words, valued = ""): Options => scan(args, valued, true)

export const has = ({ options }: Options, names: string): boolean => options.some(({ name }) => Names.has(names, name))

/** For git and the GNU tools, which take `--for` for `--force`. */
export const hasAbbreviated = ({ options }: Options, names: string): boolean => {
  const wanted = Names.split(names)
  return options.some(({ name }) => wanted.some((full) => full === name || (name.length > 2 && full.startsWith(name))))
}

export const values = ({ options }: Options, names: string): Word.Words =>
  options.flatMap(({ name, value }) => (value !== undefined && Names.has(names, name) ? [value] : []))

/** The last one wins. */
export const value = (options: Options, names: string): Word.Word | undefined => values(options, names).at(-1)

/** The value of an option, for a tool whose other options are not known. */
export const find = (args: Word.Words, names: string): Word.Word | undefined => value(read(args, names), names)

/** For tools such as `sed`, whose script is the first operand unless one of the options in `names` gives it. */
export const scripted = (given: Options, names: string): { code: ReadonlyArray<string>; files: Word.Words } =>
  has(given, names)
    ? { code: Word.texts(values(given, names)), files: given.operands }
    : { code: Word.texts(given.operands.slice(0, 1)), files: given.operands.slice(1) }
