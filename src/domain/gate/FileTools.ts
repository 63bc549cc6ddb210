/** Presents a call of a file tool as the commands that would do the same, so that the same rules judge it. */
import { type Edit, edit, field } from "../guard/ToolInput.ts"
import * as Path from "../host/Path.ts"
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"
import type { Surroundings } from "../shell/Reader.ts"
import * as Word from "../shell/Word.ts"
import * as Json from "../store/Json.ts"
import * as SecretFile from "./secret/SecretFile.ts"
import * as OwnFiles from "./tamper/OwnFiles.ts"

export const isFileTool = Names.oneOf("Read Grep Edit Write NotebookEdit")

const standIn = (tool: string, program: string, args: ReadonlyArray<Word.Word>, folder: string): Command => ({
  program,
  name: Word.literal(tool),
  args,
  environment: new Map(),
  folder,
  place: "local",
  input: { from: [] },
  output: "shown",
  writes: [],
  via: [],
  isWrapper: false,
  isTraced: false,
  afterFailureOf: [],
})

/** Grep's `glob` is a list, with choices in braces. */
const globsOf = (glob: string): ReadonlyArray<string> =>
  (glob.slice(0, 1024).match(/(\{[^{}]*\}|[^\s,])+/g) ?? []).flatMap((one) => {
    const [, before, list, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(one) ?? []
    return list?.split(",").map((choice) => `${before}${choice}${after}`) ?? [one]
  })

/** The secret file that a read would show, under the name that gives it away. */
const secretAt = (
  path: string,
  globs: ReadonlyArray<string>,
  { facts, folders }: Surroundings,
): Word.Word | undefined => {
  const among = (place: string): Word.Word | undefined => {
    if (SecretFile.kindOf(place, folders.home) !== undefined) return Word.literal(place)
    const pattern = globs
      .filter((glob) => !glob.startsWith("!"))
      .map((glob) => `${place}/${glob.replace(/^(\*\*\/)+/, "")}`)
      .find((candidate) => SecretFile.kindOfPattern(candidate, folders.home) !== undefined)
    return pattern === undefined ? undefined : { ...Word.literal(pattern), isPattern: true }
  }
  return among(path) ?? among(facts.realPath(path) ?? path)
}

/** The tool's other inputs, as the options of the ripgrep that it runs. */
const searchOptions = (input: unknown, globs: ReadonlyArray<string>): ReadonlyArray<Word.Word> => {
  const options = ["-A", "-B", "-C", "context", "type", "-i", "-o"].flatMap((name) => {
    const [option, value] = [name.replace(/^\w/, "--$&"), Json.at(input, [name])]
    if (!value) return []
    return typeof value === "string" || typeof value === "number" ? [option, `${value}`] : [option]
  })
  const pattern = field(input, "pattern") ?? ""
  return ["--hidden", "-e", pattern, ...options, ...globs.flatMap((glob) => ["-g", glob])].map(Word.literal)
}

const reading = (tool: string, input: unknown, path: string, surroundings: Surroundings): ReadonlyArray<Command> => {
  const mode = tool === "Grep" ? field(input, "output_mode") : undefined
  if (mode === "files_with_matches" || mode === "count") return []
  const globs = tool === "Grep" ? globsOf(field(input, "glob") || "*") : []
  const file = secretAt(path, globs, surroundings) ?? Word.literal(path)
  return mode === "content"
    ? [standIn(tool, "rg", [...searchOptions(input, globs), file], surroundings.cwd)]
    : [standIn(tool, "cat", [file], surroundings.cwd)]
}

const textAfter = ({ written, replaced }: Edit, input: unknown, current = ""): string => {
  if (replaced === undefined) return written
  const text = current.replaceAll("\r\n", "\n")
  if (replaced === "" || !text.includes(replaced)) return text + written
  return Json.at(input, ["replace_all"]) ? text.split(replaced).join(written) : text.replace(replaced, () => written)
}

export const commands = (tool: string, input: unknown, surroundings: Surroundings): ReadonlyArray<Command> => {
  const { cwd, folders, facts } = surroundings
  const change = edit({ tool, input })
  const written = change?.path ?? (tool === "Grep" ? (field(input, "path") ?? ".") : field(input, "file_path"))
  if (written === undefined) return []
  const path = Path.resolve(cwd, Path.expand(written.trim(), folders.home))
  if (change === undefined) return reading(tool, input, path, surroundings)
  const isSettings = [path, facts.realPath(path) ?? path].some((one) => OwnFiles.isSettings(one, surroundings))
  const text = isSettings ? Word.literal(textAfter(change, input, facts.file(path))) : undefined
  return [{ ...standIn(tool, "tee", [Word.literal(path)], cwd), input: { from: [], text }, output: "file" }]
}
