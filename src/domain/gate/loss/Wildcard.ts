/** Bash's braces and wildcards, as text. */
import * as Names from "../../shell/Names.ts"

const MAX_ALTERNATIVES = 10_000

const sequence = (text: string): ReadonlyArray<string> | undefined => {
  const [, from, to, by = "1"] = /^(-?\d+|[a-zA-Z])\.\.(-?\d+|[a-zA-Z])(?:\.\.-?(\d+))?$/.exec(text) ?? []
  if (from === undefined || to === undefined) return undefined
  const isNumeric = /\d/.test(from)
  if (isNumeric !== /\d/.test(to)) return undefined
  const [first = 0, last = 0] = [from, to].map((end) => (isNumeric ? Number(end) : end.charCodeAt(0)))
  const step = (Number(by) || 1) * (last < first ? -1 : 1)
  const width = [from, to].some((end) => /^0\d/.test(end)) ? Math.max(from.length, to.length) : 0
  const length = Math.min(Math.floor((last - first) / step) + 1, MAX_ALTERNATIVES + 1)
  return Array.from({ length }, (_, index) => first + index * step).map((value) =>
    isNumeric ? String(value).padStart(width, "0") : String.fromCharCode(value),
  )
}

/** The texts that the braces stand for, or nothing if they are too many. */
export const braces = (text: string): ReadonlyArray<string> | undefined => {
  const done = new Set<string>()
  const pending = [text]
  for (const next of pending) {
    if (pending.length > 2 * MAX_ALTERNATIVES) return undefined
    // The lookahead keeps the search linear on a brace that is never closed.
    const group = /\{(?=[^{}]*\})([^{}]*(?:,|\.\.)[^{}]*)\}/.exec(next)
    const inside = group?.[1] ?? ""
    const choices = inside.includes(",") ? inside.split(",") : sequence(inside)
    if (group === null || choices === undefined) done.add(next)
    else
      for (const choice of choices)
        pending.push(next.slice(0, group.index) + choice + next.slice(group.index + group[0].length))
  }
  return done.size > MAX_ALTERNATIVES ? undefined : [...done]
}

export const isIn = (text: string): boolean => /[*?[]|[!@+]\(/.test(text)

/** As text, because Node loads Unicode tables as it builds such an expression, and every hook would wait for that. */
const characterClass = Names.table<string>({
  alpha: String.raw`\p{L}`,
  digit: "0-9",
  alnum: String.raw`\p{L}0-9`,
  upper: String.raw`\p{Lu}`,
  lower: String.raw`\p{Ll}`,
  "space blank": String.raw`\s`,
  xdigit: "0-9a-fA-F",
  punct: "!-/:-@[-`{-~",
})

const BRACKETS = /\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]/
const EXTENDED = /[?*+@!]\([^()]*\)/

/** Tests one character. */
const single = (token: string): ((character: string) => boolean) => {
  if (token === "?") return () => true
  if (!token.startsWith("[") || token.length < 3) return (character) => character === token
  const isNegated = /^\[[!^]/.test(token)
  const items = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/\[:(\w+):\]|(.)(?:-(.))?/gsu)]
  const tests = items.map(([, name, from = "", to = from]): ((character: string) => boolean) => {
    if (name === undefined) return (character) => from <= character && character <= to
    // An unknown class becomes `[^]`, which matches any character.
    const members = new RegExp(`[${characterClass(name) ?? "^"}]`, "u")
    return (character) => members.test(character)
  })
  return (character) => isNegated !== tests.some((test) => test(character))
}

/**
 * Tests a text against a pattern, in time proportional to the product of their lengths. An extended pattern such as
 * `!(a|b)` is exact if it is the whole pattern. Inside a longer one it counts as `*`.
 */
export const matcher = (pattern: string): ((text: string) => boolean) => {
  const [, sign, list] = /^([!@])\(([^()]*)\)$/.exec(pattern) ?? []
  if (list !== undefined) {
    const choices = list.split("|").map(matcher)
    return (text) => choices.some((fits) => fits(text)) === (sign === "@")
  }
  const tokens = pattern.match(new RegExp(`${EXTENDED.source}|${BRACKETS.source}|.`, "gsu")) ?? []
  const steps = tokens.map((token) => (token === "*" || (token[1] === "(" && token[0] !== "[") ? "any" : single(token)))
  return (text) => {
    const characters = Array.from(text)
    let [step, at, lastAny, resumeAt] = [0, 0, -1, 0]
    while (at < characters.length) {
      const test = steps[step]
      if (test === "any") [lastAny, resumeAt] = [step++, at]
      else if (test?.(characters[at] ?? "")) [step, at] = [step + 1, at + 1]
      else if (lastAny < 0) return false
      else [step, at] = [lastAny + 1, ++resumeAt]
    }
    return steps.slice(step).every((test) => test === "any")
  }
}
