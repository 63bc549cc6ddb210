/** Shell and PowerShell scripts: started by their path, given to a shell, or sourced. */
import * as Path from "../../base/Path.ts"
import * as Command from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import type { Dialect } from "../Reader.ts"
import * as Word from "../Word.ts"
import * as Inner from "../wrappers/Inner.ts"
import * as Source from "./Source.ts"

type Follower = (command: Command.Command, context: Source.Context) => ReadonlyArray<Inner.Inner>

export const isShell = Names.oneOf("sh bash zsh dash ksh ash mksh")

/** The language that a text's `#!` line names. Without that line, a shell runs the text. */
export const dialectOf = (text: string): Dialect | undefined => {
  if (!text.startsWith("#!")) return "bash"
  const words = text.slice(2, 200).split("\n", 1).join().trim().split(/\s+/).map(Command.programOf)
  const program = words.find((word) => !/^(env|busybox|-.*|.*=.*)$/.test(word))
  if (program === "pwsh" || program === "powershell") return "powershell"
  return isShell(program) ? "bash" : undefined
}

/** A script's name and its plain arguments. They are a clue to the stage, as in `deploy.sh staging`. */
export const label = (name: string, args: Word.Words): string =>
  [name, ...Word.texts(args).filter((text) => /^[a-z][\w:-]{0,20}$/i.test(text))].slice(0, 4).join(" ")

export const whole = (
  { path, text }: Source.Source,
  dialect: Dialect,
  args: Word.Words,
  details: Inner.Details = {},
): ReadonlyArray<Inner.Inner> =>
  Inner.script(
    text,
    {
      label: label(Path.name(path), args),
      origin: { path, line: 1 },
      isWholeFile: true,
      ...(args.length === 0 && details.sharesShell ? {} : { parameters: args }),
      ...details,
    },
    dialect,
  )

/** A file that the line has written is read by the wrappers, as part of the line. */
const onDisk = (file: Word.Word, command: Command.Command, context: Source.Context): Source.Source | undefined => {
  const isLocal = command.place === "local" && !file.isPattern && context.textOf(file) === undefined
  const path = isLocal ? Command.pathOf(file, command.folder) : undefined
  return path === undefined ? undefined : context.open(path)
}

/** The rules know an installed program by its name, whether or not it happens to be a script. */
const INSTALLED = /^(\/usr|\/opt\/homebrew)?\/s?bin\/|(node_modules\/\.bin|venv\/bin)\/[^/]+$/
const OTHER_LANGUAGE = /\.(py|rb|pl|php|lua|[cm]?[jt]sx?|jar|exe|cmd|bat|fish|nu)$/i

/** `interpreter` is the language of the shell that was given this file, as in `bash build.sh`. */
export const started = (
  command: Command.Command,
  context: Source.Context,
  interpreter: Dialect | undefined,
): ReadonlyArray<Inner.Inner> => {
  const { name, args, via, folder, place } = command
  if (/\.ps1$/i.test(name.text)) {
    const path = place === "local" ? Command.pathOf(name, folder) : undefined
    const source = path === undefined ? undefined : context.open(path)
    return source ? whole(source, "powershell", args, { sharesShell: via.at(-1) === "." }) : []
  }
  const isScript = name.text.includes("/") && !INSTALLED.test(name.text) && !OTHER_LANGUAGE.test(name.text)
  const source = interpreter !== undefined || isScript ? onDisk(name, command, context) : undefined
  const dialect = source && (interpreter ?? dialectOf(source.text))
  if (source === undefined || dialect === undefined) return []
  const isTraced = interpreter === undefined ? /^#!.* -\w*x/.test(source.text.slice(0, 80)) : command.isTraced
  return whole(source, dialect, args, { isTraced })
}

/** These are sourced for their variables, which the rules on secrets must go on treating as unknown. */
const SETS_VARIABLES = /secret|credential|token|^activate/i

export const sourced: Follower = (command, context) => {
  const [file, ...args] = command.args
  const source = file && !SETS_VARIABLES.test(Path.name(file.text)) ? onDisk(file, command, context) : undefined
  return source ? whole(source, "bash", args, { sharesShell: true }) : []
}

/** `bash < setup.sh` and `cat setup.sh | bash`. The shell may run on another machine. */
export const piped: Follower = ({ args, input }, context) => {
  const given = Options.leading(args, "-o -O")
  const readsInput = Options.has(given, "-s") || given.operands.length === 0
  if (!readsInput || Options.has(given, "-c -n --version --help") || input.text !== undefined) return []
  const [writer] = input.from
  const file = writer?.program === "cat" && writer.place === "local" ? writer.args.at(-1) : undefined
  const path = input.path ?? (file && Command.pathOf(file, writer?.folder))
  const source = path === undefined ? undefined : context.open(path)
  return source ? whole(source, "bash", given.operands, { usesInput: true }) : []
}
