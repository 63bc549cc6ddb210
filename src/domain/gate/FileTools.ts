/** Presents a call of a file tool as the commands that would do the same, so that the same rules judge it. */
import * as Predicate from "effect/Predicate"
import * as Path from "../host/Path.ts"
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"
import type { Surroundings } from "../shell/Reader.ts"
import * as Word from "../shell/Word.ts"
import * as SecretFile from "./SecretFile.ts"
import * as OwnFiles from "./tamper/OwnFiles.ts"

export const isFileTool = Names.oneOf("Read Grep Edit Write NotebookEdit")

/** Each field is read by itself, so that a wrong one does not hide the others. */
const field = (input: unknown, name: string): string | undefined => {
  const value = Predicate.hasProperty(input, name) ? input[name] : undefined
  return typeof value === "string" ? value : undefined
}

const standIn = (tool: string, program: string, file: Word.Word, folder: string): Command => ({
  program,
  name: Word.literal(tool),
  args: [file],
  environment: new Map(),
  folder,
  place: "local",
  input: { from: [] },
  output: "shown",
  writes: [],
  via: [],
  isWrapper: false,
  afterFailureOf: [],
})

/** Grep's `glob` is a list, with choices in braces. What it excludes is left out. */
const globsOf = (glob: string): ReadonlyArray<string> =>
  (glob.slice(0, 1024).match(/(\{[^{}]*\}|[^\s,])+/g) ?? []).flatMap((one) => {
    const [, before, list, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(one) ?? []
    return one.startsWith("!") ? [] : (list?.split(",").map((choice) => `${before}${choice}${after}`) ?? [one])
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
      .map((glob) => `${place}/${glob.replace(/^(\*\*\/)+/, "")}`)
      .find((candidate) => SecretFile.kindOfPattern(candidate, folders.home) !== undefined)
    return pattern === undefined ? undefined : { ...Word.literal(pattern), isPattern: true }
  }
  return among(path) ?? among(facts.realPath(path) ?? path)
}

const textAfter = (tool: string, input: unknown, path: string, { facts }: Surroundings): string => {
  if (tool !== "Edit") return field(input, "content") ?? ""
  const [before, from, to] = [
    facts.file(path) ?? "",
    field(input, "old_string") ?? "",
    field(input, "new_string") ?? "",
  ]
  const text = before.replaceAll("\r\n", "\n")
  if (from === "" || !text.includes(from)) return text + to
  return Predicate.hasProperty(input, "replace_all") && input.replace_all
    ? text.split(from).join(to)
    : text.replace(from, () => to)
}

export const commands = (tool: string, input: unknown, surroundings: Surroundings): ReadonlyArray<Command> => {
  const { cwd, folders, facts } = surroundings
  const written =
    tool === "Grep"
      ? (field(input, "path") ?? ".")
      : field(input, tool === "NotebookEdit" ? "notebook_path" : "file_path")
  if (written === undefined) return []
  const path = Path.resolve(cwd, Path.expand(written.trim(), folders.home))
  if (tool === "Read" || tool === "Grep") {
    if (/^(files_with_matches|count)$/.test(field(input, "output_mode") ?? "")) return []
    const secret = secretAt(path, tool === "Grep" ? globsOf(field(input, "glob") || "*") : [], surroundings)
    return [standIn(tool, "cat", secret ?? Word.literal(path), cwd)]
  }
  const isSettings = [path, facts.realPath(path) ?? path].some((one) => OwnFiles.isSettings(one, surroundings))
  const text = isSettings ? Word.literal(textAfter(tool, input, path, surroundings)) : undefined
  return [{ ...standIn(tool, "tee", Word.literal(path), cwd), input: { from: [], text }, output: "file" }]
}
