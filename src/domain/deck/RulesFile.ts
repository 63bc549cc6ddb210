/** Reads rules.yaml, whose schema is Clorch's. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml"
import * as Text from "../text/Text.ts"
import * as Pattern from "./Pattern.ts"
import * as Rules from "./Rules.ts"

export const MAX_BYTES = 256 * 1024

/** A key of a mapping, in lower case, with its plain value and its line. */
export interface Field {
  readonly key: string
  readonly value: unknown
  readonly line: number
}

export interface Entry {
  readonly line: number
  /** The first line behind it. */
  readonly end: number
  readonly rule: Result.Result<Rules.Rule, Rules.Remark>
}

export interface Outline {
  /** Everything at the top but `rules`. */
  readonly others: ReadonlyArray<Field>
  readonly entries: ReadonlyArray<Entry>
}

const RULE_KEYS = ["tools", "action", "pattern"]

const wrong = (line: number, text: string): Result.Result<never, Rules.Remark> =>
  Result.fail({ line, text: Text.clip(Text.plain(text), 200) })

const toRule = (line: number, fields: ReadonlyArray<Field>): Result.Result<Rules.Rule, Rules.Remark> => {
  const field = (name: string, absent?: string) => fields.find(({ key }) => key === name) ?? { line, value: absent }
  const [tools, action, pattern] = [field("tools"), field("action", "ask"), field("pattern")]
  // A misspelt `pattern` would leave a rule that approves every request.
  const stray = fields.find((one) => !RULE_KEYS.includes(one.key) || one !== field(one.key))
  if (stray !== undefined)
    return wrong(stray.line, `a rule has tools, action and pattern once each, not "${stray.key}"`)

  const names = [tools.value].flat()
  if (names.length === 0 || !names.every(Predicate.isString))
    return wrong(tools.line, "a rule needs tools, a list of names such as [Bash, Edit]")
  const chosen = Rules.ACTIONS.find((name) => name === String(action.value).trim().toLowerCase())
  if (chosen === undefined)
    return wrong(action.line, `action cannot be ${JSON.stringify(action.value)}. Allowed: ${Rules.ACTIONS.join(", ")}`)

  const rule = { line, action: chosen, tools: names.map((name) => name.trim()), pattern: undefined }
  if (pattern.value === undefined) return Result.succeed(rule)
  if (!Predicate.isString(pattern.value) || pattern.value === "")
    return wrong(pattern.line, "pattern must be a regular expression in quotes, or left out")
  return Pattern.compile(pattern.value).pipe(
    Result.map((compiled) => ({ ...rule, pattern: compiled })),
    Result.orElse((cause) => wrong(pattern.line, `pattern is no regular expression: ${cause}`)),
  )
}

const read = (text: string): Result.Result<Outline, Rules.Remark> => {
  const lineCounter = new LineCounter()
  const document = parseDocument(Text.withoutBom(text), { lineCounter, prettyErrors: false, merge: true })
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line
  const rangeOf = (node: unknown) => (isNode(node) ? node.range : undefined) ?? [0, 0, 0]
  const pairsOf = (node: unknown) =>
    (isMap(node) ? node.items : []).map(({ key, value }) => ({
      key: String(key).toLowerCase(),
      line: lineAt(rangeOf(key)[0]),
      node: value,
    }))
  const fieldsOf = (node: unknown): ReadonlyArray<Field> =>
    pairsOf(node).map(({ node, ...pair }) => ({ ...pair, value: isNode(node) ? node.toJS(document) : null }))
  const isEmpty = (node: unknown): boolean => !isNode(node) || (isScalar(node) && node.value === null)

  const [error] = document.errors
  if (error !== undefined) return wrong(lineAt(error.pos[0]), error.message)
  const { contents } = document
  if (!isEmpty(contents) && !isMap(contents)) return wrong(lineAt(rangeOf(contents)[0]), 'expected the key "rules"')
  const lists = pairsOf(contents).filter(({ key, node }) => key === "rules" && !isEmpty(node))
  const notList = lists.find(({ node }) => !isSeq(node))
  if (notList !== undefined) return wrong(notList.line, 'rules must be a list, each entry starting with "- tools:"')

  return Result.succeed({
    others: fieldsOf(contents).filter(({ key }) => key !== "rules"),
    entries: lists
      .flatMap(({ node }) => (isSeq(node) ? node.items : []))
      .map((node) => {
        const [start, end] = rangeOf(node)
        return { line: lineAt(start), end: lineAt(end - 1) + 1, rule: toRule(lineAt(start), fieldsOf(node)) }
      }),
  })
}

/** The parser throws on an alias that leads nowhere or expands without end. */
export const outline = (text: string): Result.Result<Outline, Rules.Remark> =>
  Result.try(() => read(text)).pipe(Result.getOrElse((error) => wrong(1, String(error))))

/** Why a key that Clorch knows does nothing here, where its value would have done something. */
export const inVain = ({ key, value, line }: Field): ReadonlyArray<Rules.Remark> => {
  if (/^(false|no|off|ask|null)$/i.test(String(value))) return []
  if (key === "yolo") return [{ line, text: "no file switches YOLO on. Switch it on in the deck" }]
  if (key === "sound") return [{ line, text: "sound is a setting of the deck, and is not read from here" }]
  return key === "default"
    ? [{ line, text: "default has no effect: a request that no rule matches waits for you" }]
    : []
}

export const isKnown = ({ key }: Field): boolean => ["yolo", "sound", "default", "version"].includes(key)

export const parse = (text: string): Rules.Rules =>
  Result.gen(function* () {
    const { others, entries } = yield* outline(text)
    // A misspelt `rules` would drop every deny rule.
    const stray = others.find((field) => !isKnown(field))
    if (stray !== undefined) return yield* wrong(stray.line, `expected the key "rules", not "${stray.key}"`)
    const rules = yield* Result.all(entries.map(({ rule }) => rule))
    return { _tag: "Read", rules, notes: others.flatMap(inVain) } as const
  }).pipe(Result.getOrElse((problem) => ({ _tag: "Broken", problem }) as const))
