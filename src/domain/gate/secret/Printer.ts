/** Programs that print what they read: which files they read, and whether the values in them reach the output. */
import * as Memo from "../../base/Memo.ts"
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Grep from "./Grep.ts"
import * as NameFilter from "./NameFilter.ts"

export interface Printer {
  readonly files: ReadonlyArray<Word.Word>
  /** False for counts, presence tests and key names alone. */
  readonly showsValues: boolean
  /** Set if it is meant to print names alone. Whether it does depends on its input: see FilteredOutput.ts. */
  readonly names?: NameFilter.NameFilter | undefined
  readonly grep?: Grep.Grep
}

type Reader = (args: ReadonlyArray<Word.Word>, program: string) => Printer

const plain: Reader = (args) => ({ files: Options.read(args).operands, showsValues: true })

const asPattern = (word: Word.Word): Word.Word => ({ ...word, isPattern: true })

const grep: Reader = (args, program) => {
  const search = Grep.read(args, program)
  const globs = search.globs.filter(({ text }) => !text.startsWith("!")).map(asPattern)
  const names = Grep.extractsNames(search) ? NameFilter.grep(search) : undefined
  return { files: [...search.files, ...globs], showsValues: Grep.showsValues(search), names, grep: search }
}

const SED_ADDRESS = /(?:^|;)\s*(?:\/(?<address>[^/]{1,80})\/\s*)?/
const SED_START = /s(?<end>.)/
const SED_VALUE = /(?<pattern>(?:\\?\(?=\\?\)?|[^/|]{1,40}=\\?\)?)\.(?:\*|\\?\+)\$?)/
const SED_KEPT = /(?<kept>[^/|]{0,40})/
const SED_DROPS_VALUE = Regex.sequence("", SED_ADDRESS, SED_START, SED_VALUE, { source: "\\k<end>" }, SED_KEPT)

const sed: Reader = (args) => {
  const given = Options.read(args, "-e -f --expression --file")
  const { code, files } = Options.scripted(given, "-e -f --expression --file")
  if (Options.has(given, "-i --in-place")) return { files, showsValues: false }
  const script = code.join(";").replaceAll("\n", ";")
  const found = SED_DROPS_VALUE.exec(script)
  const { address, pattern = "", kept = "" } = found?.groups ?? {}
  // An earlier command of the script can print a line, or move it, before its value is dropped.
  const printsFirst = /(^|[;/\d$!])\s*[pPlhHxN]\s*(;|$)/.test(script.slice(0, found?.index))
  if (found === null || printsFirst || /&|\\[02]/.test(kept)) return { files, showsValues: true }
  const syntax = Options.has(given, "-E -r --regexp-extended") ? "extended" : "basic"
  const isQuiet = Options.has(given, "-n --quiet --silent") && !script.includes(";", found.index + 1)
  const names = NameFilter.sed({ address, pattern, keepsGroup: kept.includes("\\1") }, syntax, isQuiet)
  return { files, showsValues: false, names }
}

