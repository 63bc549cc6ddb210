/** Reads rules.yaml, whose schema is Clorch's. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import { isMap, isNode, isSeq, LineCounter, parseDocument } from "yaml"
import * as Text from "../base/Text.ts"
import * as ApprovalRules from "./ApprovalRules.ts"
import type * as Remark from "./Remark.ts"
import * as RulePattern from "./RulePattern.ts"

export const MAX_BYTES = 256 * 1024

type Parsed<A> = Result.Result<A, Remark.Remark>

/** A key of a mapping, in lower case, with its plain value and its line. */
export interface Field {
  readonly key: string
  readonly value: unknown
  readonly line: number
}

export interface Entry {
  readonly line: number
  /** The first line after it. */
  readonly end: number
  readonly rule: Parsed<ApprovalRules.Rule>
}

export interface Outline {
  /** The top-level keys other than `rules`. */
  readonly others: ReadonlyArray<Field>
  readonly entries: ReadonlyArray<Entry>
}

const RULE_KEYS = ["tools", "action", "pattern"]
const CLORCH_KEYS = ["yolo", "sound", "default"]

const wrong = (line: number, text: string): Parsed<never> =>
  Result.fail({ line, text: Text.clip(Text.plain(text), 200) })

const toRule = (line: number, fields: ReadonlyArray<Field>): Parsed<ApprovalRules.Rule> => {
  const field = (name: string, absent?: string) => fields.find(({ key }) => key === name) ?? { line, value: absent }
  const [tools, action, pattern] = [field("tools"), field("action", "ask"), field("pattern")]
  // A misspelt `pattern` would leave a rule that approves every request.
  const unknown = fields.find((one) => !RULE_KEYS.includes(one.key) || one !== field(one.key))
  if (unknown !== undefined)
    return wrong(unknown.line, `a rule has tools, action and pattern once each, not "${unknown.key}"`)

  const names = [tools.value].flat()
  if (names.length === 0 || !names.every(Predicate.isString))
    return wrong(tools.line, "a rule needs tools, a list of names such as [Bash, Edit]")
  // A deny rule for `mcp__*` or `Bash(rm:*)` would match nothing, so YOLO would approve those calls.
  const wildcard = names.find((name) => /[*?()]/.test(name))
  if (wildcard !== undefined)
    return wrong(tools.line, `tools takes whole names, not "${wildcard}". Use pattern to match a call's input`)
  const chosen = ApprovalRules.ACTIONS.find((name) => name === String(action.value).trim().toLowerCase())
  const allowed = `Allowed: ${ApprovalRules.ACTIONS.join(", ")}`
  if (chosen === undefined) return wrong(action.line, `action cannot be ${JSON.stringify(action.value)}. ${allowed}`)

  const rule = { line, action: chosen, tools: names.flatMap((name) => name.trim().split(/[\s,|]+/)) }
  if (pattern.value === undefined) return Result.succeed(rule)
  if (!Predicate.isString(pattern.value) || pattern.value === "")
    return wrong(pattern.line, "pattern must be a regular expression in quotes, or left out")
  if (pattern.value.includes("\b"))
    return wrong(pattern.line, "between double quotes \\b is a backspace. Use single quotes")
  return RulePattern.compile(pattern.value).pipe(
    Result.map((compiled) => ({ ...rule, pattern: compiled })),
    Result.orElse((cause) => wrong(pattern.line, `pattern is not a valid regular expression: ${cause}`)),
  )
}

/** Replaces lone carriage returns, and the no-break spaces of text copied from a web page. */
export const tidy = (text: string): string => text.replace(/\r(?!\n)/g, "\n").replaceAll("\xa0", " ")

export const outline = (text: string): Parsed<Outline> =>
  Result.gen(function* () {
    const lineCounter = new LineCounter()
    const document = parseDocument(tidy(text), { lineCounter, prettyErrors: false, merge: true, logLevel: "error" })
    const lineAt = (offset: number): number => lineCounter.linePos(offset).line
    const rangeOf = (node: unknown) => (isNode(node) ? node.range : undefined) ?? ([0, 0, 0] as const)
    const lineOf = (node: unknown): number => lineAt(rangeOf(node)[0])
    const pairsOf = (node: unknown) => (isMap(node) ? node.items : [])

    // The parser throws on an alias that leads nowhere or expands without end.
    const valueOf = (node: unknown): Parsed<unknown> =>
      Result.try((): unknown => (isNode(node) ? node.toJS(document) : null)).pipe(
        Result.orElse((error) => wrong(lineOf(node), error instanceof Error ? error.message : "cannot be read")),
      )
    const fieldsOf = (node: unknown): Parsed<ReadonlyArray<Field>> =>
      Result.map(valueOf(node), (fields) =>
        Object.entries(Predicate.isObject(fields) ? fields : {}).map(([key, value]) => ({
          key: key.toLowerCase(),
          value,
          line: lineOf(pairsOf(node).find((pair) => String(pair.key) === key)?.key ?? node),
        })),
      )

    const [contents, error] = [document.contents, document.errors[0]]
    if (error !== undefined) return yield* wrong(lineAt(error.pos[0]), error.message)
    if (!isMap(contents) && (yield* valueOf(contents)) !== null)
      return yield* wrong(lineOf(contents), 'expected the key "rules"')

    const others: Array<Field> = []
    const entries: Array<Entry> = []
    for (const pair of pairsOf(contents)) {
      const [key, line] = [String(pair.key).toLowerCase(), lineOf(pair.key)]
      if (key !== "rules") others.push({ key, line, value: yield* valueOf(pair.value) })
      else if (isSeq(pair.value))
        for (const node of pair.value.items) {
          const rule = Result.flatMap(fieldsOf(node), (fields) => toRule(lineOf(node), fields))
          entries.push({ line: lineOf(node), end: lineAt(rangeOf(node)[1] - 1) + 1, rule })
        }
      else if ((yield* valueOf(pair.value)) !== null)
        return yield* wrong(line, 'rules must be a list, each entry starting with "- tools:"')
    }
    return { others, entries }
  })

/** A note for a key of Clorch's that has no effect here, unless it had none in Clorch either. */
export const withoutEffect = ({ key, value, line }: Field): ReadonlyArray<Remark.Remark> => {
  if (/^(false|no|off|ask|null)$/i.test(String(value))) return []
  if (key === "yolo") return [{ line, text: "no file switches YOLO on. Switch it on in the deck" }]
  if (key === "sound") return [{ line, text: "sound is a setting of the deck, and is not read from here" }]
  if (key === "default") return [{ line, text: "default has no effect: a request that no rule matches waits for you" }]
  return []
}

export const parse = (text: string): ApprovalRules.ApprovalRules =>
  Result.gen(function* () {
    const { others, entries } = yield* outline(text)
    // A misspelt `rules` would drop every deny rule.
    const unknown = others.find(({ key }) => !CLORCH_KEYS.includes(key))
    if (unknown !== undefined) return yield* wrong(unknown.line, `expected the key "rules", not "${unknown.key}"`)
    const rules = yield* Result.all(entries.map(({ rule }) => rule))
    return { _tag: "Read", rules, notes: others.flatMap(withoutEffect) } as const
  }).pipe(Result.getOrElse((problem) => ({ _tag: "Broken", problem }) as const))
