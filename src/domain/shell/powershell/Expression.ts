/** The values of PowerShell's words and expressions, where they can be known from the script alone. */
import * as Path from "../../base/Path.ts"
import * as Names from "../Names.ts"
import type { Frame, Reader, Writers } from "../Reader.ts"
import * as ShellState from "../ShellState.ts"
import * as Word from "../Word.ts"
import * as Items from "./Items.ts"
import type * as Syntax from "./Syntax.ts"

export interface Context {
  readonly reader: Reader
  readonly frame: Frame
  /** Reads the script inside brackets. */
  readonly walk: (script: Syntax.Script, frame: Frame) => Writers
}

/** A variable's key in the scope, where the environment's variables have their plain names. */
export const keyOf = (name: string): string =>
  /^env:/i.test(name)
    ? name.slice(4).toUpperCase()
    : `$${name.toLowerCase().replace(/^(script|global|local|using):/, "")}`.replace("$psitem", "$_")

const belowHome = Names.table({ "$home HOME USERPROFILE": "", LOCALAPPDATA: "/AppData/Local" })

const builtIn = (key: string, { reader, frame }: Context): string | undefined => {
  if (key === "$null") return ""
  if (key === "$pwd") return frame.scope.folder
  if (key === "TEMP" || key === "TMP" || key === "TMPDIR") return "/tmp"
  const below = belowHome(key)
  return below !== undefined && frame.place === "local" ? reader.surroundings.folders.home + below : undefined
}

const variable = (name: string, text: string, context: Context): Word.Words => {
  const key = keyOf(name)
  const set = ShellState.lookUp(context.frame.scope, key === "$args" ? "@" : key)
  const known = builtIn(key, context)
  if (set === undefined && known !== undefined) return [Word.literal(known)]
  const own = key.startsWith("$") ? [] : [key]
  return (set ?? [Word.unknown(text)]).map((word) =>
    word.isKnown ? word : { ...word, variables: [...new Set([...own, ...word.variables])] },
  )
}

export const captured = (sources: Writers, text: string): Word.Words =>
  Items.of(sources) ?? [Word.unknown(text, { sources })]

export const passing = (frame: Frame): Frame => ({ ...frame, output: "passed", writes: [], input: { from: [] } })

const ofPart = (part: Syntax.Part, context: Context): Word.Words => {
  switch (part._tag) {
    case "Bare":
    case "Quoted":
      return [Word.literal(part.text)]
    case "Variable":
      return variable(part.name, part.text, context)
    case "Group":
      return part.body.length === 0 ? [] : captured(context.walk(part.body, passing(context.frame)), part.text)
  }
}

export const withSlashes = (word: Word.Word): Word.Word => {
  const text = Path.withoutDevicePrefix(word.text).replaceAll("\\", "/")
  return { ...word, text, isPattern: word.isPattern || /[*?]/.test(text) }
}

export const asPath = (word: Word.Word, { reader }: Context): Word.Word => {
  const path = withSlashes(word)
  const text = Path.expand(path.text, reader.surroundings.folders.home).replace(/^env:\/*/i, "env:")
  return { ...path, text }
}

type Method = (args: Word.Words, context: Context) => Word.Words

const like =
  (line: string, count = 1): Method =>
  (args, { reader, frame }) => {
    const words = [...Names.split(line).map(Word.literal), ...args.slice(0, count).map(withSlashes)]
    return [Word.unknown(`$(${line})`, { sources: reader.run(words, passing(frame)) })]
  }

const method = Names.table<Method>({
  "environment::getenvironmentvariable": ([name], context) =>
    variable(`env:${name?.text}`, `$env:${name?.text}`, context),
  "environment::getenvironmentvariables": like("get-childitem env:", 0),
  "file::readalltext file::readalllines file::readlines file::readallbytes": like("get-content"),
  "file::writealltext file::writealllines file::writeallbytes file::appendalltext": like("set-content"),
  "file::delete": like("remove-item"),
  "directory::delete": (args, context) => like(`remove-item ${args.length > 1 ? "-recurse" : ""}`)(args, context),
  "path::gettemppath": () => [Word.literal("/tmp/")],
  "path::combine": (args) => [Word.join(args, "/")],
  "scriptblock::create": (args, { reader, frame }) =>
    captured(
      reader.nested(() => reader.script("powershell", Word.join(args).text, passing(frame))),
      "$block",
    ),
})

/** These expressions test a value without revealing it. */
const TEST = /^\[bool(ean)?\]|^!|::isnullor|\.(length|count|keys|contains(key)?|startswith|endswith|equals)$/i
const BEFORE_EQUALS = /(-split ?|\.split\()["']=["'](, ?2)?\)\[0\]$/i
const SAME_PATH = /^\.(fullname|path|pspath|tostring)$/i

export const ofToken = ({ parts, text }: Syntax.Token, context: Context): Word.Words => {
  // A variable that doubles at each step would fill the memory.
  const isAffordable = (word: Word.Word): boolean =>
    context.reader.afford(1 + word.text.length + word.sources.length + word.variables.length)
  const values = parts.map((part) => ofPart(part, context)).map((words) => (words.every(isAffordable) ? words : []))
  const [first, second] = parts
  const whole = (): Word.Word => Word.join(values.map((words) => Word.join(words, " ")))
  if (parts.length === 1) return values[0] ?? []
  const called = first?._tag === "Bare" ? /(\w+)\](::\w+)$/.exec(first.text.slice(-80).toLowerCase()) : null
  const result = called && method(`${called[1]}${called[2]}`)?.(values[1] ?? [], context)
  const isExpression =
    /^[[!]/.test(text) || (first?._tag !== "Bare" && second?._tag === "Bare" && /^[.[]/.test(second.text))
  if (isExpression && parts.some((part) => part._tag === "Bare" && TEST.test(part.text))) return [Word.unknown(text)]
  if (BEFORE_EQUALS.test(text.slice(-40))) {
    // The rules judge this like the same filter in Bash.
    const frame = { ...passing(context.frame), input: { from: whole().sources } }
    return [Word.unknown(text, { sources: context.reader.run(["cut", "-d=", "-f1"].map(Word.literal), frame) })]
  }
  const isOfEnvironment = (): boolean =>
    whole().sources.some(({ args }) => args.some((arg) => arg.text.startsWith("env:")))
  if (isExpression && /\)\.(name|key)$/i.test(text) && isOfEnvironment()) return [Word.unknown(text)]
  if (result) return result
  if (isExpression && parts.length <= 3 && SAME_PATH.test(second?.text ?? "")) return values[0] ?? []
  return [isExpression ? Word.unknown(text, whole()) : whole()]
}

const COMPARISON = /^(!|-(not|and|or|xor|is(not)?|[ci]?(eq|ne|[gl][te])))$/i

export const ofExpression = (tokens: Syntax.Stage, context: Context): Word.Words => {
  const words = tokens.flatMap((token) => (token.text === "+" ? [] : ofToken(token, context)))
  const has = (pattern: RegExp): boolean => tokens.some(({ text }) => pattern.test(text))
  // On one value `-match` is a test. On a list, such as a file's lines, it is a filter.
  const isMatch = has(/^-[ci]?(not)?(match|like|contains|in)$/i) && words[0]?.sources.length === 0
  if (has(/^\?$/)) return words.slice(words.findIndex(({ text }) => text === "?") + 1)
  if (has(COMPARISON) || isMatch) return [Word.unknown("$true")]
  if (has(/^-[a-z]+$/i)) return [{ ...Word.join(words, " "), isKnown: false }]
  return has(/^\+$/) ? [Word.join(words)] : words
}
