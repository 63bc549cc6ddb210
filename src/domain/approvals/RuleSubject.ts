/** The text that a pattern is matched against. An approve rule must match all of it, a deny or ask rule any part. */
import * as Predicate from "effect/Predicate"
import * as Path from "../base/Path.ts"
import type { Folders } from "../base/System.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Request } from "../sessions/Request.ts"
import type { Command } from "../shell/Command.ts"
import * as CommandLine from "../shell/CommandLine.ts"
import * as MachineFacts from "../shell/MachineFacts.ts"
import type { Word } from "../shell/Word.ts"

/** Longer text is not matched, because a regular expression can take very long on it. */
const MAX_LENGTH = 64 * 1024

interface Part {
  readonly text: string
  /** Started by a command before it, as by `sudo` or `timeout`. */
  readonly isInner: boolean
}

export type RuleSubject = (
  | { readonly _tag: "Line"; readonly line: string; readonly commands: ReadonlyArray<Part>; readonly isPlain: boolean }
  /** `target` is a path, a URL or a search. `others` are all the texts in the input. */
  | { readonly _tag: "Target"; readonly target: string; readonly others: ReadonlyArray<string> }
) & {
  /** The same with its paths in each spelling of macOS or Windows. Deny and ask rules ignore their case. */
  readonly respelled: ReadonlyArray<string>
}

/** Quotes a word that is empty or holds spaces or quotes. */
const spell = ({ text }: Word): string => (/^[^\s'"]+$/.test(text) ? text : Text.quoteForShell(text))

const written = ({ environment, name, args, input }: Command): string =>
  [
    ...[...environment].flatMap(([variable, value]) => (value === undefined ? [] : `${variable}=${spell(value)}`)),
    ...(name.text === "" ? args : [name, ...args]).map(spell),
    ...(input.file === undefined ? [] : ["<", spell(input.file)]),
  ].join(" ")

const respell = (command: Command, { platform }: Folders): ReadonlyArray<string> => {
  if (platform === "linux" || !command.args.some(({ text }) => Path.isAbsolute(text))) return []
  const inStyle = (style: number) => (word: Word) =>
    Path.isAbsolute(word.text) ? { ...word, text: Path.spellings(word.text, platform)[style] ?? word.text } : word
  return Path.spellings("/", platform).map((_, style) =>
    written({ ...command, args: command.args.map(inStyle(style)) }),
  )
}

/** Whether the command's words show all that it does. The commands in a substitution are judged separately. */
const isPlain = ({ name, args, writes }: Command): boolean =>
  name.isKnown &&
  args.every((word) => word.isKnown || (word.sources.length > 0 && word.variables.length === 0)) &&
  writes.every((target) => target.isKnown && target.text === "/dev/null")

/** A loop's variable may be PATH, and that assignment would appear in none of the commands. */
const mayLoop = (line: string): boolean => /\b(for|select)\s/.test(line) && /\bdo\b|\{/.test(line)

type Shell = Extract<ToolCall.ToolCall, { _tag: "Shell" }>

const ofLine = ({ dialect, command: line }: Shell, { cwd, project }: Request, folders: Folders): RuleSubject => {
  const surroundings = { cwd, project, folders, variables: {}, facts: MachineFacts.none }
  const { commands, problem } = CommandLine.read(dialect, line, surroundings, () => false)
  return {
    _tag: "Line",
    line,
    commands: commands.map((command) => ({ text: written(command), isInner: command.via.length > 0 })),
    isPlain: problem === undefined && commands.length > 0 && commands.every(isPlain) && !mayLoop(line),
    respelled: commands.flatMap((command) => respell(command, folders)).flatMap((text) => [text, `$ ${text}`]),
  }
}

const strings = (value: unknown): ReadonlyArray<string> => {
  if (Predicate.isString(value)) return [value]
  return Predicate.isObjectOrArray(value) ? Object.values(value).flatMap(strings) : []
}

const targetOf = (
  { tool, input, cwd }: Pick<Request, "tool" | "input" | "cwd">,
  call: ToolCall.ToolCall,
  { home, platform }: Folders,
): string | undefined => {
  const place = (path: string): string => Path.resolve(Path.native(cwd, platform), Path.expand(path, home))
  if (call._tag === "Read" || call._tag === "Edit") return call.path && place(call.path)
  if (tool === "WebFetch") return ToolCall.field(input, "url")
  if (call._tag !== "Search" && tool !== "Glob") return undefined
  const [pattern, folder] = [ToolCall.field(input, "pattern"), ToolCall.field(input, "path")]
  return folder ? `${pattern} in ${place(folder)}` : pattern
}

export const of = (request: Request, folders: Folders): RuleSubject => {
  const call = ToolCall.decode(request)
  if (call._tag === "Shell") return ofLine(call, request, folders)
  const target = targetOf(request, call, folders) ?? JSON.stringify(request.input)
  const { home, platform } = folders
  const given = call._tag === "Read" || call._tag === "Edit" ? call.path : ToolCall.field(request.input, "path")
  const path = given && Path.resolve(Path.native(request.cwd, platform), Path.expand(given, home))
  const respelled = path && platform !== "linux" ? Path.spellings(path, platform) : []
  return { _tag: "Target", target, others: strings(request.input), respelled }
}

const texts = (subject: RuleSubject): ReadonlyArray<string> =>
  subject._tag === "Target"
    ? [subject.target, ...subject.others]
    : // Clorch puts `$ ` before a command, and patterns written for it count on that.
      [subject.line, ...subject.commands.map(({ text }) => text)].flatMap((text) => [text, `$ ${text}`])

/** How much of a command the pattern matches from its start. */
const reach = (command: string, pattern: RegExp): number | undefined => {
  const [bare, prompted] = [pattern.exec(command), pattern.exec(`$ ${command}`)]
  if (bare?.index === 0) return bare[0].length
  return prompted?.index === 0 ? prompted[0].length - 2 : undefined
}

/** `uv run pytest` also starts `pytest`. The pattern `uv run pytest` covers both, but `uv run` does not. */
const coversAll = (commands: ReadonlyArray<Part>, pattern: RegExp): boolean => {
  let [outer, reached] = ["", 0]
  return commands.every(({ text: command, isInner }) => {
    const own = reach(command, pattern)
    if (own !== undefined) [outer, reached] = [command, own]
    return own !== undefined || (isInner && outer.endsWith(` ${command}`) && reached > outer.length - command.length)
  })
}

export const isCovered = (subject: RuleSubject, pattern: RegExp): boolean =>
  subject._tag === "Line"
    ? subject.line.length <= MAX_LENGTH && subject.isPlain && coversAll(subject.commands, pattern)
    : subject.target.length <= MAX_LENGTH && pattern.test(subject.target)

/** Text that is too long to search counts as a match, because it may hold anything. */
export const isTouched = (subject: RuleSubject, pattern: RegExp): boolean =>
  texts(subject).some((text) => text.length > MAX_LENGTH || pattern.test(text)) ||
  subject.respelled.some((text) => new RegExp(pattern, `${pattern.flags.replace("i", "")}i`).test(text))
