/** Walks a PowerShell script in the order in which it would run. */
import * as KnownOutput from "../KnownOutput.ts"
import * as Names from "../Names.ts"
import type { Frame, Reader, Writers } from "../Reader.ts"
import * as ScriptLine from "../ScriptLine.ts"
import * as ShellState from "../ShellState.ts"
import * as Word from "../Word.ts"
import * as Expression from "./Expression.ts"
import * as Invocation from "./Invocation.ts"
import * as Parameters from "./Parameters.ts"
import * as Syntax from "./Syntax.ts"

const isKeyword = Names.oneOf(
  "if elseif else while do until for foreach switch try catch finally trap begin process end param function filter return throw exit",
)
const STARTS_EXPRESSION = /^([$"'‘-„([{@!,+-]|\d+(\.\d+)*$|\d+\.\.)/

/** Hands each command of a script to `reader.run`, in the form that shell/Command.ts describes. */
export const read = (source: string, start: Frame, reader: Reader, origin?: ScriptLine.ScriptLine): Writers => {
  const locate = origin && ScriptLine.locator(source, origin)
  const context = (frame: Frame): Expression.Context => ({ reader, frame, walk })

  const nameless = (words: Word.Words, frame: Frame): Writers => reader.run([Word.literal(""), ...words], frame)

  const walk = (script: Syntax.Script, frame: Frame): Writers => reader.nested(() => statements(script, frame))

  const statements = (script: Syntax.Script, outer: Frame): Writers => {
    let last: Writers = []
    return script.flatMap(({ after, stages }) => {
      const offset = locate && stages[0]?.find((token) => token.offset !== undefined)?.offset
      const frame = locate === undefined || offset === undefined ? outer : { ...outer, script: locate(offset) }
      const fallback = (branch: Frame): Writers => pipeline(stages, { ...branch, afterFailureOf: last })
      last = after === "||" ? ShellState.perhaps(frame, fallback) : pipeline(stages, frame)
      return last
    })
  }

  const assign = (target: Syntax.Stage, operator: string, stages: ReadonlyArray<Syntax.Stage>, frame: Frame): void => {
    const given = Expression.captured(
      reader.nested(() => pipeline(stages, Expression.passing(frame))),
      stages[0]?.[0]?.text ?? "",
    )
    const part = target.at(-1)?.parts.at(-1)
    const { scope } = frame
    const spelled = (name: string, value: Word.Word): void =>
      void nameless([Word.join([Word.literal(`${name}=`), value])], frame)
    if (part?._tag !== "Variable") return spelled(target.at(-1)?.text ?? "", Word.join(given))
    const key = Expression.keyOf(part.name)
    const before = operator === "=" ? [] : (ShellState.lookUp(scope, key) ?? [Word.unknown(part.text)])
    if (!reader.afford(before.length + scope.environment.size)) return
    const value = Word.join([...before, ...given])
    if (frame.script !== undefined && value.isKnown && reader.isSecret(key.replace("$", ""))) return
    if (key.startsWith("$")) scope.variables.set(key, [...before, ...given])
    else ShellState.setEnvironment(scope, [[key, value.text === "" ? undefined : value]])
    spelled(key, value)
  }

  const pipeline = (stages: ReadonlyArray<Syntax.Stage>, frame: Frame): Writers => {
    const [first = [], ...rest] = stages
    if (!reader.afford(1 + first.length + rest.length)) return []
    if (isKeyword(first[0]?.text.toLowerCase())) return control(first, rest, frame)
    const equals = first.findIndex((token) => Syntax.isOperator(token, /=$/))
    if (equals > 0) {
      assign(first.slice(0, equals), first[equals]?.text ?? "=", [first.slice(equals + 1), ...rest], frame)
      return []
    }
    return stages.reduce<Writers>((from, tokens, index) => {
      const input = index === 0 ? frame.input : { from, text: KnownOutput.by(from) }
      return stage(tokens, { ...frame, input, output: index === rest.length ? frame.output : "passed" }, index === 0)
    }, [])
  }

  const redirected = (operator: string, target: Syntax.Token | undefined, frame: Frame): Frame => {
    if (target === undefined || !reader.afford(frame.writes.length)) return frame
    const file = Word.join(Expression.ofToken(target, context(frame)))
    const path = Expression.asPath({ ...file, text: file.text || "/dev/null" }, context(frame))
    const written = operator.endsWith(">>") ? { ...path, keepsContent: true } : path
    return { ...frame, writes: [...frame.writes, written], output: /^[1*]?>/.test(operator) ? "file" : frame.output }
  }

  const stage = (all: Syntax.Stage, outer: Frame, isFirst: boolean): Writers => {
    const isRedirection = (index: number): boolean => Syntax.isOperator(all[index], />$/)
    const frame = all.reduce(
      (so, { text }, index) => (isRedirection(index) ? redirected(text, all[index + 1], so) : so),
      outer,
    )
    const tokens = all.filter(({ parts }, index) => parts.length > 0 && !isRedirection(index - 1))
    const head = all[0]?.text ?? ""
    if (head === ".") {
      const isFile = /\.ps1["']?$/i.test(tokens[1]?.text ?? "")
      return Invocation.read(tokens.slice(1), context(isFile ? { ...frame, via: [...frame.via, "."] } : frame))
    }
    if (!isFirst || !STARTS_EXPRESSION.test(head)) return Invocation.read(tokens, context(frame))
    const block = Syntax.groupOf(tokens[0], "{")
    if (block !== undefined) return ShellState.perhaps(frame, (branch) => walk(block.body, branch))
    const words = Expression.ofExpression(tokens, context(frame))
    return /^\[void\]/i.test(head) ? [] : reader.run([Word.literal("write-output"), ...words], frame)
  }

  const condition = ({ body, text }: Syntax.Group, frame: Frame): void => {
    const [[item, keyword, ...list] = [], ...rest] = body[0]?.stages ?? []
    const part = keyword?.text.toLowerCase() === "in" ? item?.parts[0] : undefined
    const script = part === undefined ? body : [{ after: "", stages: [list, ...rest] }]
    const values = Expression.captured(walk(script, Expression.passing(frame)), text)
    if (part?._tag === "Variable") frame.scope.variables.set(Expression.keyOf(part.name), values)
    else nameless(values, frame)
  }

  /** Reads a statement that starts with a keyword. Every block is read, whatever the conditions are. */
  const control = (tokens: Syntax.Stage, rest: ReadonlyArray<Syntax.Stage>, outer: Frame): Writers => {
    const frame: Frame = rest.length > 0 ? { ...outer, output: "passed" } : outer
    const from: Array<Writers> = []
    let keyword = ""
    for (const [index, token] of tokens.entries()) {
      const [block, test] = [Syntax.groupOf(token, "{"), Syntax.groupOf(token, "(")]
      const text = token.text.toLowerCase()
      const isDefinition = keyword === "function" || keyword === "filter"
      const isOver = Names.has("return throw exit", keyword) || /^[{]/.test(tokens[index - 1]?.text ?? "")
      if (isKeyword(text)) keyword = text
      else if (isOver || (keyword === "param" && test === undefined))
        return [...from.flat(), ...reader.nested(() => pipeline([tokens.slice(index), ...rest], outer))]
      else if (block !== undefined && isDefinition) {
        const name = tokens.slice(Math.max(0, index - 2), index).findLast((one) => !one.text.startsWith("("))
        reader.define(name?.text.toLowerCase() ?? "", (call) => walk(block.body, call))
      } else if (block !== undefined)
        from.push(
          keyword === "try" ? walk(block.body, frame) : ShellState.perhaps(frame, (branch) => walk(block.body, branch)),
        )
      else if (test !== undefined && keyword === "param" && frame.script !== undefined)
        Parameters.bind(test, context(frame))
      else if (test !== undefined && !isDefinition) condition(test, frame)
    }
    const input = { from: from.flat() }
    if (rest.length === 0) return input.from
    return reader.nested(() =>
      pipeline([[{ text: "&", parts: [] }, ...(rest[0] ?? [])], ...rest.slice(1)], { ...outer, input }),
    )
  }

  const fail = (message: string): void => reader.report({ _tag: "Syntax", message }, start)
  return statements(Syntax.parse(source, { nested: reader.nested, fail }), start)
}
