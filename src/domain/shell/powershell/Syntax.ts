/** PowerShell as nested lists of words. What a word means is left to the reader, so no valid script fails to parse. */

export interface Group {
  readonly _tag: "Group"
  readonly opener: string
  readonly body: Script
  readonly text: string
}

export type Part =
  | { readonly _tag: "Bare" | "Quoted"; readonly text: string }
  | { readonly _tag: "Variable"; readonly name: string; readonly text: string }
  | Group

/** A word, or an operator such as `,`, `=`, `&` or `>`. An operator has no parts. */
export interface Token {
  readonly text: string
  readonly parts: ReadonlyArray<Part>
  /** Where a word begins in the source. */
  readonly offset?: number
}

export type Stage = ReadonlyArray<Token>

export interface Pipeline {
  /** What stands before it: `&&`, `||`, or a plain separator. */
  readonly after: string
  readonly stages: ReadonlyArray<Stage>
}

export type Script = ReadonlyArray<Pipeline>

export interface Limits {
  readonly nested: <A>(read: () => ReadonlyArray<A>) => ReadonlyArray<A>
  readonly fail: (message: string) => void
}

// PowerShell takes typographic quotes and dashes for the plain ones.
const SINGLE = /['‘-‛]/y
const DOUBLE = /["“-„]/y
const BLANK = /[^\S\r\n]+|`\r?\n|#[^\r\n]*/y
const SEPARATOR = /&&|\|\||[;\r\n]/y
const PIPE = /\|(?!\|)/y
const OPERATOR = /[\d*]?>>?(&\d)?|[,&]/y
const ASSIGNMENT = /([-+*/%]|\?\?)?=/y
const VARIABLE = /\$(\{[^{}\n]*\}|(\w+:(?=\w))?\w+|[?$^])/y
const BARE = /[^\s;|&,(){}>'"‘-„`$=+]+|[$=+]/y
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" }

export const parse = (source: string, { nested, fail }: Limits): Script => {
  let at = 0

  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at
    const found = pattern.exec(source)?.[0]
    at += found?.length ?? 0
    return found
  }

  const sees = (pattern: RegExp): boolean => {
    pattern.lastIndex = at
    return pattern.test(source)
  }

  const upTo = (end: string): string => {
    const index = source.indexOf(end, at)
    if (index < 0) fail(`missing ${end.trim()}`)
    const text = source.slice(at, index < 0 ? undefined : index)
    at = index < 0 ? source.length : index + end.length
    return text
  }

  const group = (opening: RegExp): Part | undefined => {
    const start = at
    const opener = take(opening)
    if (opener === undefined) return undefined
    const body = nested(() => script(opener))
    const closer = opener.endsWith("(") ? ")" : "}"
    if (source[at] === closer) at++
    else fail(`missing ${closer}`)
    return { _tag: "Group", opener, body, text: source.slice(start, at) }
  }

  const expansion = (): Part | undefined => {
    const text = take(VARIABLE)
    if (text !== undefined) return { _tag: "Variable", name: text.replace(/^\$\{?|\}$/g, ""), text }
    const escaped = take(/`[^\r\n]/y)?.slice(1)
    return escaped === undefined ? group(/\$\(/y) : { _tag: "Quoted", text: ESCAPES[escaped] ?? escaped }
  }

  /** The rest of a string. Unless it is a here-string, a doubled quote stands for one. */
  const quoted = (end: RegExp, plainText: RegExp, expands: boolean): ReadonlyArray<Part> => {
    const parts: Array<Part> = [{ _tag: "Quoted", text: "" }]
    while (at < source.length) {
      const closer = take(end)
      if (closer !== undefined && (closer.length > 1 || take(end) === undefined)) return parts
      const inner = closer === undefined && expands ? expansion() : undefined
      const plain = inner ? "" : (closer ?? take(plainText) ?? "")
      parts.push(inner ?? { _tag: "Quoted", text: plain })
    }
    fail("unterminated string")
    return parts
  }

  const string = (): ReadonlyArray<Part> | undefined => {
    const here = take(/@['"][ \t]*(\r?\n(?!['"]@)|(?=\r?\n))/y)?.[1]
    if (here === "'") return [{ _tag: "Quoted", text: upTo("\n'@").replace(/\r$/, "") }]
    if (here === '"') return quoted(/\r?\n"@/y, /[^][^`$\r\n]*/y, true)
    if (take(SINGLE)) return quoted(SINGLE, /[^'‘-‛]+/y, false)
    return take(DOUBLE) ? quoted(DOUBLE, /[^][^"“-„`$]*/y, true) : undefined
  }

  const word = (isTarget: boolean): Token => {
    const start = at
    const block = group(/@?\{/y)
    const parts: Array<Part> = block === undefined ? [] : [block]
    // After a plain name a bracket starts a new word, as in `if($x)`. After a value it holds a method's arguments.
    const opening = sees(/[\w-]/y) ? /(?!)/y : /@?\(/y
    while (block === undefined && !(isTarget && sees(ASSIGNMENT))) {
      const next = string() ?? expansion() ?? group(opening) ?? take(BARE)
      if (next === undefined) break
      if (typeof next === "string") parts.push({ _tag: "Bare", text: next.replace(/^[–-―]/, "-") })
      else for (const part of "_tag" in next ? [next] : next) parts.push(part)
    }
    return { text: source.slice(start, at), parts, offset: start }
  }

  const stage = (isTable: boolean): Stage => {
    const tokens: Array<Token> = []
    let isTarget = isTable
    while (at < source.length) {
      const last = tokens.at(-1)
      const goesOn = last === undefined || /^[,=+]$/.test(last.text)
      if (take(BLANK) || (goesOn && take(/[\r\n]+/y))) continue
      if (take(/<#/y)) upTo("#>")
      else if (sees(SEPARATOR) || sees(/[|)}]/y)) break
      else if (take(/--%(?=\s)/y))
        for (const text of take(/[^\r\n|]*/y)?.match(/"[^"]*"|\S+/g) ?? [])
          tokens.push({ text, parts: [{ _tag: "Quoted", text: text.replaceAll('"', "") }] })
      else {
        if (last === undefined || (last.parts.length === 0 && last.text === "=")) isTarget ||= sees(/[$[]/y)
        const assignment = isTarget ? take(ASSIGNMENT) : undefined
        const operator = assignment ?? take(OPERATOR)
        const token = operator === undefined ? word(isTarget) : { text: operator, parts: [] }
        if (assignment !== undefined) isTarget = false
        if (token.text === "") at++
        else tokens.push(token)
        if (operator === "&" && !goesOn) break
      }
    }
    return tokens
  }

  const script = (opener: string): Script => {
    const pipelines: Array<{ readonly after: string; readonly stages: Array<Stage> }> = []
    let after = ""
    while (at < source.length) {
      const isPiped = take(PIPE) !== undefined
      const tokens = stage(opener === "@{" && !isPiped)
      const before = isPiped ? pipelines.at(-1) : undefined
      if (before !== undefined) before.stages.push(tokens)
      else if (tokens.length > 0) pipelines.push({ after, stages: [tokens] })
      after = take(SEPARATOR) ?? ""
      if (opener !== "" && sees(/[)}]/y)) break
      const stray = opener === "" ? take(/[)}]/y) : undefined
      if (stray !== undefined) fail(`unexpected ${stray}`)
    }
    return pipelines
  }

  return script("")
}

export const isOperator = (token: Token | undefined, pattern: RegExp): boolean =>
  token?.parts.length === 0 && pattern.test(token.text)

/** The group that a token consists of, if it opens like this. */
export const groupOf = (token: Token | undefined, opener: string): Group | undefined => {
  const part = token?.parts.length === 1 ? token.parts[0] : undefined
  return part?._tag === "Group" && part.opener === opener ? part : undefined
}
