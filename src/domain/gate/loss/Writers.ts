/** What a command other than git changes on disk. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Cmdlet from "../../shell/powershell/Cmdlet.ts"
import * as Items from "../../shell/powershell/Items.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Word from "../../shell/Word.ts"
import * as Archivers from "./Archivers.ts"
import * as Change from "./Change.ts"
import * as Copiers from "./Copiers.ts"
import * as Deletion from "./Deletion.ts"
import * as Editors from "./Editors.ts"
import * as ReadOnly from "./ReadOnly.ts"

type Writer = (command: Command, surroundings: Surroundings) => Change.Changes

const operands = ({ args }: Command, valued = ""): Word.Words => Options.read(args, valued).operands

const output =
  (names: string, valued = ""): Writer =>
  ({ args }) =>
    Change.each("overwrite", Options.values(Options.read(args, `${names} ${valued}`), names))

const secondOperand =
  (valued: string): Writer =>
  (command) =>
    Change.each("overwrite", operands(command, valued).slice(1, 2))

const nameInUrl = (url: Word.Word): Word.Word => ({
  ...url,
  isPattern: false,
  text: url.text.split(/[?#]/, 1).join().split("/").at(-1) ?? "",
})

const CURL_FILES = "-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save"
const CURL = `${CURL_FILES} -o --output --output-dir -H -d -X -u -A -e -F -T -b -m -w -x -K -C -r -E --header --data`

const curl: Writer = ({ args }) => {
  const given = Options.read(args, CURL)
  const urls = given.operands.filter(({ text }) => text.includes("/"))
  const named = Options.has(given, "-O --remote-name --remote-name-all") ? urls.map(nameInUrl) : []
  const folder = Options.values(given, "--output-dir").slice(-1)
  const files = [...Options.values(given, "-o --output"), ...named].map((file) => Word.join([...folder, file], "/"))
  return [
    ...Change.each(Options.has(given, "--no-clobber") ? "add" : "overwrite", files),
    ...Change.each("overwrite", Options.values(given, CURL_FILES)),
    ...(Options.has(given, "-J --remote-header-name -K --config") ? Change.unknown : []),
  ]
}

const wget: Writer = ({ args }) => {
  const given = Options.read(args, "-O --output-document -o --output-file -P --directory-prefix -U -T -t -e")
  const named = Options.values(given, "-O --output-document -o --output-file")
  if (Options.has(given, "-O --output-document --spider")) return Change.each("overwrite", named)
  const folder = Options.values(given, "-P --directory-prefix").slice(-1)
  // Without timestamping, it gives a download a new name if the file exists.
  const urls = Options.has(given, "-N --timestamping") ? given.operands : []
  const files = urls.map((url) => Word.join([...folder, nameInUrl(url)], "/"))
  return [...Change.each("overwrite", [...named, ...files]), ...Change.unknown]
}

/** The first path is the file. A second positional word is the content. */
const content: Writer = ({ program, args, input }) => {
  const files = [...Cmdlet.values(args, "-path -literalpath -filepath"), ...Cmdlet.paths(args)].slice(0, 1)
  const keeps = program === "add-content" || Cmdlet.has(args, "-append") || Cmdlet.has(args, "-noclobber")
  return Change.each(keeps ? "add" : "overwrite", files.length > 0 ? files : (Items.of(input.from) ?? []))
}

const newItem: Writer = ({ args }) => {
  const parts = [...Cmdlet.paths(args).slice(0, 1), ...Cmdlet.values(args, "-name")]
  const overwrites = Cmdlet.has(args, "-force")
  return [...Change.each(overwrites ? "overwrite-if-exists" : "add", [Word.join(parts, "/")]), ...Change.harmless]
}

const OUTPUT_OPTION = "-o -out --out --output --out-file --outfile --output-file -outfile -destinationpath"

/** Most programs that are not listed name their output with one of a few options. */
const anyProgram: Writer = ({ args }) => [
  ...Change.each("overwrite-if-exists", Options.values(Options.read(args, OUTPUT_OPTION), OUTPUT_OPTION)),
  ...Change.unknown,
]

const find = Names.table<Writer>({
  "tee sponge": ({ args }) => {
    const given = Options.read(args)
    return Change.each(Options.has(given, "-a --append") ? "add" : "overwrite", given.operands)
  },
  "truncate gtruncate": (command) => Change.each("overwrite", operands(command, "-s -r --size --reference")),
  shred: (command) => Change.each("edit", operands(command, "-n -s --iterations --size")),
  "dd gdd": ({ args }) =>
    Change.each(
      "overwrite",
      args.filter(({ text }) => text.startsWith("of=")).map((word) => Word.slice(word, 3)),
    ),
  touch: (command) => Change.each("add", operands(command, "-d -r -t --date --reference")),
  "mkdir mktemp mkfifo rmdir rd chmod chown chgrp new-temporaryfile": () => Change.harmless,
  "rm grm srm unlink rimraf del-cli premove del erase remove-item": () => Change.harmless,
  "trash trash-put": (command) => Change.each("remove-tree", operands(command)),
  "rename prename": (command) => [...Change.each("remove-tree", operands(command).slice(1)), ...Change.unknown],
  "find gfind": ({ args }) =>
    Change.each(
      "overwrite",
      args.filter((_, index) => Names.has("-fprint -fprint0 -fprintf -fls", args[index - 1]?.text)),
    ),
  "sort gsort": output("-o --output", "-k -t -S -T"),
  "shuf iconv base64": output("-o --output", "-f -t -n -i -w"),
  tree: output("-o", "-L -I -P"),
  uniq: secondOperand("-f -s -w"),
  xxd: secondOperand("-c -g -l -s -o -n"),
  curl,
  wget,
  "ffmpeg convert magick": ({ args }) => [...Change.each("overwrite-if-exists", args.slice(-1)), ...Change.unknown],
  "set-content add-content clear-content out-file tee-object export-csv export-clixml": content,
  "new-item": newItem,
  "invoke-webrequest invoke-restmethod": ({ args }) => Change.each("overwrite", Cmdlet.values(args, "-outfile")),
})

/** `./test` is the project's own script, whatever it is called. */
const isScript = ({ name }: Command): boolean => name.text.includes("/") && !/\/(s?bin|\.bin)\/[^/]+$/.test(name.text)

const own: Writer = (command, surroundings) => {
  const { program } = command
  if (isScript(command) && !command.isWrapper) return anyProgram(command, surroundings)
  const writer = find(program) ?? Copiers.find(program) ?? Editors.find(program) ?? Archivers.find(program)
  if (writer !== undefined) return Cmdlet.has(command.args, "-whatif") ? [] : writer(command, surroundings)
  // What a wrapper starts is a command of its own.
  return command.isWrapper || ReadOnly.isCommand(command) ? [] : anyProgram(command, surroundings)
}

const deleted: Writer = (command, { folders }) => {
  const deletion = command.program === "shred" ? undefined : Deletion.of(command, folders.home)
  if (deletion === undefined) return []
  return Change.each(deletion.isRecursive ? "remove-tree" : "remove", deletion.targets)
}

export const redirections = ({ writes }: Command): Change.Changes =>
  writes
    .filter(({ text }) => !/^\/dev\/(?!shm\/)|^nul$/i.test(text))
    .flatMap((file) => Change.each(file.keepsContent ? "add" : "overwrite", [file]))

export const of: Writer = (command, surroundings) => [...deleted(command, surroundings), ...own(command, surroundings)]
