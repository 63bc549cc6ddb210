/** Finds the secret files that a command names and prints. */
import * as Memo from "../../base/Memo.ts"
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as CommandPattern from "../CommandPattern.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as SecretLink from "../SecretLink.ts"
import * as FilteredOutput from "./FilteredOutput.ts"
import * as Grep from "./Grep.ts"
import * as HarmlessEnvFile from "./HarmlessEnvFile.ts"
import * as Printer from "./Printer.ts"
import * as SecretFile from "./SecretFile.ts"
import * as SecretInput from "./SecretInput.ts"
import * as SecretName from "./SecretName.ts"

type Words = ReadonlyArray<Word.Word>

const gitShowsContent =
  CommandPattern.anyOf(`git show|diff|blame|annotate|cat-file|grep !--stat|--name-only|--name-status|--quiet|--numstat|-l|-c|-q|-e|-s
  git log -p|--patch`)
const showsKey =
  CommandPattern.anyOf(`openssl rsa|ec|pkey|dsa|pkcs8|pkcs12|base64|enc !-pubout|-pubin|-out|-noout|-nokeys
  openssl rsa|ec|pkey|dsa -text !-pubin`)

/** Code that both opens a file and prints. */
const printedByCode = (command: Command): Words => {
  const code = Code.inline(command)
  if (code === undefined || command.program.endsWith("awk")) return []
  const isFilter =
    Names.has("perl ruby", command.program) && command.args.some(({ text }) => /^-[al]*[np][ale]*$/.test(text))
  if (isFilter) return command.args.some(({ text }) => /^-\w*i/.test(text)) ? [] : command.args.slice(-1)
  const printCall = /\b(?:print|puts|echo|log|write|pp)\b[^;\n]{0,80}?/
  const readCall = /(?:open|read\w*|Path|get_contents|dotenv_values)\( ?["']([^"'\n]{1,200})["']/
  const printed = new RegExp(printCall.source + readCall.source, "g")
  const source = command.args.some(({ text }) => /^(-pe?|--print)$/.test(text)) ? `print ${code}` : code
  return Array.from(source.matchAll(printed), ([, path]) => Word.literal(path ?? ""))
}

const printedFiles = (command: Command): Words => {
  const printer = Printer.of(command)
  if (printer?.showsValues || printer?.names)
    return [...printer.files, ...(command.input.file ? [command.input.file] : [])]
  if (command.program === "openssl")
    return showsKey(command) ? Options.values(Options.read(command.args, "-in"), "-in") : []
  if (command.program !== "git") return printedByCode(command)
  if (!gitShowsContent(command)) return []
  const { subcommand, args } = GitCommand.invocation(command)
  const paths = Options.read(args).operands.slice(subcommand === "grep" ? 1 : 0)
  return paths.filter(({ text }) => !/^:[!^(]/.test(text)).map((word) => Word.slice(word, word.text.indexOf(":") + 1))
}

/** The kind of secret file that one of a command's words names. */
export const kindOf = (
  { text, isPattern }: Word.Word,
  command: Command,
  { folders }: Scene,
): SecretFile.Kind | undefined => {
  const path = Path.isAbsolute(text) || Names.has("~ $", text[0]) ? text : `${command.folder ?? "."}/${text}`
  if (isPattern) return SecretFile.kindOfPattern(path.replace("/**/", "/"), folders.home)
  const grep = Printer.of(command)?.grep
  const isKeyFolder = grep !== undefined && Names.has(".ssh .aws", Path.name(text)) && Grep.isRecursive(grep)
  return isKeyFolder ? "credentials" : SecretFile.kindOf(path, folders.home)
}

/** Cached, because four rules ask about each command. */
const secretsOf = Memo.byIdentity((scene: Scene) =>
  Memo.byIdentity((command: Command) =>
    printedFiles(command).map((file) => ({
      file,
      kind: kindOf(file, command, scene) ?? SecretLink.kindOf(file, command, scene),
    })),
  ),
)

const picksSettings = (command: Command): boolean => {
  const grep = Printer.of(command)?.grep
  return (grep && Grep.assignments(grep))?.every(SecretName.isSetting) === true
}

/** Other programs can join lines, so that the line of one setting contains all the values. */
const keepsLines = Names.oneOf("cat tac head tail sort uniq grep egrep fgrep rg get-content")

/** The searches that limit the output to settings, as in `grep '^PORT=' .env` and `cat .env | grep '^PORT='`. */
const searchesForSettings = (command: Command, { flow }: Scene): ReadonlyArray<Command> => {
  if (picksSettings(command)) return [command]
  const readers = flow.readersOf(command)
  return keepsLines(command.program) && command.output !== "shown" && readers.every(picksSettings) ? readers : []
}

const isShown = (file: Word.Word, kind: SecretFile.Kind, command: Command, scene: Scene): boolean => {
  const input = () => SecretInput.ofFile(file, command, scene)
  if (Printer.of(command)?.names || !scene.flow.isExposed(command))
    return FilteredOutput.leaksInput(command, input, scene)
  const searches = kind === "env" ? searchesForSettings(command, scene) : []
  return searches.length === 0 || searches.some((search) => FilteredOutput.findsInsideValue(search, input()))
}

export const prints =
  (kind: SecretFile.Kind) =>
  (command: Command, scene: Scene): Hit | false => {
    const shown = secretsOf(scene)(command).filter((it) => it.kind === kind && isShown(it.file, kind, command, scene))
    const secret = shown.find(({ file }) => kind !== "env" || !HarmlessEnvFile.is(file, command, scene))
    const named = secret ?? shown[0]
    if (named === undefined) return false
    return { words: [command.name.text, named.file.text], ...(secret === undefined && { waiver: "holds-no-secret" }) }
  }
