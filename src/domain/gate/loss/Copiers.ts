/** What the programs that copy, move and link files change. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Cmdlet from "../../shell/powershell/Cmdlet.ts"
import * as Items from "../../shell/powershell/Items.ts"
import * as Word from "../../shell/Word.ts"
import * as Change from "./Change.ts"

type Writer = (command: Command) => Change.Changes

const has = Options.hasAbbreviated
const FOLDER = "-t --target-directory"

const coreutils = (given: Options.Options, how: Parameters<typeof Change.copy>[1]): Change.Changes => {
  const folder = Options.value(given, FOLDER)
  const keepsExisting =
    has(given, "-n --no-clobber") || Options.value(given, "--update")?.text.startsWith("none") === true
  const into = has(given, "-T --no-target-directory") ? "place" : "detect"
  return folder === undefined
    ? Change.copy(given.operands, { into, keepsExisting, ...how })
    : Change.copy([...given.operands, folder], { keepsExisting, ...how, into: "folder" })
}

const read = ({ args }: Command, more = ""): Options.Options => Options.read(args, `${FOLDER} -S --suffix ${more}`)

const cp: Writer = (command) => {
  const given = read(command)
  const isRecursive = has(given, "-r -R -a --recursive --archive")
  const method = has(given, "--remove-destination -s -l --link --symbolic-link") ? "replace" : "copy"
  if (!Options.has(given, "--parents")) return coreutils(given, { isRecursive, method })
  const named = Options.value(given, FOLDER)
  const folder = named ?? given.operands.at(-1) ?? Word.literal(".")
  return (named ? given.operands : given.operands.slice(0, -1)).flatMap((source) =>
    Change.each(isRecursive ? "remove-tree" : "overwrite", [Word.join([folder, source], "/")]),
  )
}

const install: Writer = (command) => {
  const given = read(command, "-m -o -g --mode --owner --group")
  return Options.has(given, "-d --directory") ? Change.harmless : coreutils(given, { method: "replace" })
}

const ln: Writer = (command) => {
  const given = read(command)
  const isAlone = given.operands.length === 1 && !Options.has(given, FOLDER)
  const operands = isAlone ? [...given.operands, Word.literal(".")] : given.operands
  const how = { method: "replace", keepsExisting: !has(given, "-f --force -i -b --backup") } as const
  const changes = coreutils({ ...given, operands }, how)
  // With -n, a link to a folder is itself replaced.
  const replacesLink = !how.keepsExisting && has(given, "-n -h --no-dereference")
  return replacesLink ? [...changes, ...Change.each("remove", operands.slice(-1))] : changes
}

const isRemote = ({ text }: Word.Word): boolean => /^[^/]{2,}:/.test(text)

const RSYNC = `-e -f -T --rsh --filter --exclude --include --exclude-from --include-from --files-from --chmod --chown
  --backup-dir --link-dest --bwlimit --timeout --port --rsync-path --log-file`

/** The content of a folder on another machine is not known, so all of its target is at risk. */
const download = (source: Word.Word, destination: Word.Word): Change.Changes => {
  const name = source.text.split(/[:/]/).at(-1) || "."
  const inside = { ...source, text: name, isPattern: /[*?]/.test(name) }
  return [
    ...Change.each("overwrite-if-exists", [destination]),
    ...Change.each("remove-tree", [Word.join([destination, inside], "/")]),
    ...Change.unknown,
  ]
}

const transfer: Writer = ({ program, args }) => {
  const isRsync = program === "rsync"
  const given = Options.read(args, isRsync ? RSYNC : "-P -i -o -F -J -l -S -c")
  const [sources, destination] = [given.operands.slice(0, -1), given.operands.at(-1)]
  if (destination === undefined || sources.length === 0 || Options.has(given, "-n --dry-run --list-only")) return []
  const local = sources.filter((source) => !isRemote(source))
  const removed = Change.each("remove-tree", Options.has(given, "--remove-source-files") ? local : [])
  if (isRemote(destination)) return [...removed, ...Change.harmless]
  const isRecursive = Options.has(given, "-r -a --recursive --archive")
  const how = {
    method: isRsync && !Options.has(given, "--inplace") ? "replace" : "copy",
    isRecursive,
    keepsExisting: Options.has(given, "--ignore-existing"),
  } as const
  // To rsync, a final slash means the content of the folder.
  const content = (source: Word.Word): Word.Word =>
    isRsync && source.text.endsWith("/") ? { ...source, text: `${source.text}.` } : source
  return [
    ...removed,
    ...sources.filter(isRemote).flatMap((source) => download(source, destination)),
    ...(local.length > 0 ? Change.copy([...local.map(content), destination], how) : []),
    ...(Options.has(given, "-R --relative --files-from") ? Change.unknown : []),
  ]
}

const item: Writer = ({ program, args, input }) => {
  const named = Cmdlet.values(args, "-destination -newname")
  const given = [...(Items.of(input.from) ?? []), ...Cmdlet.paths(args), ...named]
  if (program === "rename-item") return Change.each("remove-tree", given.slice(0, -1))
  const words = given.length === 1 && named.length === 0 ? [...given, Word.literal(".")] : given
  return Change.copy(words, {
    method: program === "move-item" ? "move" : "copy",
    isRecursive: Cmdlet.has(args, "-recurse"),
  })
}

/** The commands of cmd.exe, whose switches start with a slash. */
const windows: Writer = ({ program, args }) =>
  Change.copy(
    args.filter(({ text }) => !/^\/-?[a-z]$/i.test(text)),
    { method: program === "move" ? "move" : "copy", isRecursive: program === "xcopy" },
  )

export const find = Names.table<Writer>({
  "cp gcp": cp,
  "mv gmv": (command) => coreutils(read(command), { method: "move" }),
  "install ginstall": install,
  "ln gln": ln,
  "rsync scp": transfer,
  "copy-item move-item rename-item": item,
  "copy move xcopy": windows,
})
