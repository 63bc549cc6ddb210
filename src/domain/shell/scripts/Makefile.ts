/** Reads a Makefile and the files that it includes into rules and variables. */
import * as Path from "../../base/Path.ts"
import * as Names from "../Names.ts"
import type { ScriptLine } from "../ScriptLine.ts"
import * as MakeText from "./MakeText.ts"
import * as Source from "./Source.ts"

export interface Line {
  readonly text: string
  readonly origin: ScriptLine
}

export interface Rule {
  readonly prerequisites: ReadonlyArray<string>
  readonly recipe: Array<Line>
  /** The pattern of a static pattern rule, as in `a b: %: %.c`. */
  readonly pattern?: string | undefined
}

export interface Makefile {
  /** By target, in the order of the file. */
  readonly rules: ReadonlyMap<string, ReadonlyArray<Rule>>
  readonly targetVariables: ReadonlyMap<string, ReadonlyMap<string, string>>
  readonly exported: ReadonlySet<string>
  /** The shell commands that run while the file is read, whatever the target is. */
  readonly immediate: ReadonlyArray<Line>
  readonly scope: MakeText.Scope
}

export interface Start {
  readonly folder: string
  /** The variables of the command line, which win over those of the file. */
  readonly overrides: ReadonlyMap<string, string>
  /** Make's own variables, and those that the line exports. */
  readonly defaults: ReadonlyMap<string, string>
  readonly spend: MakeText.Scope["spend"]
}

/** Which part of a conditional is being read. If its test is `open`, all of its parts are. */
type Branch = "taken" | "open" | "waiting" | "done"

const afterElse = (before: Branch | undefined, next: Branch): Branch => {
  if (before === "waiting") return next
  return before === "open" ? before : "done"
}

const MODIFIERS = /^(?:(?:export|override|private)\s+)*/
const ASSIGNMENT = /^([^\s:=?+!]+)\s*(:{0,3}|[?+!])=\s*([^]*)$/
const CONDITIONAL = /^(else\s+)?if(n?)(eq|def)\b\s*(.*)$/

/** Joins each line that ends in a backslash with the next. */
const linesOf = ({ path, text }: Source.Source): ReadonlyArray<Line> => {
  let line = 1
  return text.split(/(?<!\\)\n/).map((whole) => {
    const origin = { path, line }
    line += whole.split("\n").length
    return { text: whole, origin }
  })
}

