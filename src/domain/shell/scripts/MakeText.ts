/** Expands the variables and functions of GNU make. What cannot be known becomes shell syntax that is not known either. */
import * as Path from "../../base/Path.ts"
import * as Names from "../Names.ts"
import * as Source from "./Source.ts"

export interface Scope {
  /** A variable's text, which may need further expansion. `undefined` if its value is not known. */
  readonly lookUp: (name: string) => string | undefined
  readonly folder: string
  readonly spend: (text: string) => boolean
  /** The variables that are being expanded, and the functions around them. */
  readonly open: ReadonlyArray<string>
}

const MAX_NESTING = 40

export const words = (text: string): ReadonlyArray<string> => text.match(/\S+/g) ?? []

export const isKnown = (text: string): boolean => !text.includes("$")

/** The position of the first of the characters that is outside all brackets, or -1. */
export const indexOutside = (text: string, characters: string, from = 0): number => {
  let depth = 0
  for (let at = from; at < text.length; at++) {
    const character = text.charAt(at)
    if (depth === 0 && characters.includes(character)) return at
    if (character === "(" || character === "{") depth++
    if ((character === ")" || character === "}") && depth > 0) depth--
  }
  return -1
}

export const splitOutside = (text: string, separator: string): ReadonlyArray<string> => {
  const parts: Array<string> = []
  let from = 0
  for (let at = indexOutside(text, separator); at >= 0; at = indexOutside(text, separator, from)) {
    parts.push(text.slice(from, at))
    from = at + 1
  }
  return [...parts, text.slice(from)]
}

/** What `%` stands for if the name fits the pattern. */
export const stemOf = (pattern: string, name: string): string | undefined => {
  const [before = "", after] = pattern.split("%")
  if (after === undefined) return pattern === name ? "" : undefined
  const fits = name.length >= before.length + after.length && name.startsWith(before) && name.endsWith(after)
  return fits ? name.slice(before.length, name.length - after.length) : undefined
}

const each = (text: string, change: (word: string) => string): string => words(text).map(change).join(" ")

const replaced = (from: string, to: string, text: string): string =>
  each(text, (word) => {
    const stem = stemOf(from, word)
    return stem === undefined ? word : to.replace("%", () => stem)
  })

const filtered = (patterns: string, text: string, keeps: boolean): string =>
  words(text)
    .filter((word) => words(patterns).some((pattern) => stemOf(pattern, word) !== undefined) === keeps)
    .join(" ")

/** The functions that only compute on their expanded arguments. */
const pure = Names.table<(args: ReadonlyArray<string>, folder: string) => string>({
  "strip sort": ([text = ""]) => words(text).join(" "),
  subst: ([from = "", to = "", text = ""]) => text.split(from).join(to),
  patsubst: ([from = "", to = "", text = ""]) => replaced(from.trim(), to.trim(), text),
  filter: ([patterns = "", text = ""]) => filtered(patterns, text, true),
  "filter-out": ([patterns = "", text = ""]) => filtered(patterns, text, false),
  findstring: ([part = "", text = ""]) => (text.includes(part) ? part : ""),
  addprefix: ([prefix = "", text = ""]) => each(text, (word) => prefix.trim() + word),
  addsuffix: ([suffix = "", text = ""]) => each(text, (word) => word + suffix.trim()),
  firstword: ([text = ""]) => words(text)[0] ?? "",
  lastword: ([text = ""]) => words(text).at(-1) ?? "",
  word: ([position, text = ""]) => words(text)[Number(position) - 1] ?? "",
  dir: ([text = ""]) => each(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./"),
  notdir: ([text = ""]) => each(text, (word) => word.slice(word.lastIndexOf("/") + 1)),
  "abspath realpath": ([text = ""], folder) => each(text, (word) => Path.resolve(folder, word)),
  or: (args) => args.find((text) => text.trim() !== "") ?? "",
})

const binding = (scope: Scope, values: ReadonlyMap<string, string>): Scope => ({
  ...scope,
  lookUp: (name) => values.get(name)?.replaceAll("$", "$$$$") ?? scope.lookUp(name),
})

const variable = (name: string, scope: Scope): string => {
  const text = scope.open.includes(name) ? undefined : scope.lookUp(name)
  return text === undefined ? Source.placeholder(name) : expand(text, { ...scope, open: [...scope.open, name] })
}

const called = (name: string, rest: string, scope: Scope): string => {
  const value = (text = ""): string => expand(text, scope)
  const args = splitOutside(rest, ",")
  const [first, second, ...others] = args
  switch (name) {
    case "shell":
      return `$( ${value(rest)} )`
    case "info":
    case "warning":
    case "error":
    case "eval":
      return ""
    case "if":
      return value(value(first).trim() === "" ? others.join(",") : second)
    case "call": {
      const given = args.map((text, index) => [String(index), value(text)] as const)
      return variable(value(first).trim(), binding(scope, new Map(given)))
    }
    case "foreach":
      return each(value(second), (item) => expand(others.join(","), binding(scope, new Map([[value(first), item]]))))
    default: {
      const values = args.map(value)
      return (values.every(isKnown) ? pure(name)?.(values, scope.folder) : undefined) ?? Source.placeholder(name)
    }
  }
}

const reference = (inside: string, outer: Scope): string => {
  const scope = { ...outer, open: [...outer.open, ""] }
  const [start, name] = /^([a-z-]+)\s+/.exec(inside) ?? []
  if (start !== undefined && name !== undefined) return called(name, inside.slice(start.length), scope)
  const text = expand(inside, scope)
  const [, base, from = "", to = ""] = /^([^:]+):([^=]*)=(.*)$/.exec(text) ?? []
  if (base === undefined) return variable(text, scope)
  const prefix = from.includes("%") ? "" : "%"
  return replaced(prefix + from, prefix + to, variable(base, scope))
}

export const expand = (text: string, scope: Scope): string => {
  if (scope.open.length > MAX_NESTING || !scope.spend(text)) return Source.placeholder("unknown")
  let result = ""
  let from = 0
  for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", from)) {
    const next = text.charAt(at + 1)
    const end = next === "(" || next === "{" ? indexOutside(text, ")}", at + 2) : at + 1
    if (end < 0) break
    const name = end === at + 1 ? next : text.slice(at + 2, end)
    const value = next === "$" ? "$" : reference(name, scope)
    result += text.slice(from, at) + (scope.spend(value) ? value : "")
    from = end + 1
  }
  return result + text.slice(from)
}
