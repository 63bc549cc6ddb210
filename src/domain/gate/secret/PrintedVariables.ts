/** Finds the environment variables that inline code prints, as in `node -e` or `python -c`. */
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../../shell/Command.ts"
import * as Code from "../../shell/wrappers/Code.ts"

/** The parts of a program's code that follow a call to print. */
const printedCode = (command: Command): string => {
  const code = Code.inline(command) ?? ""
  if (command.args.some(({ text }) => /^(-pe?|--print)$/.test(text)) && command.program.startsWith("node"))
    return `${code};`
  return (code.match(/\b(print\w*|puts|pp?|echo|say|console\.\w+|var_dump|write)\b[ (][^;\n]{0,200}/g) ?? []).join(";")
}

const NOT_ONLY_KEYS = /(?<!\bin |keys\(|len\(|list\(|sorted\()/
const IN_JAVASCRIPT = /(process|Bun)\.env|Deno\.env\.toObject\(\)|config\(\)\.parsed/
const IN_PYTHON = /os\.environ(\.items\(\))?|dotenv_values\(\)/
const IN_RUBY_OR_PHP = /\bENV(\.to_h|\.inspect)?|\$_ENV|getenv\(\)/
const END_OF_ARGUMENT = /\s?([),;]|$)/
const LOOP_OVER_ITEMS = /\bfor \w{1,40}, ?(\w{1,40}) in (?:sorted\()?os\.environ\.items\(\)[^]{0,200}?/
const PRINT_CALL = /print\([^\n]{0,80}?(?<!len\(|bool\()/
const LOOP_VALUE = { source: "\\b\\1\\b" }

export const isWholeEnvironment = (command: Command): boolean =>
  [IN_JAVASCRIPT, IN_PYTHON, IN_RUBY_OR_PHP].some((environment) =>
    Regex.sequence("", NOT_ONLY_KEYS, environment, END_OF_ARGUMENT).test(printedCode(command)),
  ) || Regex.sequence("", LOOP_OVER_ITEMS, PRINT_CALL, LOOP_VALUE).test(Code.inline(command) ?? "")

const NO_TEST_BEFORE = /(?<!(?:!|Boolean\(|bool\(|len\(|typeof |if )(?:process\.|os\.)?)/
const LOOKUP = /\b(?:env\.|env\[|environ\[|environ\.get\(|getenv\(|ENV[[{]|ENVIRON\[)["']?(\w+)\b/
const NO_TEST_AFTER = /(?!["']?[\])]? ?(?:\?[^?]|\.length|[!=]=|is |else|if ))/

export const names = (command: Command): ReadonlyArray<string> =>
  Array.from(
    printedCode(command).matchAll(Regex.sequence("g", NO_TEST_BEFORE, LOOKUP, NO_TEST_AFTER)),
    (it) => it[1] ?? "",
  )
