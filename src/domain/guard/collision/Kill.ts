/** Which processes a command sends a signal to, as far as the line says. */
import * as Regex from "../../base/Regex.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"

export type Selection =
  /** As `kill` takes it: `-1` is every process, and another negative number is a process group. */
  | { readonly _tag: "Id"; readonly id: number }
  /** The process ids that a program prints. Its arguments are rebuilt from the options that only select. */
  | { readonly _tag: "Search"; readonly program: "pgrep" | "lsof"; readonly args: ReadonlyArray<string> }
  | { readonly _tag: "PidFile"; readonly path: string }
  /** The lines of `ps` that pass every `grep` after it. */
  | { readonly _tag: "Filtered"; readonly kept: Selections; readonly dropped: Selections }

export type Selections = ReadonlyArray<Selection>

type Reader = (command: Command.Command) => Selections

/** Linux keeps only this much of a program's name. */
const NAME_LENGTH = 15
const MAX_PIPELINE = 8
const PGREP_VALUED = "-u -U -g -G -P -s -t --euid --uid --pgroup --group --parent --session --terminal"
const PGREP_FLAGS = "-f -x -i -n -o -v --full --exact --ignore-case --newest --oldest --inverse"

const pgrep = (...args: ReadonlyArray<string>): Selection => ({ _tag: "Search", program: "pgrep", args })

const onPort = (address: string, ...more: ReadonlyArray<string>): Selection => ({
  _tag: "Search",
  program: "lsof",
  args: ["-t", "-n", "-P", `-i${address}`, ...more],
})

const known = (words: Word.Words): ReadonlyArray<string> => Word.texts(words.filter(({ isKnown }) => isKnown))

const pidFiles = (words: Word.Words, folder: string | undefined): Selections =>
  words.flatMap((word) => {
    const path = Command.pathOf(word, folder)
    return path === undefined ? [] : [{ _tag: "PidFile", path }]
  })

const isSignal = ({ text }: Word.Word): boolean =>
  /^-(\d+|(SIG)?[A-Z]{3,}[12]?)$/.test(text) || /^-(sig)?(kill|term|int|hup|quit|stop)$/.test(text)

/** Signal 0 only asks whether the process exists. */
const isProbe = (args: Word.Words): boolean => /^(-0|(-s|-n|--signal)[ =]0)( |$)/.test(Word.texts(args).join(" "))

const byPattern: Reader = ({ args, folder }) => {
  const given = Options.read(
    args.filter((word) => !isSignal(word)),
    `${PGREP_VALUED} -F --pidfile --signal -d --delimiter`,
  )
  if (Options.has(given, "-F --pidfile")) return pidFiles(Options.values(given, "-F --pidfile"), folder)
  if (given.operands.some(({ isKnown }) => !isKnown)) return []
  const filters = given.options.flatMap(({ name, value }) => {
    if (Names.has(PGREP_FLAGS, name)) return [name]
    return value?.isKnown && Names.has(PGREP_VALUED, name) ? [name, value.text] : []
  })
  // `pkill -P $$` names the session's own children, and without that filter it would seem to name everything.
  if (Options.values(given, "-P -g -s --parent --pgroup --session").some(({ isKnown }) => !isKnown)) return []
  return [pgrep(...filters, "--", ...Word.texts(given.operands))]
}

const byName: Reader = ({ args }) => {
  const given = Options.read(
    args.filter((word) => !isSignal(word)),
    "-s -u -o -y -t --signal --user --older-than --younger-than",
  )
  const user = known(Options.values(given, "-u --user")).flatMap((name) => ["-u", name])
  const filters = [...user, ...(Options.has(given, "-I --ignore-case") ? ["-i"] : [])]
  if (given.operands.length === 0) return user.length > 0 ? [pgrep(...user)] : []
  return known(given.operands).map((name) =>
    Options.has(given, "-r -m --regexp")
      ? pgrep(...filters, "--", name)
      : pgrep(...filters, "-x", "--", Regex.escape(name.slice(name.lastIndexOf("/") + 1).slice(0, NAME_LENGTH))),
  )
}

