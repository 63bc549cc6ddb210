/** Code in other languages. It is not parsed: the strings that it passes to a new process are taken as commands. */
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

const INTERPRETERS = `py pypy pypy3 node nodejs tsx ts-node deno bun ruby perl php lua rscript osascript
  awk gawk mawk nawk`

export const isInterpreter = (program: string): boolean =>
  Names.has(INTERPRETERS, program) || (program.startsWith("python") && /^python[\d.]*$/.test(program))

const optionsOf = ({ program, args }: Command): Options.Options => {
  if (program.endsWith("awk")) return Options.leading(args, "-F -v -f")
  if (program.startsWith("py")) return Options.leading(args, "-c -m -W -X")
  // Node's `-p` is a flag in `-pe`, and Perl's always is.
  return Options.leading(args, program === "php" ? "-r -d" : "-e -E -r -M -I --eval --require --import")
}

/** The program text that an interpreter gets on the command line or its standard input. */
export const inline = (command: Command): string | undefined => {
  const { program, input } = command
  if (!isInterpreter(program)) return undefined
  const given = optionsOf(command)
  const [first, second] = given.operands
  const code = Options.values(given, program === "php" ? "-r" : "-c -e -E --eval")
  if (code.length > 0) return Word.texts(code).join("\n")
  if (program.endsWith("awk") || Options.has(given, "-p --print")) return first?.text
  if (first?.text === "eval") return second?.text
  return first === undefined || first.text === "-" ? input.text?.text : undefined
}

const STRING = /"""[^]*?"""|'{3}[^]*?'{3}|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/
const SHELL_STRING = /`[^`]*`?|(?:%x|qx)[({][^)}]*.?/
const NAME_OR_SIGN = /[\w.:$]+|[();\n|]/
const TOKEN = new RegExp(`${STRING.source}|${SHELL_STRING.source}|${NAME_OR_SIGN.source}`, "g")

const EXEC = /(^|[.:])(exec(Sync|File|FileSync|a|ute|[lv]p?e?)?|spawn\w*|popen\w*|Popen|Command|script|\$)$/
const SYSTEM_NAME = /system|shell_exec|passthru|proc_open|check_(call|output)|get(status)?output|capture[23]e?/
const SYSTEM = Regex.sequence("", /^|[.:]/, SYSTEM_NAME, /$/)
const SUBPROCESS = /^(subprocess\.|sp\.)?(run|call)$/

const isString = (token: string): boolean => /^(["'`]|(%x|qx)[({])/.test(token)

const content = (token: string): string =>
  token.replace(/^("""|'''|["'`]|(%x|qx).)|("""|'''|["'`)}])$/g, "").replace(/\\(["'\\])/g, "$1")

const MAX_CALL_TOKENS = 64

/** The strings among the arguments that follow a function's name. */
const argumentsAfter = (tokens: ReadonlyArray<string>, index: number): ReadonlyArray<string> => {
  const following = tokens.slice(index + 1, index + MAX_CALL_TOKENS)
  const end = following.findIndex((token) => token === ")" || token === ";" || (token === "\n" && following[0] !== "("))
  return following.slice(0, end < 0 ? undefined : end).filter(isString)
}

const started = (code: string, program: string): ReadonlyArray<ReadonlyArray<string>> => {
  // In JavaScript, `exec` is usually the method of a regular expression.
  if (/^(node|tsx|ts-node)/.test(program) && !/child_process|execa|shelljs|zx/.test(code)) return []
  const tokens: ReadonlyArray<string> = code.match(TOKEN) ?? []
  const runsBackticks = Names.has("ruby perl php", program)
  const calls = tokens.flatMap((token, index) => {
    if (isString(token)) {
      const isPiped = program.endsWith("awk") && (tokens[index - 1] === "|" || tokens[index + 1] === "|")
      return isPiped || (runsBackticks && !/^["']/.test(token)) ? [[token]] : []
    }
    return [EXEC, SYSTEM, SUBPROCESS].some((call) => call.test(token)) ? [argumentsAfter(tokens, index)] : []
  })
  if (calls.every((call) => call.length > 0)) return calls
  // The command is in a variable, so it could be any one string, or all the strings on one line.
  const lines = code.split(/[\n;]/).map((line) => (line.match(TOKEN) ?? []).filter(isString))
  return [...calls, ...tokens.filter(isString).map((token) => [token]), ...lines.filter((line) => line.length > 1)]
}

const STARTED = { isGuess: true, usesInput: true }

export const wrapper: Inner.Wrapper = (command) => {
  if (!isInterpreter(command.program)) return []
  const module = command.program.startsWith("py") ? command.args.findIndex(({ text }) => text === "-m") : -1
  if (module >= 0) return Inner.argv(command.args.slice(module + 1))
  if (/^(node --check|php -l|(node|ruby|perl) -c)$/.test(`${command.program} ${command.args[0]?.text}`)) return []
  const code = inline(command)
  if (code === undefined) return Inner.argv(optionsOf(command).operands, { isGuess: true })
  return started(code, command.program).flatMap((strings) => {
    const words = strings.map((token) => Word.literal(content(token)))
    return words[0]?.text.includes(" ") ? Inner.line(words, STARTED) : Inner.argv(words, STARTED)
  })
}
