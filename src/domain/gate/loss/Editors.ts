/** What the programs that edit files in place change: stream editors, formatters and `patch`. */
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Word from "../../shell/Word.ts"
import * as Change from "./Change.ts"

type Writer = (command: Command.Command, surroundings: Surroundings) => Change.Changes

const SED_SCRIPT = "-e -f --expression --file"
/** The `w` command or flag writes a file, and `e` runs a program. */
const SED_WRITES = /(^|[;{}\n/\d$])\s*[gpiI]*(?:[wW] +\S|e\s*(;|$)|e )/

const sed: Writer = ({ args }) => {
  // The sed of macOS takes the suffix of its backup, which is often empty, as a word of its own.
  const words = args.filter(({ text }, index) => !(args[index - 1]?.text === "-i" && /^(\.\w+)?$/.test(text)))
  const inPlace = /^(-[nrEsuz]*[iI]|--in-?p)/
  const given = Options.read(
    words.filter(({ text }) => !inPlace.test(text)),
    `${SED_SCRIPT} -l`,
  )
  const { code, files } = Options.scripted(given, SED_SCRIPT)
  const mayWrite = Options.has(given, "-f --file") || code.some((script) => SED_WRITES.test(script))
  return [
    ...Change.each("edit", words.some(({ text }) => inPlace.test(text)) ? files : []),
    ...(mayWrite ? Change.unknown : []),
  ]
}

const awk: Writer = ({ args }) => {
  const given = Options.leading(args, "-F -v -f -i --include")
  const { code, files } = Options.scripted(given, "-f")
  const isInPlace = Options.value(given, "-i --include")?.text.startsWith("inplace") === true
  const mayWrite = Options.has(given, "-f") || code.some((text) => /system|getline|print[^;}]{0,200}[>|]/.test(text))
  return [...Change.each("edit", isInPlace ? files : []), ...(mayWrite ? Change.unknown : [])]
}

const perl: Writer = ({ args }) => {
  const inPlace = /^-[\dalnpsw]*i/
  const others = args.filter(({ text }) => !inPlace.test(text))
  const { files } = Options.scripted(Options.read(others, "-e -E -I -M -r"), "-e -E")
  return [...Change.each("edit", others.length < args.length ? files : []), ...Change.unknown]
}

const FORMATTER = `--config --config-path --ignore-path --plugin --parser --ext --rule --line-length --exclude --select
  --ignore --edition --style --target-version --profile --log-level`

/** It rewrites its operands if it has one of the `switches`, or by default if there are none. */
const formatter =
  (switches = "", subcommands = ""): Writer =>
  ({ args }) => {
    const given = Options.read(args, FORMATTER)
    const isOn = args.some(({ text }) => Names.has(switches, text)) || Options.has(given, switches)
    const writes = switches === "" ? !Options.has(given, "--check --check-only --diff --dry-run --lint") : isOn
    const files = given.operands.filter(({ text }, index) => index > 0 || !Names.has(subcommands, text))
    // Many expand a quoted pattern themselves. Their plugins and caches may write other files.
    const patterns = files.map((file) => ({ ...file, isPattern: file.isPattern || file.text.includes("*") }))
    return [...Change.each("edit", writes ? patterns : []), ...Change.unknown]
  }

const withSubcommand =
  (names: string, otherwise: Writer): Writer =>
  (command, surroundings) =>
    (Names.has(names, command.args[0]?.text) ? formatter("", names) : otherwise)(command, surroundings)

/** The files that a diff names. Without `stripped`, `patch` uses only the last part of each name. */
export const patched = (diff: string, stripped: number | undefined): Word.Words =>
  Array.from(diff.matchAll(/^(?:---|\+\+\+) ([^\t\r\n]+)/gm), ([, name = ""]) => name)
    .filter((name) => name !== "/dev/null")
    .map((name) =>
      Word.literal(
        name
          .split("/")
          .slice(stripped ?? -1)
          .join("/"),
      ),
    )

/** The text of a diff that is given as a file or on standard input. */
export const diffOf = (
  file: Word.Word | undefined,
  { input, folder }: Command.Command,
  { facts }: Surroundings,
): string => {
  const piped = input.from.find(({ program }) => program === "cat")?.args[0]
  const source = file ?? input.file ?? piped
  const path = source && Command.pathOf(source, folder)
  return (path === undefined ? input.text?.text : facts.file(path).value) ?? ""
}

const patch: Writer = (command, surroundings) => {
  const given = Options.read(command.args, "-p -i -o -d -r -F -B -z --strip --input --output --directory")
  if (Options.has(given, "--dry-run -C --check")) return []
  const [original, file = Options.value(given, "-i --input")] = given.operands
  const stripped = Options.value(given, "-p --strip")
  const named = Options.value(given, "-o --output") ?? original
  const files = named ? [named] : patched(diffOf(file, command, surroundings), stripped && Number(stripped.text))
  const folder = Options.values(given, "-d --directory")
  return [
    ...Change.each(
      "edit",
      files.map((one) => Word.join([...folder, one], "/")),
    ),
    ...Change.unknown,
  ]
}

export const find = Names.table<Writer>({
  "sed gsed": sed,
  "awk gawk mawk nawk": awk,
  "perl ruby": perl,
  sd: ({ args }) => {
    const given = Options.read(args, "-f -n --flags")
    return Change.each("edit", Options.has(given, "-p --preview") ? [] : given.operands.slice(2))
  },
  yq: ({ args }) => {
    const given = Options.read(args, "-o -p -I")
    const files = given.operands.filter(({ text }) => !Names.has("e eval ea eval-all", text)).slice(1)
    return Change.each("edit", Options.has(given, "-i --inplace --in-place") ? files : [])
  },
  "prettier gofmt goimports gofumpt shfmt": formatter("-w --write"),
  "eslint oxlint stylelint markdownlint standard": formatter("--fix"),
  "clang-format autopep8 yapf autoflake docformatter": formatter("-i --in-place"),
  rubocop: formatter("-a -A --autocorrect --autocorrect-all"),
  ktlint: formatter("-F --format"),
  biome: formatter("--write --fix --apply", "format check lint"),
  "black isort rustfmt oxfmt stylua swiftformat pyupgrade mdformat dos2unix unix2dos": formatter(),
  "ed ex vi vim nvim nano strip optipng jpegoptim mogrify": formatter(),
  ruff: withSubcommand("format", formatter("--fix", "check")),
  "terraform tofu dart mix zig dprint taplo": withSubcommand("fmt format", () => Change.unknown),
  "patch gpatch": patch,
})
