/** Printing secret variables, and passing secrets in a process's arguments. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Shield from "../../shield/Shield.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as SecretMessages from "../messages/SecretMessages.ts"
import type { Rule, Scene } from "../Rule.ts"
import * as FilteredOutput from "../secret/FilteredOutput.ts"
import * as Grep from "../secret/Grep.ts"
import * as PrintedVariables from "../secret/PrintedVariables.ts"
import * as Printer from "../secret/Printer.ts"
import * as SecretInput from "../secret/SecretInput.ts"
import * as SecretName from "../secret/SecretName.ts"
import * as ShownFiles from "../secret/ShownFiles.ts"
import * as Throwaway from "../secret/Throwaway.ts"

const listsEnvironment = CommandPattern.anyOf(
  `systemctl show-environment; tmux show-environment|showenv; ps e|eww|ewww|auxe|auxeww|auxwwe|axe; ps -E
  direnv export|dump; mise env`,
)

const printsEnvironment = (command: Command): boolean => {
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
  if (Code.isInterpreter(program)) return PrintedVariables.isWholeEnvironment(command)
  return Names.has("systemctl tmux ps direnv mise", program) && listsEnvironment(command)
}

const HARMLESS_NAMES = `NODE LANG LC TERM SHELL USER JAVA PYTHON VIRTUAL CONDA DISPLAY WAYLAND TZ EDITOR CUDA GOROOT RUST NVM
  PORT TMUX DEBUG PWD LOCALE`

const isHarmlessName = (name: string): boolean =>
  Names.has(HARMLESS_NAMES, name) || /^(\w*(PATH|HOME|PROXY|_ENV|COLOR)|(NODE_|LC_|XDG|SSH)\w*)$/.test(name)

const picksNoSecret = (reader: Command): boolean => {
  const grep = Printer.of(reader)?.grep
  if (grep === undefined) return false
  const isHarmless = (choice: string): boolean =>
    isHarmlessName(choice.replace(/^\^|_?=?$/g, "").toUpperCase()) ||
    (/^\^\w+=$/.test(choice) && !SecretName.isSecretToPrint(choice.slice(1, -1)))
  const choices = Grep.narrowedTo(grep)?.flatMap((pattern) => pattern.replace(/[()\\]/g, "").split("|"))
  return choices?.every(isHarmless) === true || Grep.assignments(grep)?.some(SecretName.isSecretToPrint) === false
}

/** `env | grep PATH` shows no secret, unless a value of several lines has `PATH` in it. `env | grep AWS` may show one. */
const isNarrowed = (command: Command, output: () => FilteredOutput.Input, { flow }: Scene): boolean => {
  const readers = flow.readersOf(command)
  return (
    readers.length > 0 && readers.every((it) => picksNoSecret(it) && !FilteredOutput.findsInsideValue(it, output()))
  )
}

const separatesByNul = CommandPattern.anyOf("env|printenv -0|--null")
const splitsAtNul = CommandPattern.anyOf("cut -z|--zero-terminated")

/** `env -0 | cut -z -d= -f1` treats each variable as one record, however many lines it has. */
const isFilteredByRecord = (command: Command, { flow }: Scene): boolean =>
  separatesByNul(command) && flow.readersOf(command).some(splitsAtNul)

const showsEnvironment = (command: Command, scene: Scene): boolean => {
  const unknown = () => FilteredOutput.UNKNOWN
  if (!printsEnvironment(command))
    return ShownFiles.prints("process")(command, scene) !== false && !isNarrowed(command, unknown, scene)
  const isPlainList = Names.has("env printenv set export declare typeset", command.program)
  const output = isPlainList ? () => SecretInput.ofEnvironment(command, scene) : unknown
  if (scene.flow.isExposed(command)) return !isNarrowed(command, output, scene)
  return !isFilteredByRecord(command, scene) && FilteredOutput.leaksOutput(command, output, scene)
}

