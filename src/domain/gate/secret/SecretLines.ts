/** Splits a secret file or an environment into lines, and notes which part of each line may be printed. */
import * as Shield from "../../shield/Shield.ts"
import * as SecretName from "./SecretName.ts"

export interface Line {
  readonly text: string
  /** `Continuation` is the second or a later line of a value. */
  readonly kind: "Assignment" | "Continuation" | "Comment" | "Other"
  /** The start of the line that is not secret, such as `export NAME=`. */
  readonly harmless: string
}

const NAME = /^\s*(?:export\s+)?["']?([\w.-]+)["']?\s*[=:]\s*/
const SECTION = /^\s*\[[\w .-]+\]\s*$/
/** The inside of a quoted text, up to and including its closing quote. A backslash is taken to escape any quote. */
const UNTIL_QUOTE: Readonly<Record<string, RegExp>> = {
  '"': /^(?:[^"\\]|\\.)*"/,
  "'": /^(?:[^'\\]|\\.)*'/,
  "`": /^(?:[^`\\]|\\.)*`/,
}

/** Whether a value is complete, or else a test for each line that follows. */
type Reading = { readonly _tag: "Complete" } | { readonly _tag: "Open"; readonly next: (line: string) => Reading }

const complete = (): Reading => ({ _tag: "Complete" })

const until = (isLast: (line: string) => boolean): Reading => ({
  _tag: "Open",
  next: (line) => (isLast(line) ? complete() : until(isLast)),
})

const inQuotes = (quote: string, text: string): Reading => {
  const inside = UNTIL_QUOTE[quote]?.exec(text)?.[0]
  if (inside === undefined) return { _tag: "Open", next: (line) => inQuotes(quote, line) }
  const rest = text.slice(inside.length)
  // A quote in the middle of a line, as in JSON, does not end the value for every dotenv library.
  return /^\s*([#;,]|$)/.test(rest) ? complete() : inQuotes(quote, rest)
}

const readValue = (value: string): Reading => {
  const [, quote, rest = ""] = /^\$?(["'`])(.*)/.exec(value) ?? []
  const delimiter = /<<-?\s*["']?(\w+)/.exec(value)?.[1]
  if (delimiter !== undefined) return until((line) => line.trim() === delimiter)
  if (quote !== undefined) return inQuotes(quote, rest)
  if (value.includes("-----BEGIN") && !value.includes("-----END")) return until((line) => line.includes("-----END"))
  return value.endsWith("\\") ? until((line) => !line.endsWith("\\")) : complete()
}

const assignment = (text: string, start: string, name: string): Line => ({
  text,
  kind: "Assignment",
  harmless: SecretName.isSetting(name) ? text : start,
})

const continuation = (text: string): Line => ({ text, kind: "Continuation", harmless: "" })

export const ofFile = (content: string): ReadonlyArray<Line> => {
  const lines: Array<Line> = []
  let reading = complete()
  for (const text of content.split(/\r?\n/)) {
    if (reading._tag === "Open") {
      lines.push(continuation(text))
      reading = reading.next(text)
      continue
    }
    const comment = /^\s*[#;]+/.exec(text)?.[0] ?? ""
    const [start = "", name] = NAME.exec(text.slice(comment.length)) ?? []
    const value = text.slice(comment.length + start.length)
    // A value that is commented out is still a secret, but an apostrophe in prose starts no value.
    if (!comment || start.includes("=") || value.includes("-----BEGIN")) reading = readValue(value)
    if (comment && !start.includes("=")) lines.push({ text, kind: "Comment", harmless: "" })
    // Base64 text ends in `=`, and so looks like a name without a value.
    else if (name !== undefined && !(/^=?$/.test(value) && /[a-z]/.test(name) && /^[^_.]{16,}$/.test(name)))
      lines.push(assignment(text, comment + start, name))
    else lines.push({ text, kind: "Other", harmless: SECTION.test(text) ? text : "" })
  }
  return lines
}

/** The lines that `env` prints for a variable. */
export const ofVariable = (name: string, value: string): ReadonlyArray<Line> => {
  const [first, ...later] = value.split("\n")
  return [assignment(`${name}=${first}`, `${name}=`, name), ...later.map(continuation)]
}

/** Whether a text has a token in it, or a secret's name followed by a value. */
export const holdsSecret = (text: string): boolean =>
  (text.match(/\w+(?=["']? ?[:=,] ?["']?[^\s"'#$])/g) ?? []).some(SecretName.isSecret) || Shield.find(text).length > 0

/** Whether a line, or what a filter has left of it, shows more than a name or an ordinary comment. */
export const isSecret = ({ text, kind, harmless }: Line): boolean =>
  kind === "Comment" ? holdsSecret(text) : /[^\s"'`,{}[\]]/.test(text) && !harmless.includes(text.trim())
