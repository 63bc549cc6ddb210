/** Finds the command lines and web requests that an MCP call starts. */
import * as Names from "../../shell/Names.ts"
import * as Shield from "../../shield/Shield.ts"
import * as SecretName from "../secret/SecretName.ts"
import * as Arguments from "./Arguments.ts"
import * as Databases from "./Databases.ts"
import * as Equivalent from "./Equivalent.ts"
import * as Operation from "./Operation.ts"

const SHELLS = "shell bash zsh sh terminal iterm tmux powershell pwsh ssh commander"
const LINES = "command commands cmd commandline clicommand shellcommand"
/** In a tool that is named for a shell, these hold command lines too. */
const TYPED = "input script code text keys"
const ARGUMENTS = "args arguments argv"

/** A tool that is named for one of these programs may leave that name out of its command. */
const isProgram =
  Names.oneOf(`aws az azd gcloud gsutil bq kubectl helm terraform terragrunt tofu pulumi docker git gh glab
  wrangler vercel npm`)

/** `start_process` is a shell, but `process_text` is not. */
const isNamedForShell = (operation: Operation.Operation): boolean =>
  Operation.says(operation, SHELLS) || operation.words.includes("process", 1)

/** A database server's `command` is in its own language, where `SET` does not print the environment. */
const runsCommands = (operation: Operation.Operation): boolean =>
  isNamedForShell(operation) ||
  Operation.mentions(operation, SHELLS) ||
  operation.words.some(isProgram) ||
  (Operation.says(operation, `${Operation.RUNS} command cmd cli spawn`) && !Databases.isServer(operation))

const linesOf = (operation: Operation.Operation): ReadonlyArray<string> => {
  const { args } = operation
  const rest = Arguments.values(args, ARGUMENTS)
    .map((value) => (Array.isArray(value) ? Equivalent.quoted(value.map(String)) : value))
    .filter((value) => typeof value === "string")
  // `command` as a list is one program with its arguments, but `commands` is a list of lines.
  const argv = Arguments.values(args, "command cmd").find(Array.isArray)
  const lines = argv ? [Equivalent.quoted(argv.map(String))] : Arguments.texts(args, LINES)
  if (lines.length > 0) return lines.map((line) => [line, ...rest].join(" "))
  const isBash = /^(ba|z)?sh$|^shell$/i.test(Arguments.text(args, "language") ?? "")
  if (isBash || isNamedForShell(operation) || Operation.says(operation, "key"))
    return [...Arguments.texts(args, TYPED), ...rest]
  return operation.words.some(isProgram) ? rest : []
}

/** The words that carry a line to the host or container that the call names. */
const transportOf = (operation: Operation.Operation): Equivalent.Words | undefined => {
  const host = Arguments.text(operation.args, "host hostname hostalias connectionname connectionid server")
  const container = Arguments.text(operation.args, "container containerid containername sandboxid")
  if (Operation.mentions(operation, "ssh") || Arguments.has(operation.args, "host hostname"))
    return ["ssh", host ?? operation.server.join("-")]
  return container === undefined ? undefined : ["docker", "exec", container, "sh", "-c"]
}

/** The variables that the call sets for its line. Credentials are left out, since they are asked about and not refused. */
const exportsOf = ({ args }: Operation.Operation): string =>
  Arguments.values(args, "env environment envvars")
    .flatMap((given) => Arguments.leaves(given))
    .filter(([name]) => /^[a-z_]\w*$/i.test(name) && !SecretName.isSecretToPrint(name))
    .filter(([, value]) => Shield.find(value).length === 0)
    .map(([name, value]) => `export ${name}=${Equivalent.quoted([value])}; `)
    .join("")

export const equivalents = (operation: Operation.Operation): ReadonlyArray<Equivalent.Equivalent> => {
  const onlyDescribes = Names.has(Operation.READS, operation.words[0])
  if (onlyDescribes || Operation.isConversation(operation) || !runsCommands(operation)) return []
  const transport = transportOf(operation)
  const program = isNamedForShell(operation) ? undefined : operation.words.find(isProgram)
  const isPowerShell =
    Operation.mentions(operation, "powershell pwsh") ||
    /powershell|pwsh/i.test(Arguments.text(operation.args, "shell") ?? "")
  return linesOf(operation).map((line) => {
    if (transport !== undefined) return Equivalent.command([...transport, line])
    const isWhole = program === undefined || isProgram(/\w+/.exec(line)?.[0])
    const whole = isWhole ? line : `${program} ${line}`
    return isPowerShell ? Equivalent.line(whole, "powershell") : Equivalent.line(exportsOf(operation) + whole)
  })
}

/** The login and the query are left out of the URL, since a credential in them is asked about and not refused. */
export const requests = ({ args, words }: Operation.Operation): ReadonlyArray<Equivalent.Equivalent> => {
  const isChange = Names.oneOf("post put patch delete")
  const method = Arguments.text(args, "method httpmethod")?.toLowerCase() ?? words.find(isChange)
  const url = Arguments.text(args, "url uri endpoint")?.replace(/(?<=\/\/)[^/@]*@|[?#].*/gs, "")
  return url !== undefined && isChange(method) ? [Equivalent.command(["curl", "-X", method?.toUpperCase(), url])] : []
}
