/** Reads the call of a cmdlet or a program, and follows the cmdlets that start others or change the shell. */
import * as Command from "../Command.ts"
import * as Names from "../Names.ts"
import type { Frame, Writers } from "../Reader.ts"
import * as ShellState from "../ShellState.ts"
import * as Word from "../Word.ts"
import * as Cmdlet from "./Cmdlet.ts"
import * as Expression from "./Expression.ts"
import * as Syntax from "./Syntax.ts"

const takesText = Names.oneOf("write-output write-host invoke-expression invoke-sqlcmd start-process")
const LOOKS_LIKE_PATH = /^(([A-Za-z]:|~|[\w./-]*)\\[\w .\\/*-]*|~(\/.*)?)$/

const cmdletArgs = (cmdlet: string, tokens: Syntax.Stage, context: Expression.Context): Word.Words =>
  tokens.flatMap((token, index) => {
    const words = Expression.ofToken(token, context)
    const [first] = words
    const [written, name, colon] = (token.parts[0]?._tag === "Bare" && /^-([a-z]+)(:|$)/i.exec(first?.text ?? "")) || []
    const isText = takesText(cmdlet) || /^-(patt|val)/i.test(tokens[index - 1]?.text ?? "")
    const value = (word: Word.Word): Word.Word => (isText ? word : Expression.asPath(word, context))
    if (first === undefined || written === undefined || name === undefined) return words.map(value)
    const parameter = Word.literal(Cmdlet.parameter(cmdlet, name))
    if (/:\$false$/i.test(token.text)) return []
    const hasValue = colon === ":" && !/:(\$true)?$/i.test(token.text)
    return hasValue ? [parameter, value(Word.slice(first, written.length))] : [parameter]
  })

const nativeArgs = (tokens: Syntax.Stage, context: Expression.Context): Word.Words =>
  tokens.flatMap((token) => {
    const splatted =
      /^@\w+$/.test(token.text) && ShellState.lookUp(context.frame.scope, Expression.keyOf(token.text.slice(1)))
    const words = splatted && context.reader.afford(splatted.length) ? splatted : Expression.ofToken(token, context)
    return words.map((word) =>
      word.text.length < 1024 && LOOKS_LIKE_PATH.test(word.text) ? Expression.asPath(word, context) : word,
    )
  })

const through = (frame: Frame, label: string): Frame => ({ ...frame, via: [...frame.via, label], input: { from: [] } })

/** Applies a cmdlet's effect. If it starts other commands, it returns those that produce its output. */
type FollowUp = (args: Word.Words, context: Expression.Context) => Writers | void

const followUp = Names.table<FollowUp>({
  "set-location push-location": (args, { frame: { scope } }) => {
    const [target] = Cmdlet.paths(args)
    const folder = target === undefined || target.isPattern ? undefined : Command.pathOf(target, scope.folder)
    ShellState.move(scope, target?.text === "-" ? scope.previousFolder : folder)
  },
  "pop-location": (_, { frame }) => ShellState.pop(frame.scope),
  "remove-item": (args, { reader, frame: { scope } }) => {
    const names = args.filter(({ text }) => text.startsWith("env:")).map(({ text }) => Expression.keyOf(text))
    const settings = names.map((name) => [name, undefined] as const)
    if (reader.afford(scope.environment.size)) ShellState.setEnvironment(scope, settings)
  },
  "invoke-expression": (args, { reader, frame }) => {
    const [code = frame.input.text] = Cmdlet.values(args, " -command")
    // Code that is only a variable or a download cannot be read.
    if (code === undefined || (!code.isKnown && /^[$(]/.test(code.text))) return undefined
    const inside = { ...through(frame, "invoke-expression"), isGuess: frame.isGuess || !code.isKnown }
    return reader.nested(() => reader.script("powershell", code.text, inside))
  },
  "start-process": (args, context) => {
    const isOwn = /^-(filepath|argumentlist|workingdirectory|wait|windowstyle|verb|nonewwindow|passthru|redirect\w+)$/
    const isSetting = (index: number): boolean => /^-(work|window|verb|redirect)/.test(args[index - 1]?.text ?? "")
    const [name, ...rest] = args.filter(({ text }, index) => !isOwn.test(text) && !isSetting(index))
    // The list is joined into one line, which the program splits again.
    const fields = rest.flatMap((word) =>
      (word.text.match(/"[^"]*"|\S+/g) ?? []).map((text) => ({ ...word, text: text.replaceAll('"', "") })),
    )
    const frame = { ...through(context.frame, "start-process"), scope: ShellState.child(context.frame.scope) }
    const [folder] = Cmdlet.values(args, "-workingdirectory")
    if (folder !== undefined)
      frame.scope.folder = Command.pathOf(Expression.asPath(folder, context), frame.scope.folder)
    return name && context.reader.nested(() => context.reader.run([name, ...fields], frame))
  },
})

/** Reads each script block, with `$_` set to the input from the pipe. */
const blocks = (program: string, args: Word.Words, bodies: Array<Syntax.Group>, context: Expression.Context) =>
  bodies.flatMap(({ body }) => {
    const { frame, walk } = context
    const scope = ShellState.child(frame.scope)
    const isRemote =
      program === "invoke-command" && args.some(({ text }) => /^-(computername|session|hostname)$/.test(text))
    if (isRemote) scope.folder = undefined
    scope.variables.set("$_", Expression.captured(frame.input.from, "$_"))
    const isTest = /^(where|sort|group)-object$/.test(program)
    const inside = { ...through(isTest ? Expression.passing(frame) : frame, program), scope }
    const writers = walk(body, isRemote ? { ...inside, place: "remote" } : inside)
    if (!isRemote) ShellState.absorb(frame.scope, scope, false)
    return isTest ? [] : writers
  })

export const read = ([head, ...rest]: Syntax.Stage, context: Expression.Context): Writers => {
  if (head === undefined) return []
  const { reader, frame, walk } = context
  const block = Syntax.groupOf(head, "{")
  if (block !== undefined) return walk(block.body, frame)
  const [written = Word.unknown(head.text)] = Expression.ofToken(head, context)
  const tokens = rest.filter((token) => Syntax.groupOf(token, "{") === undefined)
  const bodies = rest.flatMap((token) => Syntax.groupOf(token, "{") ?? [])
  const texts = tokens.map(({ text }) => text)
  const cmdlet = Cmdlet.named(written.text, texts)
  // A function is found by its name in any letter case.
  const text = cmdlet ?? written.text.replace(/^[\w-]+$/, (word) => word.toLowerCase())
  const name = Expression.withSlashes({ ...written, text })
  const args = cmdlet === undefined ? nativeArgs(tokens, context) : cmdletArgs(cmdlet, tokens, context)
  const own = reader.run([name, ...args], frame)
  const instead = followUp(cmdlet ?? "")?.(args, context)
  const inner = reader.afford(bodies.length * frame.input.from.length) ? blocks(name.text, args, bodies, context) : []
  return instead ?? (inner.length > 0 ? inner : own)
}
