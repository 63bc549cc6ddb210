/** What the programs that compress, pack and unpack files change. */
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Word from "../../shell/Word.ts"
import * as Change from "./Change.ts"

type Writer = (command: Command.Command, surroundings: Surroundings) => Change.Changes

const renamed = (file: Word.Word, text: string): Word.Word => ({ ...file, text })

const unpacked = (file: Word.Word): Word.Word =>
  renamed(file, file.text.replace(/\.t(gz|bz2?|xz|zst)$/, ".tar.gz").replace(/\.[^./]+$/, ""))

/** It replaces each input with its output, unless it is told to keep the input or does so by default. */
const compressor =
  (usualSuffix: string, keepsInput = false): Writer =>
  ({ program, args }) => {
    const given = Options.read(args, "-S --suffix -o -T --threads")
    if (Options.has(given, "-c --stdout --to-stdout -t --test -l --list")) return []
    const unpacks = /^b?g?un/.test(program) || Options.has(given, "-d --decompress --uncompress")
    const suffix = Options.value(given, "-S --suffix")?.text ?? usualSuffix
    const named = Options.values(given, "-o")
    const outputs = given.operands.map((file) => (unpacks ? unpacked(file) : renamed(file, file.text + suffix)))
    const removes = keepsInput ? Options.has(given, "--rm") : !Options.has(given, "-k --keep")
    return [
      ...Change.each(Options.has(given, "-r --recursive") ? "remove-tree" : "remove", removes ? given.operands : []),
      // Without force, they refuse to overwrite an output.
      ...Change.each(Options.has(given, "-f --force") ? "overwrite" : "add", named.length > 0 ? named : outputs),
    ]
  }

const MAX_MEMBERS = 5000

/** The files that unpacking would overwrite. The archive may be made by the same line, so there may be others. */
const members = (listing: string | undefined, folder: Word.Word | undefined, stripped = 0): Change.Changes => {
  const files = (listing ?? "")
    .split("\n", MAX_MEMBERS)
    .filter((name) => !name.endsWith("/"))
    .map((name) => name.split("/").slice(stripped).join("/"))
    .filter(Boolean)
    .map((name) => Word.join([folder ?? Word.literal("."), Word.literal(name)], "/"))
  return [...Change.each("overwrite-if-exists", files), ...Change.unknown]
}

const TAR = "-f -C -T -X -I --file --directory --files-from --exclude --exclude-from --strip-components --transform"

const tar: Writer = ({ args: [first, ...rest], folder }, { facts }) => {
  if (first === undefined) return []
  // The first word may be a bundle of options without its dash, whose values follow in the same order.
  const values = [...rest]
  const bundle = first.text
    .split("")
    .flatMap((letter) => [Word.literal(`-${letter}`), ...(Names.has(TAR, `-${letter}`) ? values.splice(0, 1) : [])])
  const given = Options.read(first.text.startsWith("-") ? [first, ...rest] : [...bundle, ...values], TAR)
  const archives = Options.values(given, "-f --file")
  if (Options.has(given, "-t --list -d --diff --compare -O --to-stdout")) return []
  if (!Options.has(given, "-x --extract --get"))
    return [
      ...Change.each(Options.has(given, "-r -u --append --update") ? "add" : "overwrite", archives),
      ...Change.each("remove-tree", Options.has(given, "--remove-files") ? given.operands : []),
    ]
  const path = archives[0] && Command.pathOf(archives[0], folder)
  if (path === undefined || Options.has(given, "-k --keep-old-files --skip-old-files")) return Change.unknown
  const listing = facts.kind(path).value === "file" ? facts.run("tar", "-tf", path).value : undefined
  const stripped = Number(Options.value(given, "--strip-components")?.text ?? 0)
  return members(listing, Options.value(given, "-C --directory"), stripped)
}

const zip: Writer = ({ args }) => {
  const given = Options.read(args, "-b -n -t -P -x -i")
  const [archive, ...files] = given.operands
  if (archive === undefined) return []
  const named = /\.[^/]+$|^-$/.test(archive.text) ? archive : renamed(archive, `${archive.text}.zip`)
  return [...Change.each("edit", [named]), ...Change.each("remove-tree", Options.has(given, "-m --move") ? files : [])]
}

const unzip: Writer = ({ args, folder }, { facts }) => {
  const given = Options.read(args, "-d -P -x")
  if (Options.has(given, "-l -t -p -c -v -Z")) return []
  const path = given.operands[0] && Command.pathOf(given.operands[0], folder)
  if (path === undefined || !Options.has(given, "-o") || facts.kind(path).value !== "file") return Change.unknown
  return members(facts.run("unzip", "-Z1", path).value, Options.value(given, "-d"))
}

export const find = Names.table<Writer>({
  "gzip gunzip pigz unpigz": compressor(".gz"),
  "bzip2 bunzip2 pbzip2": compressor(".bz2"),
  "xz unxz": compressor(".xz"),
  "lzma unlzma": compressor(".lzma"),
  lzip: compressor(".lz"),
  "compress uncompress": compressor(".Z"),
  "zstd unzstd": compressor(".zst", true),
  brotli: compressor(".br", true),
  "tar gtar bsdtar": tar,
  zip,
  unzip,
})
