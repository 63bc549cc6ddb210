/** Whether a search of a folder would print a secret. Only the files that lie directly in that folder are tried. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as Grep from "./Grep.ts"
import * as Printer from "./Printer.ts"
import * as SecretFile from "./SecretFile.ts"
import * as SecretLines from "./SecretLines.ts"

const MAX_COMMANDS = 200
const MAX_LINES = 300
const MAX_LINE_LENGTH = 200

/** Most searches are in these folders. They rarely hold a secret file, and checking would slow every search. */
const isForSources = Names.oneOf("src lib test tests spec docs components pages packages internal pkg cmd node_modules")

const isSearched = (name: string, { program, given, globs }: Grep.Grep): boolean => {
  const fits = (glob: string): boolean => Names.fits(glob.replace(/^!?(\*\*\/|\.?\/)?/, ""), name)
  const wanted = Word.texts(globs).filter((glob) => !glob.startsWith("!"))
  // The part of an exclusion that is not understood is assumed to match.
  const unwanted = Word.texts(globs).flatMap((glob) => (glob.startsWith("!") ? glob.replace(/[?[{].*/, "*") : []))
  const seesHidden =
    program !== "rg" ||
    Options.has(given, "--hidden -.") ||
    given.options.filter((option) => option.name === "-u").length > 1
  return (seesHidden || !name.startsWith(".")) && (wanted.length === 0 || wanted.some(fits)) && !unwanted.some(fits)
}

/** Claude Code's shell usually defines its own `grep`, which skips ignored files. A wrapper starts the system's `grep`. */
const skipsIgnored = ({ name, via }: Command.Command, { program, given }: Grep.Grep): boolean =>
  program === "rg"
    ? !Options.has(given, "-u --no-ignore --no-ignore-vcs")
    : name.text === "grep" && via.every((step) => /^(loop|eval|time)$|\(\)$/.test(step))

const passesOn = Names.oneOf("head tail sort uniq cat tee")

/** The lines that reach the end of the pipe. An unknown filter is assumed to drop them all. */
const piped = (lines: ReadonlyArray<string>, writer: Command.Command, scene: Scene): ReadonlyArray<string> => {
  const [reader] = scene.flow.readersOf(writer)
  if (reader === undefined || lines.length === 0) return lines
  const grep = Printer.of(reader)?.grep
  if (grep) return piped(Grep.select(grep, lines), reader, scene)
  return passesOn(reader.program) ? piped(lines, reader, scene) : []
}

const foldersOf = ({ folder, input }: Command.Command, { program, files }: Grep.Grep, project: string) => {
  const readsPipe = program === "rg" && input.from.length > 0
  return (files.length > 0 || readsPipe ? files : [Word.literal(".")])
    .flatMap((start) => (start.isPattern ? [] : (Command.pathOf(start, folder) ?? [])))
    .filter((path) => path === project || !isForSources(Path.name(path)))
}

export const printsSecret = (command: Command.Command, scene: Scene): Hit | false => {
  const { facts, folders, flow, commands } = scene
  const { grep, showsValues, names } = Printer.of(command) ?? {}
  if (grep === undefined || !(showsValues || names) || command.place !== "local" || commands.length > MAX_COMMANDS)
    return false
  if (Options.has(grep.given, "-t --type")) return false

  const leaks = (folder: string, name: string): boolean => {
    const path = `${folder}/${name}`
    const kind = isSearched(name, grep) ? SecretFile.kindOf(path, folders.home) : undefined
    if (kind === undefined) return false
    const lines = (facts.file(path).value ?? "").split("\n", MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH))
    const printed = Grep.select(grep, lines)
      .filter(SecretLines.holdsSecret)
      .map((line) => `./${name}:${line}`)
    // The later lines of a value have no name that would mark them as secret.
    const insideValues = SecretLines.ofFile(kind === "env" ? lines.join("\n") : "").filter(
      (line) => line.kind === "Continuation",
    )
    const found = Grep.select(
      grep,
      insideValues.map(({ text }) => text),
    ).filter((line) => /\w/.test(line))
    const showsInside =
      piped(
        found.map((line) => `./${name}:${line}`),
        command,
        scene,
      ).length > 0
    if (!showsInside && !piped(printed, command, scene).some(SecretLines.holdsSecret)) return false
    if (facts.kind(path).value === "link" && !Options.has(grep.given, "-R -L --follow")) return false
    return !skipsIgnored(command, grep) || facts.git(folder, "check-ignore", "--no-index", "--", name)._tag !== "Known"
  }

  const [file] = foldersOf(command, grep, scene.project).flatMap((folder) =>
    flow.isExposed(command) ? (facts.list(folder).value ?? []).filter((name) => leaks(folder, name)) : [],
  )
  return file !== undefined && { words: [command.name.text, file] }
}