export const read = (sources: ReadonlyArray<Source.Source>, start: Start, context: Source.Context): Makefile => {
  const variables = new Map(start.defaults)
  const rules = new Map<string, Array<Rule>>()
  const targetVariables = new Map<string, Map<string, string>>()
  const exported = new Set<string>()
  const immediate: Array<Line> = []
  const overrides = new Map(start.overrides)
  /** An include that cannot be read may set any variable. */
  let isComplete = true

  const lookUp = (name: string): string | undefined => {
    if (context.isSecret(name)) return undefined
    const isEmpty = isComplete && context.variables[name] === undefined
    return overrides.get(name) ?? variables.get(name) ?? (isEmpty ? "" : undefined)
  }
  const scope = { lookUp, folder: start.folder, spend: start.spend, open: [] }
  const expand = (text: string): string => MakeText.expand(text, scope)

  const assign = (into: Map<string, string>, statement: string, origin: ScriptLine): boolean => {
    const modifiers = MODIFIERS.exec(statement)?.[0] ?? ""
    const [, written, operator = "", text = ""] = ASSIGNMENT.exec(statement.slice(modifiers.length)) ?? []
    if (written === undefined) return false
    const name = expand(written)
    const before = into.get(name) ?? variables.get(name)
    if (modifiers.includes("export")) exported.add(name)
    if (modifiers.includes("override")) overrides.delete(name)
    if (operator === "" || (operator === "?" && before === undefined)) into.set(name, text)
    else if (operator === "+") into.set(name, `${before ?? ""} ${text}`.trim())
    else if (operator !== "?") {
      const value = expand(operator === "!" ? `$(shell ${text})` : text)
      if (operator === "!" || text.includes("(shell ")) immediate.push({ text: `value="${value}"`, origin })
      into.set(name, value.replaceAll("$", "$$$$"))
    }
    return true
  }

  const test = (isNegated: boolean, kind: string | undefined, rest: string): Branch => {
    const quoted = Array.from(rest.matchAll(/"([^"]*)"|'([^']*)'/g), (found) => found[1] ?? found[2] ?? "")
    const compared = rest.startsWith("(") ? MakeText.splitOutside(rest.slice(1, -1), ",") : quoted
    const [left = "", right = ""] = (kind === "def" ? [`$(${rest})`] : compared).map((text) => expand(text).trim())
    if (!MakeText.isKnown(left + right)) return "open"
    return (kind === "def" ? left !== "" : left === right) === isNegated ? "waiting" : "taken"
  }

  /** Returns the rule that the following recipe lines belong to. */
  const declare = (statement: string, origin: ScriptLine): Rule | undefined => {
    const colon = MakeText.indexOutside(statement, ":")
    if (colon < 0) return undefined
    const targets = MakeText.words(expand(statement.slice(0, colon).replace(/&$/, "")))
    const rest = statement.slice(colon + 1).replace(/^:?\s*/, "")
    if (ASSIGNMENT.test(rest.replace(MODIFIERS, ""))) {
      for (const target of targets) {
        const own = targetVariables.get(target) ?? new Map<string, string>()
        targetVariables.set(target, own)
        assign(own, rest, origin)
      }
      return undefined
    }
    const [head = "", ...inline] = MakeText.splitOutside(rest, ";")
    const [needed = "", pattern] = MakeText.splitOutside(head, ":").map(expand).toReversed()
    const rule = {
      prerequisites: MakeText.words(needed).filter((name) => name !== "|"),
      recipe: inline.length > 0 ? [{ text: inline.join(";"), origin }] : [],
      pattern: pattern?.trim(),
    }
    for (const target of targets) if (!rules.get(target)?.push(rule)) rules.set(target, [rule])
    const goal = targets.find((target) => !/^\.[^/]*$|%/.test(target))
    if (goal !== undefined && !variables.get(".DEFAULT_GOAL")) variables.set(".DEFAULT_GOAL", goal)
    return rule
  }

  const include = (name: string, depth: number): void => {
    const path = Path.resolve(start.folder, name)
    const folder = Path.parent(path)
    const listed = (): ReadonlyArray<string> =>
      (context.facts.list(folder).value ?? [])
        .map((entry) => Path.join(folder, entry))
        .filter((it) => Names.fits(path, it))
    for (const file of name.includes("*") ? listed().toSorted() : [path]) {
      const source = depth < Source.MAX_DEPTH && MakeText.isKnown(name) ? context.open(file) : undefined
      if (source === undefined) isComplete = false
      else if (start.spend(source.text)) readFile(source, depth + 1)
    }
  }

  const readFile = (source: Source.Source, depth: number): void => {
    variables.set("MAKEFILE_LIST", `${variables.get("MAKEFILE_LIST") ?? ""} ${source.path}`)
    const branches: Array<Branch> = []
    let rule: Rule | undefined
    let definition: { readonly name: string; readonly lines: Array<string> } | undefined
    for (const { text, origin } of linesOf(source)) {
      const isActive = branches.every((branch) => branch === "taken" || branch === "open")
      const statement = text
        .replace(/\\\n\s*/g, " ")
        .replace(/(?<!\\)#.*/, "")
        .trim()
      const [keyword = "", ...operands] = MakeText.words(statement.replace(MODIFIERS, ""))
      const [conditional, isElse, not, kind, rest = ""] = CONDITIONAL.exec(statement) ?? []
      if (definition !== undefined) {
        if (keyword !== "endef") definition.lines.push(text)
        else {
          if (isActive) variables.set(definition.name, definition.lines.join("\n"))
          definition = undefined
        }
      } else if (rule !== undefined && text.startsWith(variables.get(".RECIPEPREFIX")?.[0] ?? "\t")) {
        if (isActive) rule.recipe.push({ text: text.slice(1), origin })
      } else if (isElse !== undefined || keyword === "else") {
        const before = branches.pop()
        const next = conditional === undefined ? "taken" : test(not === "n", kind, rest)
        branches.push(afterElse(before, next))
      } else if (conditional !== undefined) branches.push(test(not === "n", kind, rest))
      else if (keyword === "endif") branches.pop()
      else if (keyword === "define") definition = { name: operands[0] ?? "", lines: [] }
      else if (!isActive || statement === "") continue
      else if (assign(variables, statement, origin)) rule = undefined
      else if (Names.has("include -include sinclude", keyword))
        for (const name of MakeText.words(expand(operands.join(" ")))) include(name, depth)
      else if (statement.startsWith("export ")) for (const name of [keyword, ...operands]) exported.add(name)
      else if (statement.startsWith("$(shell ")) immediate.push({ text: `value="${expand(statement)}"`, origin })
      else rule = declare(statement, origin)
    }
  }

  for (const source of sources) readFile(source, 0)
  return { rules, targetVariables, exported, immediate, scope }
}
