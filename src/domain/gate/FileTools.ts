/** Presents a call of a file tool as the commands that would do the same, so that the same rules judge it. */
import * as Path from "../base/Path.ts"
import type * as ToolCall from "../claude/ToolCall.ts"
import type { Command } from "../shell/Command.ts"
import type { Surroundings } from "../shell/Reader.ts"
import * as Word from "../shell/Word.ts"
import * as Location from "./Location.ts"
import * as SecretFile from "./secret/SecretFile.ts"
import * as SecretLink from "./SecretLink.ts"
import * as OwnFiles from "./tamper/OwnFiles.ts"

export const standIn = (tool: string, program: string, args: Word.Words, folder: string): Command => ({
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

/** The secret file that a read would show, under whichever of its names marks it as secret. */
const secretAt = (path: string, globs: ReadonlyArray<string>, surroundings: Surroundings) => {
  const { folders } = surroundings
  const among = (place: string): Word.Word | undefined => {
    if (SecretFile.kindOf(place, folders.home) !== undefined) return Word.literal(place)
    const pattern = globs
      .filter((glob) => !glob.startsWith("!"))
      .map((glob) => `${place}/${glob.replace(/^(\*\*\/)+/, "")}`)
      .find((candidate) => SecretFile.kindOfPattern(candidate, folders.home) !== undefined)
    return pattern === undefined ? undefined : { ...Word.literal(pattern), isPattern: true }
  }
  return among(path) ?? SecretLink.otherPaths(path, surroundings).map(among).find(Boolean)
}

const search = (call: ToolCall.Search, path: string, surroundings: Surroundings): ReadonlyArray<Command> => {
  if (call.mode === "files_with_matches" || call.mode === "count") return []
  const globs = globsOf(call.glob || "*")
  const file = secretAt(path, globs, surroundings) ?? Word.literal(path)
  if (call.mode !== "content") return [standIn("Grep", "cat", [file], surroundings.cwd)]
  const options = ["--hidden", "-e", call.pattern, ...call.options, ...globs.flatMap((glob) => ["-g", glob])]
  return [standIn("Grep", "rg", [...options.map(Word.literal), file], surroundings.cwd)]
}

const textAfter = ({ written, replaced, replacesAll }: ToolCall.Edit, current = ""): string => {
  if (replaced === undefined) return written
  const text = current.replaceAll("\r\n", "\n")
  if (replaced === "" || !text.includes(replaced)) return text + written
  return replacesAll ? text.split(replaced).join(written) : text.replace(replaced, () => written)
}

export const commands = (tool: string, call: ToolCall.FileCall, surroundings: Surroundings): ReadonlyArray<Command> => {
  const { cwd, folders, facts } = surroundings
  const path = Path.resolve(cwd, Path.expand((call.path ?? ".").trim(), folders.home))
  if (call._tag === "Search") return search(call, path, surroundings)
  if (call._tag === "Read") return [standIn(tool, "cat", [secretAt(path, [], surroundings) ?? Word.literal(path)], cwd)]
  const isSettings = Location.both(path, surroundings).some((one) => OwnFiles.isSettings(one, surroundings))
  const text = isSettings ? Word.literal(textAfter(call, facts.file(path).value)) : undefined
  return [{ ...standIn(tool, "tee", [Word.literal(path)], cwd), input: { from: [], text }, output: "file" }]
}
