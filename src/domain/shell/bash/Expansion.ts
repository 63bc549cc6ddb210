/** Bash's word expansion, for the values that can be known from the line alone. */
import { forEachChild } from "unbash"
import type * as Syntax from "unbash"
import * as KnownOutput from "../KnownOutput.ts"
import * as Names from "../Names.ts"
import type { Frame, Reader, Writers } from "../Reader.ts"
import * as ShellState from "../ShellState.ts"
import * as Word from "../Word.ts"

export interface Context {
  readonly reader: Reader
  readonly frame: Frame
  /** Reads the script inside a substitution. */
  readonly substitute: (script: Syntax.ParsedScript | undefined, frame: Frame) => Writers
}

type Substitution = Pick<Syntax.CommandExpansionPart, "script" | "text">

const MAX_ALTERNATIVES = 64

const inherited = (name: string, { reader, frame }: Context): string | undefined => {
  if (name === "PWD") return frame.scope.folder
  if (frame.place !== "local") return undefined
  if (name === "TMPDIR") return reader.surroundings.variables.TMPDIR || "/tmp"
  const { folders, variables } = reader.surroundings
  if (name === "USERPROFILE" && folders.platform === "windows") return variables.USERPROFILE || folders.home
  return name === "HOME" ? folders.home : undefined
}

const valueOf = (name: string, context: Context): Word.Words | undefined => {
  const { scope } = context.frame
  if (/^[1-9]$/.test(name)) return ShellState.lookUp(scope, "@")?.slice(Number(name) - 1, Number(name))
  const parameters = name === "#" && context.frame.script ? ShellState.lookUp(scope, "@") : undefined
  if (parameters !== undefined)
    return [{ ...Word.join(parameters), text: String(parameters.length), variables: [], sources: [] }]
  const set = ShellState.lookUp(scope, name === "*" ? "@" : name)
  if (set !== undefined)
    // Keep the variable's name with an unknown value, so that rules can tell when it is a secret.
    return set.map((word) => (word.isKnown ? word : { ...word, variables: [...new Set([name, ...word.variables])] }))
  const text = inherited(name, context)
  return text === undefined ? undefined : [Word.literal(text)]
}

const variable = (name: string, text: string, context: Context): Word.Words =>
  valueOf(name, context) ?? [Word.unknown(text, { variables: [name] })]

/** All words inside a syntax node. Collecting them also reads their substitutions. */
export const within = (node: Syntax.SyntaxNode, context: Context): Word.Words => {
  const found: Array<Word.Word> = []
  // Arithmetic nests once for each operator, so this must not recurse.
  const pending = [node]
  for (const next of pending)
    forEachChild(next, (child) => {
      if (child.type === "Word") found.push(single(child, context))
      else if (child.type === "ArithmeticCommandExpansion") found.push(captured(child, context))
      else if (child.type !== "ArithmeticWord") pending.push(child)
      else if (child.parts !== undefined) found.push(joined(child.parts, context))
      else found.push(Word.unknown(child.value, { variables: child.value.match(/[A-Za-z_]\w*/) ?? [] }))
    })
  return found
}

/** A script's default applies if neither the line nor the session sets the variable. */
const isUnsetInScript = (name: string, known: Word.Words | undefined, { frame, reader }: Context): boolean =>
  frame.script !== undefined &&
  (known !== undefined ||
    (frame.place === "local" && reader.surroundings.variables[name] === undefined && !reader.isSecret(name)))

