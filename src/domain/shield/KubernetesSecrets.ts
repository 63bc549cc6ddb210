/** Finds the values of a Kubernetes Secret, in YAML or JSON. Their keys can have any name, and `kind` may come last. */
import * as Regex from "../base/Regex.ts"
import * as Secret from "./Secret.ts"

const KIND = /\bkind\\?"?: ?\\?["']?Secret\b/
/** The Read tool and `grep -n` print this before the indentation. */
const LINE_NUMBER = / {0,8}\d{1,9}[\t:→-]/.source
const KEY = /"?(?<key>[\w./-]+)"?:(?: +|$)/.source
const lineAfter = (margin: string): RegExp =>
  new RegExp(`^(?:${margin})?(?<indent> *)(?<dash>- +)?(?:${KEY})?(?<rest>.*)`, "gm")
const LINE = lineAfter(LINE_NUMBER)
const HUNK = new RegExp(`^(?:${LINE_NUMBER})?@@ -\\d`, "m")
const DIFF_LINE = lineAfter(`(?:${LINE_NUMBER})?(?!--- )[ +-]`)
/** A search of several files prints a path before each line, followed by `:` in a match and by `-` around it. */
const PATH_OF_KIND = /^([^\s"{][^\n"{]{0,255}?)[:-](?:\d{1,9}[:-])? {0,40}(?:- )?"?kind"?: ?["']?Secret\b/gm
/** Each line is compared with every path, so their number is limited. */
const MAX_PATHS = 200
const VALUE = /^["']?([\w+/=.~!@#$%^&*-]{8,})["']?,?(?: +#.*)?$/
const INLINE_DATA = /"(?:data|stringData)\\?": ?\{[^{}]*/g
const INLINE_VALUE = /": ?\\?"([\w+/=.~!@#$%^&*-]{8,})\\?"/g

/** The keys of one object, which all start in the same column. */
interface Mapping {
  readonly column: number
  readonly values: Array<Secret.Secret>
  readonly key: string | undefined
  readonly isSecret: boolean
}

const valueAt = (start: number, value: string): ReadonlyArray<Secret.Secret> =>
  !Secret.isSample(value) && (value.endsWith("=") || Secret.isLikelyPassword(value))
    ? [{ kind: "kubernetes-secret", start, end: start + value.length }]
    : []

/** JSON on one line, which `kubectl get -o yaml` also prints as the last applied configuration. */
const inJsonLine = (line: string, offset: number): ReadonlyArray<Secret.Secret> =>
  Array.from(line.matchAll(INLINE_DATA)).flatMap((data) =>
    Array.from(data[0].matchAll(INLINE_VALUE)).flatMap(({ 0: whole, 1: value = "", index }) =>
      valueAt(offset + data.index + index + whole.indexOf(value), value),
    ),
  )

const inLines = (text: string, pattern: RegExp): ReadonlyArray<Secret.Secret> => {
  const found: Array<ReadonlyArray<Secret.Secret>> = []
  const open: Array<Mapping> = []
  const closeFrom = (column: number): void => {
    for (const { isSecret, values } of open.splice(open.findLastIndex((outer) => outer.column < column) + 1))
      if (isSecret) found.push(values)
  }
  for (const { 0: line, index, groups } of text.matchAll(pattern)) {
    const { indent = "", dash = "", key, rest = "" } = groups ?? {}
    if (key === undefined && rest === "") continue
    const column = indent.length + dash.length
    const isKind = KIND.test(line)
    if (isKind) found.push(inJsonLine(line, index))
    // A list item and a document separator each start a new object in the same column.
    closeFrom(dash !== "" || rest.startsWith("---") ? column : column + 1)
    const mapping = open.at(-1)?.column === column ? open.pop() : undefined
    const owner = open.slice(-2).find((outer) => outer.key === "data" || outer.key === "stringData")
    const value = VALUE.exec(rest)?.[1]
    if (value !== undefined)
      owner?.values.push(...valueAt(index + line.length - rest.length + rest.indexOf(value), value))
    open.push({ column, values: mapping?.values ?? [], key, isSecret: key === "kind" ? isKind : !!mapping?.isSecret })
  }
  closeFrom(0)
  return found.flat()
}

/** The patterns for the lines of this text, one for each kind of margin that it may have. */
const linePatterns = (text: string): ReadonlyArray<RegExp> => {
  const paths = [...new Set(Array.from(text.matchAll(PATH_OF_KIND), ([, path = ""]) => path))].slice(0, MAX_PATHS)
  const anyPath = paths.map(Regex.escape).join("|")
  return [
    LINE,
    ...(HUNK.test(text) ? [DIFF_LINE] : []),
    ...(paths.length > 0 ? [lineAfter(`(?:${anyPath})[:-](?:\\d{1,9}[:-])?`)] : []),
  ]
}

export const find = (text: string): ReadonlyArray<Secret.Secret> =>
  KIND.test(text) ? linePatterns(text).flatMap((pattern) => inLines(text, pattern)) : []
