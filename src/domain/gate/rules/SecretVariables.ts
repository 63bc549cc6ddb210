/** Secrets in the environment, and on their way into an argument list. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Shield from "../../shield/Shield.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as SecretMessages from "../messages/SecretMessages.ts"
import type { Rule, Scene } from "../Rule.ts"
import * as Grep from "../secret/Grep.ts"
import * as Printer from "../secret/Printer.ts"
import * as SecretName from "../secret/SecretName.ts"
import * as ShownFiles from "../secret/ShownFiles.ts"

/** The parts of a program's code that follow a call to print. */
const printedCode = (command: Command): string => {
  const code = Code.inline(command) ?? ""
  if (command.args.some(({ text }) => /^(-pe?|--print)$/.test(text)) && command.program.startsWith("node"))
    return `${code};`
  return (code.match(/\b(print\w*|puts|pp?|echo|say|console\.\w+|var_dump|write)\b[ (][^;\n]{0,200}/g) ?? []).join(";")
}

const WHOLE_ENVIRONMENT =
  /(?<!\bin |keys\(|len\(|list\(|sorted\()((process|Bun)\.env|os\.environ(\.items\(\))?|\bENV(\.to_h|\.inspect)?|\$_ENV|getenv\(\)|Deno\.env\.toObject\(\)|config\(\)\.parsed|dotenv_values\(\))\s?([),;]|$)/
const ONE_VARIABLE =
  /(?<!(?:!|Boolean\(|bool\(|len\(|typeof |if )(?:process\.|os\.)?)\b(?:env\.|env\[|environ\[|environ\.get\(|getenv\(|ENV[[{]|ENVIRON\[)["']?(\w+)\b(?!["']?[\])]? ?(?:\?[^?]|\.length|[!=]=|is |else|if ))/g

const listsEnvironment = CommandPattern.anyOf(
  `systemctl show-environment; tmux show-environment|showenv; ps e|eww|ewww|auxe|auxeww|auxwwe|axe; ps -E
  direnv export|dump; mise env`,
)

/** A loop over the environment that prints the value, its second variable. */
const PRINTING_LOOP =
  /\bfor \w{1,40}, ?(\w{1,40}) in (?:sorted\()?os\.environ\.items\(\)[^]{0,200}?print\([^\n]{0,80}?(?<!len\(|bool\()\b\1\b/

const dumps = (command: Command): boolean => {
  const { program, args, isWrapper } = command
  const isBare = (): boolean =>
    Options.read(args).operands.length === 0 && !Options.has(Options.read(args), "--help --version")
  if (program === "env") return !isWrapper && !args.some(({ text }) => /^(-i?|--help|--version)$/.test(text))
  if (program === "set") return args.length === 0
  if (program === "printenv") return isBare()
  if (Names.has("export declare typeset", program)) return isBare() && args.every(({ text }) => /^-[px]+$/.test(text))
  if (Names.has("get-childitem get-item", program))
    return args.some(({ text }) => /^env:\/?\*?$/i.test(text)) && !args.some(({ text }) => text === "-name")
  if (program === "jq") return args.some(({ text }) => text === "env" || text === "$ENV")
  if (Code.isInterpreter(program))
    return WHOLE_ENVIRONMENT.test(printedCode(command)) || PRINTING_LOOP.test(Code.inline(command) ?? "")
  return Names.has("systemctl tmux ps direnv mise", program) && listsEnvironment(command)
}

const HARMLESS_SEARCH =
  /^\^?(\w*(PATH|HOME|PROXY|_ENV|COLOR)|NODE|NODE_\w+|LANG|LC_\w*|TERM|SHELL|USER|XDG\w*|JAVA|PYTHON|VIRTUAL|CONDA|DISPLAY|WAYLAND|TZ|EDITOR|CUDA|GOROOT|RUST|NVM|PORT|TMUX|DEBUG|PWD|LOCALE|SSH\w*)_?=?$/i

const picksNoSecret = (reader: Command): boolean => {
  const grep = Printer.of(reader)?.grep
  if (grep === undefined) return false
  const isHarmless = (choice: string): boolean =>
    HARMLESS_SEARCH.test(choice) || (/^\^\w+=$/.test(choice) && !SecretName.isSecretToPrint(choice.slice(1, -1)))
  const choices = Grep.narrowedTo(grep)?.flatMap((pattern) => pattern.replace(/[()\\]/g, "").split("|"))
  return choices?.every(isHarmless) === true || Grep.assignments(grep)?.some(SecretName.isSecretToPrint) === false
}

/** `env | grep PATH` shows no secret, and `env | grep AWS` may. */
const isNarrowed = (command: Command, { flow }: Scene): boolean => {
  const readers = flow.readersOf(command)
  return readers.length > 0 && readers.every(picksNoSecret)
}

const carried = (words: ReadonlyArray<Word.Word | undefined>): ReadonlyArray<string> =>
  words.flatMap((word) => word?.variables ?? [])

const printedVariables = (command: Command): ReadonlyArray<string> => {
  const { program, args, input } = command
  if (Printer.isEcho(program)) return args[0]?.text === "-v" ? [] : carried(args)
  if (program === "printenv" || (Names.has("declare typeset", program) && args[0]?.text === "-p"))
    return Word.texts(args)
  if (Names.has("get-childitem get-item get-content", program))
    return args.flatMap(({ text }) => /^env:\/?(.+)/i.exec(text)?.[1]?.replace(/^\*/, "A_").replaceAll("*", "") ?? [])
  if (Code.isInterpreter(program))
    return Array.from(printedCode(command).matchAll(ONE_VARIABLE), ([, name]) => name ?? "")
  return input.text && input.from.length === 0 && Printer.of(command)?.showsValues ? carried([input.text]) : []
}

const isWebClient = Names.oneOf(
  "curl wget http https xh curlie grpcurl websocat wscat invoke-restmethod invoke-webrequest",
)
const takesLogin = CommandPattern.anyOf(
  "git clone|push|pull|fetch|remote|ls-remote; * ... login; * --token|--api-key|--password|--auth",
)
const LITERAL_LOGIN =
  /^(authorization: ?(bearer|token|basic)|(x-)?(api-?key|auth-token)\s?:|private-token:) ?(?=[\w.~+/=-]*\d)[\w.~+/=-]{20,}$/i

const passesSecret = (command: Command): ReadonlyArray<string> => {
  const { program, args } = command
  if (Printer.isEcho(program) || Printer.isPrivate(program)) return []
  // A wrapper's words come up again in the command that it starts. These two have options for secrets of their own.
  if (command.isWrapper && !Names.has("docker sshpass", program)) return []
  const isWeb = isWebClient(program)
  // A cmdlet runs inside PowerShell, and so do its arguments, but it can still put them in an address.
  const open = program.startsWith("invoke-") ? args.filter(({ text }) => /^https?:/.test(text)) : args
  const names = carried(open).filter((name) => SecretName.isSecret(name) || (isWeb && name === "KEY"))
  if (names.length > 0) return names.map((name) => `$${name}`)
  if (!isWeb && !takesLogin(command)) return []
  return args.some(({ text }) => Shield.find(text).length > 0 || LITERAL_LOGIN.test(text)) ? ["…"] : []
}

export const rules: ReadonlyArray<Rule> = [
  {
    id: "secret.environment",
    class: "secret",
    kind: "environment",
    advice: SecretMessages.environment,
    commands: "*",
    when: (command, scene) =>
      ((dumps(command) && scene.flow.isExposed(command)) || ShownFiles.prints("process")(command, scene) !== false) &&
      !isNarrowed(command, scene),
    docs: {
      about: "Printing the whole environment.",
      matches: [
        "env",
        "printenv -0",
        "declare -x",
        "env | grep AWS",
        "tr '\\0' '\\n' < /proc/1/environ",
        "node -p process.env",
        "python3 -c 'import os; print(dict(os.environ))'",
      ],
      ignores: [
        "env A=1 make",
        "env | grep -i proxy",
        "env | cut -d= -f1",
        "set -e",
        "declare -f",
        "env > /tmp/env.txt",
        "node -p process.env.HOME",
      ],
    },
  },
  {
    id: "secret.variable",
    class: "secret",
    kind: "variable",
    advice: SecretMessages.variable,
    commands: "*",
    when: (command, { flow }) => {
      const name = printedVariables(command).find(SecretName.isSecretToPrint)
      return name !== undefined && flow.isExposed(command) && { words: [command.name.text, `$${name}`] }
    },
    docs: {
      about: "Printing a variable whose name says that it is a secret.",
      matches: [
        "echo $TOKEN",
        'x=$STRIPE_KEY; echo "$x" | base64',
        "printenv DATABASE_URL",
        'cat <<< "$PGPASSWORD"',
        "node -e 'console.log(process.env.NPM_TOKEN)'",
      ],
      ignores: [
        "echo ${#TOKEN} ${TOKEN:+set}",
        "echo $TOKEN | wc -c",
        "echo $TOKEN_FILE $MAX_TOKENS $PWD",
        "echo $TOKEN > .token",
        "node -e 'console.log(!!process.env.NPM_TOKEN)'",
      ],
    },
  },
  {
    id: "secret.argument",
    class: "secret",
    kind: "argument",
    advice: SecretMessages.argument,
    commands: "*",
    when: (command) => {
      const secrets = passesSecret(command)
      return secrets.length > 0 && { words: [command.name.text, ...secrets] }
    },
    docs: {
      about: "A secret in the arguments of a process, where `ps`, logs and error messages show it.",
      matches: [
        'curl -H "Authorization: Bearer $TOKEN" https://example.com',
        'wget "https://example.com/?key=$API_KEY"',
        "docker login -u ci -p $REGISTRY_PASSWORD",
      ],
      ignores: ["API_TOKEN=$TOKEN ./run", 'test -n "$TOKEN"', 'psql "$DATABASE_URL" -l', "docker run -e API_KEY app"],
    },
  },
]