const awk: Reader = (args) => {
  const given = Options.read(args, "-F -v -f")
  const { code, files } = Options.scripted(given, "-f")
  const script = code.join("").replace(/length\(\$\d\)|\$\d ?[=!]= ?""/g, "")
  const isSplitAtEquals = Options.value(given, "-F")?.text === "=" || /FS ?= ?"="/.test(script)
  const printsFields = (isSplitAtEquals ? /\$(?!1\b)[\w(]/ : /\$[\w(]/).test(script)
  const showsValues = printsFields || !script.includes("print") || /print ?([;}]|$)/.test(script)
  return { files, showsValues, names: !showsValues && script.includes("$1") ? NameFilter.awk(script) : undefined }
}

const cut: Reader = (args) => {
  const given = Options.read(args, "-d -f -c -b --delimiter --fields")
  const isKeysOnly =
    Options.value(given, "-d --delimiter")?.text === "=" && Options.value(given, "-f --fields")?.text === "1"
  if (!isKeysOnly || Options.has(given, "--complement")) return { files: given.operands, showsValues: true }
  return { files: given.operands, showsValues: false, names: NameFilter.cut(Options.has(given, "-s --only-delimited")) }
}

const jq: Reader = (args) => {
  const { operands } = Options.read(args, "-o -p --indent")
  const [filter, ...files] = Names.has("e eval", operands[0]?.text) ? operands.slice(1) : operands
  const isShapeOnly = /(^|\| ?)(keys(_unsorted)?(\[\])?|length|type|empty|has\([^)]*\))$|\.(metadata\.)?name$/i.test(
    filter?.text.trim().slice(-200) ?? "",
  )
  return {
    files: files.length > 0 ? files : operands.filter(({ text }) => /\.(ya?ml|json)$|\//.test(text)),
    showsValues: !isShapeOnly,
  }
}

/** Reads the operands of a cmdlet. With `takesPattern`, the first unnamed one is a search pattern and not a file. */
const cmdlet =
  (takesPattern: boolean): Reader =>
  (args) => {
    const owner = (index: number): string => args[index - 1]?.text ?? ""
    const isNamed = (index: number): boolean => /^-(pattern|encoding|exclude|delimiter|context)$/.test(owner(index))
    const words = args.filter(({ text }, index) => !text.startsWith("-") && !isNamed(index))
    const isUnnamed = takesPattern && !args.some(({ text }) => text === "-pattern")
    const pattern = isUnnamed && words.find((word) => !owner(args.indexOf(word)).endsWith("path"))
    return {
      files: words.filter((word) => word !== pattern).map(asPattern),
      showsValues: !args.some(({ text }) => text === "-quiet"),
    }
  }

const isNameOnly = (args: ReadonlyArray<Word.Word>): boolean =>
  /^(-\w*property )?(name|key)$/i.test(Word.texts(args).join(" "))

const reader = Names.table<Reader>({
  [`cat gcat tac nl head tail less more most bat batcat ccat od xxd hexdump hd strings base64 base32 basenc sort uniq rev
    fold fmt pr paste column expand unexpand comm join zcat zless iconv shuf view pygmentize highlight glow gron json.tool
    type`]: plain,
  "diff sdiff colordiff delta difft": (args) => ({
    files: Options.read(args).operands,
    showsValues: !Options.has(Options.read(args), "-q --brief"),
  }),
  "grep egrep fgrep ggrep zgrep rg ag ack ugrep findstr": grep,
  "sed gsed": sed,
  "awk gawk mawk nawk": awk,
  cut,
  "jq yq gojq jaq": jq,
  dd: (args) => ({
    files: args.filter(({ text }) => text.startsWith("if=")).map((word) => Word.slice(word, 3)),
    showsValues: !args.some(({ text }) => /^of=(?!\/dev\/(std|tty))/.test(text)),
  }),
  cp: (args) => ({ files: args.slice(0, -1), showsValues: /^\/dev\/(std|tty|fd)/.test(args.at(-1)?.text ?? "") }),
  "get-content format-hex import-csv": cmdlet(false),
  "select-string": cmdlet(true),
  [`tr tee xargs read mapfile readarray envsubst write-output write-host out-string out-host tee-object format-table
    format-list format-wide sort-object where-object convertto-json convertfrom-json`]: () => ({
    files: [],
    showsValues: true,
  }),
  "select-object": (args) => ({ files: [], showsValues: !isNameOnly(args) }),
  // A script block is not among the arguments. Its commands are judged separately.
  "foreach-object": (args) => ({ files: [], showsValues: args.length > 0 && !isNameOnly(args) }),
})

export const of: (command: Command) => Printer | undefined = Memo.byIdentity(({ program, args, isWrapper }) =>
  isWrapper ? undefined : reader(program)?.(args, program),
)

export const isPrinter = (program: string): boolean => reader(program) !== undefined

/** Programs that print their arguments. */
export const isEcho = Names.oneOf(
  "echo printf print write-output write-host write-error write-warning write-information",
)

/** Shell builtins, whose arguments no other process can see. */
export const isPrivate = (program: string): boolean =>
  program === "" ||
  Names.has("export declare typeset local readonly test [ eval source . set unset read : true return", program) ||
  (program.includes("-") && /^[a-z]+-(item|content|securestring|variable)$/.test(program))
