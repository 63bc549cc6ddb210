/** Whether a search of a folder would print a secret. Only the files that lie directly in that folder are tried. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Shield from "../../shield/Shield.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as Grep from "./Grep.ts"
import * as Printer from "./Printer.ts"
import * as SecretFile from "./SecretFile.ts"
import * as SecretName from "./SecretName.ts"

const MAX_COMMANDS = 200
const MAX_LINES = 300
const MAX_LINE_LENGTH = 200

/** Most searches are of these. They keep no secret file as a rule, and looking would slow each one. */
const isForSources = Names.oneOf("src lib test tests spec docs components pages packages internal pkg cmd node_modules")

const isSearched = (name: string, { program, given, globs }: Grep.Grep): boolean => {
  const fits = (glob: string): boolean => Names.fits(glob.replace(/^!?(\*\*\/|\.?\/)?/, ""), name)
  const wanted = Word.texts(globs).filter((glob) => !glob.startsWith("!"))
  // Where an exclusion is not understood, it is taken to fit.
  const unwanted = Word.texts(globs).flatMap((glob) => (glob.startsWith("!") ? glob.replace(/[?[{].*/, "*") : []))
  const seesHidden =
    program !== "rg" ||
    Options.has(given, "--hidden -.") ||
    given.options.filter((option) => option.name === "-u").length > 1
  return (seesHidden || !name.startsWith(".")) && (wanted.length === 0 || wanted.some(fits)) && !unwanted.some(fits)
}

/** Claude Code's shell mostly has a `grep` of its own, which skips ignored files. A wrapper starts the system's. */
const skipsIgnored = ({ name, via }: Command.Command, { program, given }: Grep.Grep): boolean =>
  program === "rg"
    ? !Options.has(given, "-u --no-ignore --no-ignore-vcs")
    : name.text === "grep" && via.every((step) => /^(loop|eval|time)$|\(\)$/.test(step))

const passesOn = Names.oneOf("head tail sort uniq cat tee")

/** What is left of the lines at the end of the pipe. What an unknown filter leaves is not guessed at. */
const piped = (lines: ReadonlyArray<string>, writer: Command.Command, scene: Scene): ReadonlyArray<string> => {
  const [reader] = scene.flow.readersOf(writer)
  if (reader === undefined || lines.length === 0) return lines
  const grep = Printer.of(reader)?.grep
  return piped(grep ? Grep.select(grep, lines) : passesOn(reader.program) ? lines : [], reader, scene)
}

const holdsSecret = (line: string): boolean =>
  (line.match(/\w+(?=["']? ?[:=,] ?["']?[^\s"'#$])/g) ?? []).some(SecretName.isSecret) || Shield.find(line).length > 0

const foldersOf = (
  { folder, input }: Command.Command,
  { program, files }: Grep.Grep,
  project: string,
): ReadonlyArray<string> => {
  const readsPipe = program === "rg" && input.from.length > 0
  return (files.length > 0 || readsPipe ? files : [Word.literal(".")])
    .flatMap((start) => (start.isPattern ? [] : (Command.pathOf(start, folder) ?? [])))
    .filter((path) => path === project || !isForSources(Path.name(path)))
}

export const printsSecret = (command: Command.Command, scene: Scene): Hit | false => {
  const { facts, folders, flow, commands } = scene
  const { grep, showsValues } = Printer.of(command) ?? {}
  if (grep === undefined || !showsValues || command.place !== "local" || commands.length > MAX_COMMANDS) return false
  if (Options.has(grep.given, "-t --type")) return false

  const leaks = (folder: string, name: string): boolean => {
    const path = `${folder}/${name}`
    if (!isSearched(name, grep) || SecretFile.kindOf(path, folders.home) === undefined) return false
    const lines = (facts.file(path).value ?? "").split("\n", MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH))
    const printed = Grep.select(grep, lines)
      .filter(holdsSecret)
      .map((line) => `./${name}:${line}`)
    if (!piped(printed, command, scene).some(holdsSecret)) return false
    if (facts.kind(path).value === "link" && !Options.has(grep.given, "-R -L --follow")) return false
    return !skipsIgnored(command, grep) || facts.git(folder, "check-ignore", "--no-index", "--", name)._tag !== "Known"
  }

  const [file] = foldersOf(command, grep, scene.project).flatMap((folder) =>
    flow.isExposed(command) ? (facts.list(folder).value ?? []).filter((name) => leaks(folder, name)) : [],
  )
  return file !== undefined && { words: [command.name.text, file] }
}
