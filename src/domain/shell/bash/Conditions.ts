/** Decides the tests of a script whose values are certain, so that only the branch that would run is read. */
import type * as Syntax from "unbash"
import * as Names from "../Names.ts"
import * as Expansion from "./Expansion.ts"

export type Outcome = "holds" | "fails" | "open"

type Node = Syntax.Statement["command"] | Syntax.CompoundList

const outcome = (holds: boolean): Outcome => (holds ? "holds" : "fails")

const OPPOSITE = { holds: "fails", fails: "holds", open: "open" } as const

/** The outcome of `left && right` or `left || right`. */
export const combine = (left: Outcome, operator: string | undefined, right: Outcome): Outcome => {
  const decisive = operator === "||" ? "holds" : "fails"
  if (left === decisive || right === decisive) return decisive
  return left === "open" ? left : right
}

/** A word with a substitution is never expanded here, because that would record its commands a second time. */
const certain = (word: Syntax.Word, context: Expansion.Context): string | undefined => {
  if (/[`(]/.test(word.text)) return undefined
  const { text, isKnown, isAssumed } = Expansion.single(word, context)
  return isKnown && !isAssumed ? text : undefined
}

const matches = (text: string, pattern: Syntax.Word, context: Expansion.Context): Outcome => {
  const wanted = certain(pattern, context)
  if (wanted === undefined || /[?[]/.test(wanted) || (wanted.includes("*") && /["'\\]/.test(pattern.text)))
    return "open"
  return outcome(Names.fits(wanted, text))
}

const comparison = Names.table<(left: number, right: number) => boolean>({
  "-eq": (left, right) => left === right,
  "-ne": (left, right) => left !== right,
  "-gt": (left, right) => left > right,
  "-ge": (left, right) => left >= right,
  "-lt": (left, right) => left < right,
  "-le": (left, right) => left <= right,
})

const binary = (left: Syntax.Word, operator: string, right: Syntax.Word, context: Expansion.Context): Outcome => {
  const text = certain(left, context)
  if (text === undefined) return "open"
  if (operator === "=" || operator === "==") return matches(text, right, context)
  if (operator === "!=") return OPPOSITE[matches(text, right, context)]
  // Arithmetic is not followed, so the number of arguments is the only number that is certain.
  const compare = left.text.includes("$#") && /^\d+$/.test(right.value) ? comparison(operator) : undefined
  return compare === undefined ? "open" : outcome(compare(Number(text), Number(right.value)))
}

const unary = (operator: string, operand: Syntax.Word, context: Expansion.Context): Outcome => {
  const text = Names.has("-z -n", operator) ? certain(operand, context) : undefined
  return text === undefined ? "open" : outcome((text === "") === (operator === "-z"))
}

const expression = (test: Syntax.TestExpression, context: Expansion.Context): Outcome => {
  if (test.type === "TestUnary") return unary(test.operator, test.operand, context)
  if (test.type === "TestBinary") return binary(test.left, test.operator, test.right, context)
  if (test.type !== "TestLogical") return "open"
  return test.operands
    .map((part) => expression(part, context))
    .reduce((left, right) => combine(left, test.operator, right))
}

const command = ({ name, args }: Syntax.Command, context: Expansion.Context): Outcome => {
  const program = name && (name.text === "[" ? "[" : certain(name, context))
  if (program === "true" || program === "false") return outcome(program === "true")
  if (program !== "[" && program !== "test") return "open"
  const words = args.filter((word) => word.type === "Word")
  const [first, second, third, ...more] = program === "[" ? words.slice(0, -1) : words
  if (first === undefined || second === undefined || more.length > 0) return "open"
  return third === undefined ? unary(first.value, second, context) : binary(first, second.value, third, context)
}

/** Only a script's tests are decided. On the command line, every branch counts. */
const isDecidable = ({ frame }: Expansion.Context): boolean => frame.script !== undefined && !frame.isRepeated

export const of = (node: Node, context: Expansion.Context): Outcome => {
  if (!isDecidable(context)) return "open"
  switch (node.type) {
    case "CompoundList": {
      const [only, ...more] = node.commands
      return only === undefined || more.length > 0 ? "open" : of(only.command, context)
    }
    case "AndOr":
      return node.commands
        .map((part) => of(part, context))
        .reduce((left, right, index) => combine(left, node.operators[index - 1], right))
    case "TestCommand":
      return expression(node.expression, context)
    case "Command":
      return command(node, context)
    default:
      return "open"
  }
}

/** The item of a `case` that runs, as a list of one or none. `undefined` if that is not certain. */
export const chosen = (node: Syntax.Case, context: Expansion.Context): ReadonlyArray<Syntax.CaseItem> | undefined => {
  const text = isDecidable(context) ? certain(node.word, context) : undefined
  if (text === undefined) return undefined
  for (const item of node.items) {
    const outcomes = item.pattern.map((pattern) => matches(text, pattern, context))
    if (outcomes.includes("holds")) return (item.terminator ?? ";;") === ";;" ? [item] : undefined
    if (outcomes.includes("open")) return undefined
  }
  return []
}