const byOpenPort: Reader = ({ args }) => {
  const line = known(args).join(" ")
  const listening = /-s ?tcp:listen/i.test(line) ? ["-sTCP:LISTEN"] : []
  const addresses = line.matchAll(/(?:^| )-[a-zA-Z]*?i ?([46]?(?:tcp|udp|TCP|UDP)?:[\d,-]+)/g)
  return Array.from(addresses, ([, address = ""]) => onPort(address, ...listening))
}

/** `fuser` writes a port as `3000/tcp`, and `kill-port` as a number. */
const byPort: Reader = ({ args }) =>
  known(args).flatMap((text) => {
    const [, port, protocol = "tcp"] = /^(\d[\d,]*)(?:\/(tcp|udp))?$/.exec(text) ?? []
    return port === undefined ? [] : [onPort(`${protocol}:${port}`, ...(protocol === "tcp" ? ["-sTCP:LISTEN"] : []))]
  })

const lister = Names.table<Reader>({
  pgrep: byPattern,
  pidof: byName,
  lsof: byOpenPort,
  fuser: byPort,
  cat: ({ args, input, folder }) => pidFiles(input.file ? [input.file] : Options.read(args).operands, folder),
})

/** A `grep` or `awk` as a search of the processes' command lines. */
const filterOf = ({ program, args }: Command.Command): { search: Selection; isInverted: boolean } | undefined => {
  const given = Options.read(args, "-e --regexp")
  const [code] = Options.scripted(given, "-e --regexp").code
  if (code === undefined) return undefined
  if (program === "awk") {
    const pattern = /^\s*\/([^/]+)\//.exec(code)?.[1]
    return pattern === undefined ? undefined : { search: pgrep("-f", "--", pattern), isInverted: false }
  }
  if (!Names.has("grep egrep rg", program)) return undefined
  const pattern = Options.has(given, "-F") ? Regex.escape(code) : code.replaceAll("\\|", "|")
  const search = pgrep("-f", ...(Options.has(given, "-i") ? ["-i"] : []), "--", pattern)
  return { search, isInverted: Options.has(given, "-v") }
}

/** The processes whose ids a pipeline prints. `after` are its later stages. */
const printedBy = (command: Command.Command, after: ReadonlyArray<Command.Command> = []): Selections => {
  const filters = after.flatMap((stage) => filterOf(stage) ?? [])
  const searches = (isInverted: boolean): Selections =>
    filters.filter((filter) => filter.isInverted === isInverted).map(({ search }) => search)
  if (command.program === "ps") return [{ _tag: "Filtered", kept: searches(false), dropped: searches(true) }]
  const listed = lister(command.program)?.(command) ?? []
  if (listed.length > 0 || after.length >= MAX_PIPELINE) return listed
  return command.input.from.flatMap((writer) => printedBy(writer, [command, ...after]))
}

const byId: Reader = ({ args }) => {
  const [first] = Word.texts(args)
  if (Names.has("-l -L --list --table", first)) return []
  const hasSignal = first?.startsWith("-") === true && args.length > 1
  const targets = args.slice(Names.has("-s -n --signal", first) ? 2 : Number(hasSignal))
  return targets.flatMap((word): Selections => {
    if (!word.isKnown) return word.sources.flatMap((source) => printedBy(source))
    return /^-?[1-9]\d*$/.test(word.text) ? [{ _tag: "Id", id: Number(word.text) }] : []
  })
}

const killer = Names.table<Reader>({
  kill: byId,
  pkill: byPattern,
  killall: byName,
  "kill-port": byPort,
  fuser: (command) => (Options.has(Options.read(command.args), "-k --kill") ? byPort(command) : []),
})

export const targetsOf = (command: Command.Command): Selections => {
  const read = killer(command.program)
  return read === undefined || isProbe(command.args) ? [] : read(command)
}
