/** Printing a file that holds secrets. */
import * as Path from "../../host/Path.ts"
import * as Say from "../../messages/Secret.ts"
import type { Command } from "../../shell/Command.ts"
import * as Git from "../../shell/Git.ts"
import * as Memo from "../../shell/Memo.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Pattern from "../Pattern.ts"
import * as Printer from "../Printer.ts"
import type { Hit, Rule, Scene } from "../Rule.ts"
import * as SecretFile from "../SecretFile.ts"

type Words = ReadonlyArray<Word.Word>

const gitShowsContent =
  Pattern.anyOf(`git show|diff|blame|annotate|cat-file|grep !--stat|--name-only|--name-status|--quiet|--numstat|-l|-c|-q|-e|-s
  git log -p|--patch`)
const showsKey = Pattern.anyOf(`openssl rsa|ec|pkey|dsa|pkcs8|pkcs12|base64|enc !-pubout|-pubin|-out|-noout|-nokeys
  openssl rsa|ec|pkey|dsa -text !-pubin`)

/** Code that both opens a file and prints. */
const printedByCode = (command: Command): Words => {
  const code = Code.inline(command)
  if (code === undefined || command.program.endsWith("awk")) return []
  const isFilter =
    /^(perl|ruby)$/.test(command.program) && command.args.some(({ text }) => /^-[al]*[np][ale]*$/.test(text))
  if (isFilter) return command.args.some(({ text }) => /^-\w*i/.test(text)) ? [] : command.args.slice(-1)
  const printed =
    /\b(?:print|puts|echo|log|write|pp)\b[^;\n]{0,80}?(?:open|read\w*|Path|get_contents|dotenv_values)\( ?["']([^"'\n]{1,200})["']/g
  const source = command.args.some(({ text }) => /^(-pe?|--print)$/.test(text)) ? `print ${code}` : code
  return Array.from(source.matchAll(printed), ([, path]) => Word.literal(path ?? ""))
}

const printedFiles = Memo.byIdentity((command: Command): Words => {
  const printer = Printer.of(command)
  if (printer?.showsValues) return [...printer.files, ...(command.input.file ? [command.input.file] : [])]
  if (command.program === "openssl")
    return showsKey(command) ? Options.values(Options.read(command.args, "-in"), "-in") : []
  if (command.program !== "git") return printedByCode(command)
  if (!gitShowsContent(command)) return []
  const { subcommand, args } = Git.invocation(command)
  const paths = Options.read(args).operands.slice(subcommand === "grep" ? 1 : 0)
  return paths.filter(({ text }) => !/^:[!^(]/.test(text)).map((word) => Word.slice(word, word.text.indexOf(":") + 1))
})

const searchesFolders = Pattern.anyOf("grep|egrep|fgrep -r|-R|--recursive; rg|ag|ack")

const kindOf = ({ text, isPattern }: Word.Word, command: Command, { folders }: Scene): SecretFile.Kind | undefined => {
  const path = Path.isAbsolute(text) || /^[~$]/.test(text) ? text : `${command.folder ?? "."}/${text}`
  if (isPattern) return SecretFile.kindOfPattern(path.replace("/**/", "/"), folders.home)
  const isVault = /(^|\/)\.(ssh|aws)\/?$/.test(text) && searchesFolders(command)
  return isVault ? "credentials" : SecretFile.kindOf(path, folders.home)
}

export const prints =
  (kind: SecretFile.Kind) =>
  (command: Command, scene: Scene): Hit | false => {
    const file = printedFiles(command).find((word) => kindOf(word, command, scene) === kind)
    return file !== undefined && scene.flow.isExposed(command) && { words: [command.name.text, file.text] }
  }

export const rules: ReadonlyArray<Rule> = [
  {
    id: "secret.env-file",
    class: "secret",
    kind: "env-file",
    advice: Say.envFile,
    commands: "*",
    when: prints("env"),
    docs: {
      about: "Printing `.env`, `.env.local`, `prod.env`, `.envrc` and the like.",
      matches: [
        "cat .env",
        "grep -E 'KEY|URL' .env.local",
        "cat .env* | sort",
        'while read l; do echo "$l"; done < .env',
        "find . -name '*.env' | xargs head",
        "git show HEAD:.env",
        "diff <(sort .env) .env.example",
        "python3 -c \"print(open('.env').read())\"",
      ],
      ignores: [
        "cat .env.example",
        "grep -c KEY .env",
        "grep .env .gitignore",
        "sed 's/=.*//' .env",
        "awk -F= '{print $1}' .env",
        "export $(grep -v '^#' .env | xargs)",
        "cat .env | wc -l",
        "sed -i s/a/b/ .env",
        "cat * > /tmp/all",
      ],
    },
  },
  {
    id: "secret.credential-file",
    class: "secret",
    kind: "credential-file",
    advice: Say.credentialFile,
    commands: "*",
    when: prints("credentials"),
    docs: {
      about: "Printing the file in which a tool keeps its login.",
      matches: [
        "cat ~/.aws/credentials",
        "cat ~/.npmrc",
        "cd ~/.kube && less config",
        "cat ~/.aws/*",
        "jq . terraform.tfstate",
      ],
      ignores: [
        "cat ~/.aws/config",
        "cat .npmrc",
        "jq '.auths | keys' ~/.docker/config.json",
        "cat src/credentials.ts",
      ],
    },
  },
  {
    id: "secret.private-key",
    class: "secret",
    kind: "private-key",
    advice: Say.privateKey,
    commands: "*",
    when: prints("key"),
    docs: {
      about: "Printing a private key or a key store.",
      matches: ["cat ~/.ssh/id_rsa", "xxd tls/privkey.pem", "openssl rsa -in server.key -text", "cat ~/.ssh/*"],
      ignores: [
        "cat ~/.ssh/*.pub",
        "cat ~/.ssh/config",
        "cat fullchain.pem",
        "openssl rsa -in server.key -pubout",
        "ssh -i ~/.ssh/id_rsa host",
      ],
    },
  },
]
