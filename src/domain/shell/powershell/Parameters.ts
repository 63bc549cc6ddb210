/** Gives the variables of a `param(…)` block their values: by name, by position, or their default. */
import * as ShellState from "../ShellState.ts"
import type * as Word from "../Word.ts"
import * as Expression from "./Expression.ts"
import * as Syntax from "./Syntax.ts"

interface Parameter {
  /** Its key in the scope, such as `$stage`. */
  readonly key: string
  readonly isSwitch: boolean
  readonly fallback: Syntax.Token | undefined
}

const declaredIn = ({ body }: Syntax.Group): ReadonlyArray<Parameter> => {
  const tokens = body.flatMap(({ stages }) => stages.flat())
  return tokens.flatMap(({ parts, text }, index) => {
    const last = parts.at(-1)
    if (last?._tag !== "Variable" || Syntax.isOperator(tokens[index - 1], /=$/)) return []
    const isSwitch = /\[switch\]/i.test(text) || /^\[switch\]$/i.test(tokens[index - 1]?.text ?? "")
    const fallback = Syntax.isOperator(tokens[index + 1], /=$/) ? tokens[index + 2] : undefined
    return [{ key: Expression.keyOf(last.name), isSwitch, fallback }]
  })
}

export const bind = (block: Syntax.Group, context: Expression.Context): void => {
  const { scope } = context.frame
  const declared = declaredIn(block)
  const named = new Map<Parameter, Word.Word | undefined>()
  const positional: Array<Word.Word> = []
  const args = [...(ShellState.lookUp(scope, "@") ?? [])]
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    const start = word.text.toLowerCase().replace(/^-/, "$")
    const parameter = word.text.startsWith("-") ? declared.find(({ key }) => key.startsWith(start)) : undefined
    if (parameter !== undefined) named.set(parameter, parameter.isSwitch ? undefined : args.shift())
    else if (!word.text.startsWith("-")) positional.push(word)
  }
  for (const parameter of declared.filter(({ isSwitch }) => !isSwitch)) {
    const given = named.get(parameter) ?? positional.shift()
    const value = given ? [given] : parameter.fallback && Expression.ofToken(parameter.fallback, context)
    if (value !== undefined && !context.reader.isSecret(parameter.key.slice(1)))
      scope.variables.set(parameter.key, value)
  }
}
