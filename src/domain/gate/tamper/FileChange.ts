/** The files that a command writes to or removes. */
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as KnownOutput from "../../shell/KnownOutput.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Cmdlet from "../../shell/powershell/Cmdlet.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Deletion from "../loss/Deletion.ts"

export interface FileChange {
  readonly file: Word.Word
  readonly isRemoval?: boolean
  /** What is written, where the line spells it out. */
  readonly text?: string | undefined
  /** The file that it becomes a copy of. */
  readonly source?: Word.Word
}

type Changer = (command: Command) => ReadonlyArray<FileChange>

const written = (files: Word.Words, text?: string): ReadonlyArray<FileChange> => files.map((file) => ({ file, text }))
const removed = (files: Word.Words): ReadonlyArray<FileChange> => files.map((file) => ({ file, isRemoval: true }))

/** A destination without an extension may be a folder, so the source's name below it counts too. */
const copied = (sources: Word.Words, destination: Word.Word | undefined, moves: boolean): ReadonlyArray<FileChange> => {
  if (destination === undefined) return []
  const below = (source: Word.Word): Word.Words =>
    /\w\.\w+$/.test(destination.text)
      ? []
      : [
          Word.join(
            [
              destination,
              Word.slice(source, Math.max(source.text.lastIndexOf("/"), source.text.lastIndexOf("\\")) + 1),
            ],
            "/",
          ),
        ]
  const copies = sources
    .slice(0, 32)
    .flatMap((source) => [destination, ...below(source)].map((file) => ({ file, source })))
  return [...copies, ...removed(moves ? sources : [])]
}

const copy: Changer = ({ program, args }) => {
  const given = Options.read(args, program === "rsync" ? "-e --exclude" : "-t -m -o -g -S --target-directory")
  const folder = program === "rsync" ? undefined : Options.value(given, "-t --target-directory")
  const { operands } = given
  return copied(folder ? operands : operands.slice(0, -1), folder ?? operands.at(-1), Names.has("mv move", program))
}

const valuesOf =
  (names: string): Changer =>
  ({ args }) =>
    written(Options.values(Options.read(args, names), names))

const inPlace: Changer = ({ args }) =>
  args.some(({ text }) => /^(-(?!M)[a-zA-Z0]{0,4}i|--in-?place|-I$)/.test(text))
    ? written(Options.read(args).operands)
    : []

const CHANGING_CALL = /\b(write|append|unlink|remove|rename|truncate|rm(tree|Sync)?\b|dump\(|copy|move|file_put)/i
const OPEN_OR_DELETE = /open\([^\n]{0,200},\s?(mode=)?['"][wax>]|\bFile\.delete/i

/** If code changes any file, it is assumed to change every path that it mentions. */
const inCode: Changer = (command) => {
  const code = Code.inline(command)?.replace(/std(out|err)\.write/g, "")
  if (code === undefined || !(CHANGING_CALL.test(code) || OPEN_OR_DELETE.test(code))) return []
  const joined = code.replace(/['"]\s?[,/+]\s?['"](?=watchdeck|settings|config\.json)/g, "/")
  const paths = joined.split(/['"`]/).filter((piece) => /^\S*(watchdeck|settings)\S*$/.test(piece.slice(0, 500)))
  return written([...paths.map((path) => Word.unknown(path)), ...Options.read(command.args, "-c -e").operands])
}

const changer = Names.table<Changer>({
  "cp mv install ln rsync scp ditto copy move": copy,
  "tee sponge": (command) => written(Options.read(command.args).operands, command.input.text?.text),
  "touch truncate chmod chown chattr setfacl patch ed ex vi vim nvim nano emacs": ({ args }) =>
    written(Options.read(args).operands),
  "trash trash-put rmdir": ({ args }) => removed(Options.read(args).operands),
  "sed gsed perl ruby awk gawk yq jq json": inPlace,
  sd: ({ args }) => written(Options.read(args).operands.slice(2)),
  dd: ({ args }) => written(args.filter(({ text }) => text.startsWith("of=")).map((word) => Word.slice(word, 3))),
  "curl sort": valuesOf("-o --output"),
  wget: valuesOf("-O -P --output-document"),
  unzip: valuesOf("-d"),
  tar: (command) =>
    /^(-?[a-z]*x|--extract)/.test(command.args[0]?.text ?? "") ? valuesOf("-C --directory")(command) : [],
  git: (command) => {
    const { subcommand, args } = GitCommand.invocation(command)
    const given = Options.read(args)
    const changes = Names.has("rm mv restore checkout", subcommand) && !Options.has(given, "--cached --staged")
    return changes ? written(given.operands) : []
  },
  "set-content add-content clear-content out-file tee-object new-item": ({ args, input }) => {
    const [file, value = Cmdlet.values(args, "-value")[0] ?? input.text] = Cmdlet.paths(args)
    return written([...(file === undefined ? [] : [file]), ...Cmdlet.values(args, "-name")], value?.text)
  },
  "copy-item move-item rename-item": ({ program, args }) => {
    const all = [...Cmdlet.paths(args), ...Cmdlet.values(args, "-destination -newname")]
    return copied(all.slice(0, -1), all.at(-1), program !== "copy-item")
  },
  "invoke-webrequest invoke-restmethod": ({ args }) => written(Cmdlet.values(args, "-outfile")),
})

export const of = (command: Command, home: string): ReadonlyArray<FileChange> => [
  ...written(
    command.writes.filter(({ text }) => !text.startsWith("/dev/")),
    command.writes.length > 0 ? KnownOutput.by([command])?.text : undefined,
  ),
  ...removed(Deletion.of(command, home)?.targets ?? []),
  ...inCode(command),
  ...(changer(command.program)?.(command) ?? []),
]
