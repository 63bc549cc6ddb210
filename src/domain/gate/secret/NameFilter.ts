/** Filters that are meant to print only the names in lines of `NAME=value`, and what they really print of a line. */
import * as Grep from "./Grep.ts"

/** The parts of a line that reach the output. */
export type NameFilter = (line: string) => ReadonlyArray<string>

/** `cut -d= -f1` prints a line without `=` whole, unless it has `-s`. */
export const cut =
  (skipsOthers: boolean): NameFilter =>
  (line) =>
    skipsOthers && !line.includes("=") ? [] : line.split("=", 1)

/** `awk -F= '{print $1}'`, which may have `/pattern/` or `NF>1` as its condition. */
export const awk = (script: string): NameFilter => {
  const [, condition = ""] = /^([^{}]*)\{[^{}]*\}\s*$/.exec(script) ?? []
  const source = /^\s*\/([^/]+)\/\s*$/.exec(condition)?.[1]
  const pattern = source === undefined ? undefined : Grep.expression(source, "extended")
  const firstField = cut(/^\s*NF ?(> ?1|>= ?2)\s*$/.test(condition))
  return (line) => (pattern?.test(line) === false ? [] : firstField(line))
}

export interface Substitution {
  /** The pattern that limits it to some lines, as in `/^A/s/…/…/`. */
  readonly address: string | undefined
  readonly pattern: string
  readonly keepsGroup: boolean
}

/** `sed 's/=.*$//'` prints a line that it does not change whole, unless it has `-n`. */
export const sed = (substitution: Substitution, syntax: Grep.Syntax, skipsOthers: boolean): NameFilter => {
  const pattern = Grep.expression(substitution.pattern, syntax)
  const address = Grep.expression(substitution.address ?? "^", syntax)
  return (line) => {
    if (pattern === undefined || address === undefined) return [line]
    const match = address.test(line) ? pattern.exec(line) : null
    if (match === null) return skipsOthers ? [] : [line]
    return [line.slice(0, match.index), substitution.keepsGroup ? (match[1] ?? "") : ""]
  }
}

/** `grep -o` prints every match, also one inside a value. */
export const grep = (search: Grep.Grep): NameFilter => {
  const pattern = Grep.exactly(search)
  const everywhere = pattern && new RegExp(pattern, `${pattern.flags}g`)
  return everywhere ? (line) => line.match(everywhere) ?? [] : cut(false)
}
