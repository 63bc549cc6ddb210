/** The secret files whose content a command names and shows. */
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
import * as Grep from "./Grep.ts"
import * as Printer from "./Printer.ts"
import * as SecretFile from "./SecretFile.ts"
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
  const printed =
    /\b(?:print|puts|echo|log|write|pp)\b[^;\n]{0,80}?(?:open|read\w*|Path|get_contents|dotenv_values)\( ?["']([^"'\n]{1,200})["']/g
  const source = command.args.some(({ text }) => /^(-pe?|--print)$/.test(text)) ? `print ${code}` : code
  return Array.from(source.matchAll(printed), ([, path]) => Word.literal(path ?? ""))
}

const printedFiles = (command: Command): Words => {
  const printer = Printer.of(command)
  if (printer?.showsValues) return [...printer.files, ...(command.input.file ? [command.input.file] : [])]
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
  const isVault = grep !== undefined && Names.has(".ssh .aws", Path.name(text)) && Grep.isRecursive(grep)
  return isVault ? "credentials" : SecretFile.kindOf(path, folders.home)
}

/** Four rules ask about each command. */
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

/** Others can join lines, and one setting's line would then hold them all. */
const keepsLines = Names.oneOf("cat tac head tail sort uniq grep egrep fgrep rg get-content")

/** `grep '^PORT=' .env` shows no secret, and neither does `cat .env` into that search. */
const showsOnlySettings = (command: Command, { flow }: Scene): boolean => {
  const readers = flow.readersOf(command)
  const isPiped = keepsLines(command.program) && command.output !== "shown" && readers.length > 0
  return picksSettings(command) || (isPiped && readers.every(picksSettings))
}

export const prints =
  (kind: SecretFile.Kind) =>
  (command: Command, scene: Scene): Hit | false => {
    const file = secretsOf(scene)(command).find((secret) => secret.kind === kind)?.file
    if (file === undefined || !scene.flow.isExposed(command)) return false
    return !(kind === "env" && showsOnlySettings(command, scene)) && { words: [command.name.text, file.text] }
  }