const variablesIn = (words: ReadonlyArray<Word.Word | undefined>): ReadonlyArray<string> =>
  words.flatMap((word) => word?.variables ?? [])

const printedVariables = (command: Command): ReadonlyArray<string> => {
  const { program, args, input } = command
  if (Printer.isEcho(program)) return args[0]?.text === "-v" ? [] : variablesIn(args)
  if (program === "printenv" || (Names.has("declare typeset", program) && args[0]?.text === "-p"))
    return Word.texts(args)
  if (program === "launchctl" && args[0]?.text === "getenv") return Word.texts(args.slice(1))
  if (Names.has("get-childitem get-item get-content", program))
    return args.flatMap(({ text }) => /^env:\/?(.+)/i.exec(text)?.[1]?.replace(/^\*/, "A_").replaceAll("*", "") ?? [])
  if (Code.isInterpreter(program)) return PrintedVariables.names(command)
  const printer = Printer.of(command)
  return input.text && input.from.length === 0 && (printer?.showsValues || printer?.names)
    ? variablesIn([input.text])
    : []
}

const isWebClient = Names.oneOf(
  "curl wget http https xh curlie grpcurl websocat wscat invoke-restmethod invoke-webrequest",
)
const takesLogin = CommandPattern.anyOf(
  "git clone|push|pull|fetch|remote|ls-remote; * ... login; * --token|--api-key|--password|--auth",
)
const LOGIN_HEADER = /^(authorization: ?(bearer|token|basic)|(x-)?(api-?key|auth-token)\s?:|private-token:) ?/i
const LITERAL_TOKEN = /^(?=.*\d)[\w.~+/=-]{20,}$/

const isLogin = (text: string): boolean => LOGIN_HEADER.test(text) && LITERAL_TOKEN.test(text.replace(LOGIN_HEADER, ""))

const passesSecret = (command: Command, scene: Scene): ReadonlyArray<string> => {
  const { program, args } = command
  if (Printer.isEcho(program) || Printer.isPrivate(program)) return []
  // A wrapper's arguments are checked with the command that it starts. These two also take secrets in their own options.
  if (command.isWrapper && !Names.has("docker sshpass", program)) return []
  const isWeb = isWebClient(program)
  // A cmdlet's arguments stay inside PowerShell, so only a secret in its URL counts.
  const open = program.startsWith("invoke-") ? args.filter(({ text }) => /^https?:/.test(text)) : args
  const names = variablesIn(open)
    .filter((name) => SecretName.isSecret(name) || (isWeb && name === "KEY"))
    .filter((name) => !Throwaway.isToken(name, command, scene))
  if (names.length > 0) return names.map((name) => `$${name}`)
  if (!isWeb && !takesLogin(command)) return []
  return args.some(({ text }) => Shield.find(text).length > 0 || isLogin(text)) ? ["…"] : []
}

const anyCommand = { class: "secret", commands: "*" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...anyCommand,
    id: "secret.environment",
    kind: "environment",
    advice: SecretMessages.environment,
    when: showsEnvironment,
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
    ...anyCommand,
    id: "secret.variable",
    kind: "variable",
    advice: SecretMessages.variable,
    when: (command, scene) => {
      const name = printedVariables(command).find(SecretName.isSecretToPrint)
      return (
        name !== undefined && FilteredOutput.isExposed(command, scene) && { words: [command.name.text, `$${name}`] }
      )
    },
    docs: {
      about: "Printing a variable whose name says that it is a secret.",
      matches: [
        "echo $TOKEN",
        'x=$STRIPE_KEY; echo "$x" | base64',
        "printenv DATABASE_URL",
        "launchctl getenv NPM_TOKEN",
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
    ...anyCommand,
    id: "secret.argument",
    kind: "argument",
    advice: SecretMessages.argument,
    when: (command, scene) => {
      const secrets = passesSecret(command, scene)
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