/** What `${0%/*}` and `${0##*\/}` remove. */
const pathPart = Names.table({ "%/*": /\/[^/]*$/, "##*/": /^.*\//s })

const parameter = (part: Syntax.ParameterExpansionPart, context: Context): Word.Words => {
  const { parameter: name, operation, prefix, index, text } = part
  const inner = context.reader.nested(() => within(part, context))
  if (prefix === "#" || operation?.type === "Names") return [Word.unknown(text)]
  const known = valueOf(name, context)
  if (prefix === "!") return [Word.unknown(text, { variables: Word.texts(known ?? []) })]
  if (operation === undefined) {
    const all = variable(name, text, context)
    return known !== undefined && /^\d+$/.test(index?.text ?? "") ? all.slice(Number(index?.text)).slice(0, 1) : all
  }
  const operand = inner.at(-1) ?? Word.literal("")
  if (operation.type === "Default") {
    if (operation.operator.endsWith("+")) return [{ ...operand, isKnown: false }]
    const isEmpty = known?.every((word) => word.text === "" && operation.operator.startsWith(":"))
    if (known !== undefined && known.length > 0 && !(isEmpty && context.frame.script)) return known
    if (!operation.operator.endsWith("?") && isUnsetInScript(name, known, context))
      return [
        {
          ...operand,
          isAssumed: operand.isAssumed || known === undefined || Word.join(known).isAssumed === true,
          variables: [name, ...operand.variables],
        },
      ]
    if (!operation.operator.endsWith("?") && operand.text !== "")
      return [{ ...operand, isKnown: false, variables: [name, ...operand.variables] }]
  }
  const [value] = known ?? []
  const cut = operation.type === "Remove" && value?.isKnown ? pathPart(operation.operator + operand.text) : undefined
  if (value !== undefined && cut !== undefined) return [{ ...value, text: value.text.replace(cut, "") }]
  return [Word.unknown(text, Word.join(variable(name, text, context)))]
}

/** Many scripts begin by moving to the top of their repository. */
const repositoryRoot = ([command, ...more]: Writers, { surroundings }: Reader): Word.Word | undefined => {
  if (command?.script === undefined || command.program !== "git" || command.place !== "local" || more.length > 0)
    return undefined
  const asksForRoot = Word.texts(command.args).join(" ") === "rev-parse --show-toplevel"
  const root =
    asksForRoot && command.folder && surroundings.facts.git(command.folder, "rev-parse", "--show-toplevel").value
  return root ? Word.literal(root) : undefined
}

const captured = ({ script, text }: Substitution, { frame, substitute, reader }: Context): Word.Word => {
  const sources = substitute(script, { ...frame, output: "passed", writes: [] })
  const printed = KnownOutput.by(sources) ?? repositoryRoot(sources, reader)
  return printed === undefined
    ? Word.unknown(text, { sources })
    : { ...printed, text: printed.text.trimEnd(), variables: [], sources }
}

const asFile = (part: Syntax.ProcessSubstitutionPart, context: Context): Word.Word => {
  const path = `/dev/fd/${part.pos + 63}`
  if (part.operator === ">") {
    context.substitute(part.script, context.frame)
    return Word.literal(path)
  }
  const content = captured(part, context)
  if (content.text !== part.text) context.reader.remember(path, content)
  return { ...Word.literal(path), sources: content.sources }
}

/** The value of one part. Only an array or `$@` gives several. */
const values = (part: Syntax.WordPart, context: Context): Word.Words => {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [Word.literal(part.value)]
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return [{ ...(part.parts ? joined(part.parts, context) : Word.literal("")), text: part.text, isPattern: true }]
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.length === 1 && part.parts[0] !== undefined
        ? values(part.parts[0], context)
        : [joined(part.parts, context)]
    case "SimpleExpansion":
      return variable(part.text.slice(1), part.text, context)
    case "ParameterExpansion":
      return parameter(part, context)
    case "CommandExpansion":
      return [captured(part, context)]
    case "ArithmeticExpansion":
      return [Word.unknown(part.text, { variables: Word.join(within(part, context)).variables })]
    case "ProcessSubstitution":
      return [asFile(part, context)]
  }
}

/** Charges the words to the budget, because a variable that doubles at each step would fill the memory. */
const charged = (words: Word.Words, { reader }: Context): Word.Words =>
  words.every(({ text, sources, variables }) => reader.afford(1 + text.length + sources.length + variables.length))
    ? words
    : []

/** The process id is always digits, so a path such as /tmp/try-$$ is certain enough to be judged. */
const withProcessId = (pieces: Word.Words): Word.Words =>
  pieces[0]?.text.startsWith("/")
    ? pieces.map((piece) =>
        piece.text === "$$" && !piece.isKnown ? { ...Word.literal("$$"), isAssumed: true } : piece,
      )
    : pieces

export const joined = (parts: ReadonlyArray<Syntax.WordPart>, context: Context): Word.Word =>
  Word.join(withProcessId(parts.map((part) => Word.join(charged(values(part, context), context), " "))))

const withHome = (word: Word.Word, written: string, context: Context): Word.Word => {
  if (!written.startsWith("~")) return word
  const home = /^~(\/|$)/.test(written) ? valueOf("HOME", context) : undefined
  return home === undefined ? { ...word, isKnown: false } : Word.join([...home, Word.slice(word, 1)])
}

/** For an assignment or a redirection, where nothing is split. */
export const single = ({ parts, value, text }: Syntax.Word, context: Context): Word.Word =>
  withHome(parts === undefined ? Word.literal(value) : joined(parts, context), text, context)

const alternatives = (word: Word.Word): Word.Words => {
  const [, before, list, after] = /^([^{]*)\{([^{}]*)\}(.*)$/s.exec(word.text) ?? []
  if (list === undefined || !list.includes(",")) return [word]
  return list.split(",").map((choice) => {
    const text = `${before}${choice}${after}`
    return { ...word, text, isPattern: /[*?[{]/.test(text) }
  })
}

/** For a command's words, each of which may become several or none. */
export const fields = (word: Syntax.Word, context: Context): Word.Words => {
  const [part, ...more] = word.parts ?? []
  if (part === undefined || more.length > 0 || part.type === "BraceExpansion") {
    const whole = single(word, context)
    const hasBraces = word.parts?.some(({ type }) => type === "BraceExpansion") === true
    return hasBraces && whole.text.split(",").length <= MAX_ALTERNATIVES ? alternatives(whole) : [whole]
  }
  const all = charged(values(part, context), context)
  const isSplit = Names.has("SimpleExpansion ParameterExpansion CommandExpansion", part.type)
  return isSplit ? all.flatMap(Word.fields) : all
}
