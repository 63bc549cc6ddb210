/** A call of grep or a similar tool: what it looks for, where, and which lines it prints. */
import * as Result from "effect/Result"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"

export interface Grep {
  readonly program: string
  readonly given: Options.Options
  readonly patterns: ReadonlyArray<string>
  readonly files: ReadonlyArray<Word.Word>
  /** Only files that match one of these are searched. A glob that starts with `!` excludes files. */
  readonly globs: ReadonlyArray<Word.Word>
}

const PATTERNS = "-e -f --regexp --file"
const GLOBS = "--include -g --glob --iglob"
const BEFORE = "-B -C --before-context --context"
const AFTER = "-A -C --after-context --context"
const INVERTED = "-v --invert-match"
const ONLY_MATCHING = "-o --only-matching"
/** Any other option may add lines: each tool has its own context options, and grep accepts abbreviations. */
const ADDS_NO_LINES = `-e -E -F -G -P -i -S -w -x -o -m -n -N -b -h -H -s -a -I -r -R -u -g -c -l -q --regexp --extended-regexp
  --fixed-strings --basic-regexp --perl-regexp --ignore-case --smart-case --word-regexp --line-regexp --only-matching
  --max-count --line-number --no-line-number --no-filename --with-filename --no-heading --no-messages --text --color
  --colour --line-buffered --recursive --hidden --no-ignore --glob --include --exclude --exclude-dir --count --quiet`

export const read = (args: ReadonlyArray<Word.Word>, program: string): Grep => {
  const valued = `${PATTERNS} ${GLOBS} ${BEFORE} ${AFTER} -m -t -T -d --max-count --exclude --exclude-dir --type`
  const given = Options.read(args, valued)
  const { code, files } = Options.scripted(given, PATTERNS)
  const excluded = Options.values(given, "--exclude").map(({ text }) => Word.literal(`!${text}`))
  return { program, given, patterns: code, files, globs: [...Options.values(given, GLOBS), ...excluded] }
}

export const isRecursive = ({ program, given }: Grep): boolean =>
  Names.has("rg ag ack", program) || Options.has(given, "-r -R --recursive")

/** Whether the pattern stops at the `=` of an assignment. */
const isKeyPattern = (pattern: string): boolean =>
  /^\^?[\w[\]*+|()\\^#:-]*=?$/.test(pattern.replace(/\[\^#?=#?\]|\(\?==\)|\.\*\?(?=\(\?==\))/g, "")) &&
  (pattern.startsWith("^") || pattern.endsWith("=") || /^[\w|]+$/.test(pattern)) &&
  !/\\[SK]/.test(pattern)

const printsMatches = ({ program, given }: Grep): boolean =>
  !Options.has(given, "-q -l -c --quiet --silent --count --files --files-with-matches --files-without-match") &&
  // To ripgrep, `-L` means to follow links.
  !(program !== "rg" && Options.has(given, "-L"))

export const isOnlyMatching = ({ given }: Grep): boolean => Options.has(given, ONLY_MATCHING)

export const showsValues = (grep: Grep): boolean =>
  printsMatches(grep) && !(isOnlyMatching(grep) && grep.patterns.every(isKeyPattern))

/** Whether it prints names by their shape. A pattern without a repeat prints no more than was typed. */
export const extractsNames = (grep: Grep): boolean =>
  printsMatches(grep) && !showsValues(grep) && grep.patterns.some((pattern) => /[*+]/.test(pattern))

/** The patterns of a search that prints nothing but the lines that match them. */
export const narrowedTo = ({ given, patterns }: Grep): ReadonlyArray<string> | undefined =>
  given.options.every(({ name }) => Names.has(ADDS_NO_LINES, name)) ? patterns : undefined

/** The variable names, if the search prints only their assignments, as `grep -E '^(HOST|PORT)='` does. */
export const assignments = (grep: Grep): ReadonlyArray<string> | undefined => {
  const names = narrowedTo(grep)
    ?.flatMap((pattern) => pattern.replace(/\\(?=[()|?])/g, "").split(/\|(?=\^)/))
    .map((choice) => /^\^(?:\(export \)\?|export )?(\w+|\([\w|]+\))=(?:\.\*)?$/.exec(choice)?.[1])
  return names?.every((name) => name !== undefined) ? names.flatMap((name) => name.match(/\w+/g) ?? []) : undefined
}

export type Syntax = "fixed" | "basic" | "extended"

const syntaxOf = ({ program, given }: Grep): Syntax => {
  if (program === "fgrep" || Options.has(given, "-F --fixed-strings")) return "fixed"
  const isBasic = /^[gz]?grep$/.test(program) && !Options.has(given, "-E -P --extended-regexp --perl-regexp")
  return isBasic ? "basic" : "extended"
}

/** Translates a pattern to JavaScript's syntax. In grep's basic syntax, a backslash gives `(){}|+?` their meaning. */
const toJavaScript = (pattern: string, syntax: Syntax): string => {
  if (syntax === "fixed") return pattern.replace(/[^\w\s]/g, "\\$&")
  return pattern.replace(/\[:\w+:\]|\\?[^]/g, (sign) => {
    if (sign.startsWith("[:")) return /space|blank/.test(sign) ? "\\s" : "\\w"
    if (/^\\[<>]/.test(sign)) return "\\b"
    return syntax === "basic" && /[(){}|+?]$/.test(sign) ? (sign[1] ?? `\\${sign}`) : sign
  })
}

/** More repeats and groups than this could make a match take long. */
const isQuick = (source: string): boolean =>
  source.length <= 200 &&
  !/\)[*+{]/.test(source) &&
  source.split(/[*+{]/).length <= 3 &&
  source.split(/[?(]/).length <= 5

/** A pattern of grep, sed or awk as a regular expression, unless it is too complex to try here. */
export const expression = (pattern: string, syntax: Syntax): RegExp | undefined => {
  const source = toJavaScript(pattern, syntax)
  return isQuick(source) ? Result.getOrUndefined(Result.try(() => new RegExp(source))) : undefined
}

const compile = (grep: Grep): RegExp | undefined => {
  const { given, patterns } = grep
  const sources = patterns
    .map((pattern) => toJavaScript(pattern, syntaxOf(grep)))
    .flatMap((source) => (source.includes("(") ? source : source.split("|")))
    .filter(isQuick)
  if (sources.length === 0 || sources.length > 32 || Options.has(given, "-f --file -x --line-regexp")) return undefined
  const edge = Options.has(given, "-w --word-regexp") ? "\\b" : ""
  const flags = Options.has(given, "-i --ignore-case") ? "i" : ""
  return Result.getOrUndefined(Result.try(() => new RegExp(`${edge}(?:${sources.join("|")})${edge}`, flags)))
}

/** The search as a regular expression, but only if that covers all of its patterns. */
export const exactly = (grep: Grep): RegExp | undefined =>
  grep.patterns.every((pattern) => expression(pattern, syntaxOf(grep))) ? compile(grep) : undefined

/** A test for the lines that the search prints. If that cannot be worked out, every line passes. */
export const keeps = (grep: Grep): ((line: string) => boolean) => {
  const isPlain = grep.given.options.every(({ name }) => Names.has(ADDS_NO_LINES, name) || Names.has(INVERTED, name))
  const pattern = isPlain ? exactly(grep) : undefined
  const isInverted = Options.has(grep.given, INVERTED)
  return (line) => pattern === undefined || pattern.test(line) !== isInverted
}

/** What the search prints of these lines, or nothing if its pattern is too complex to try here. */
export const select = (grep: Grep, lines: ReadonlyArray<string>): ReadonlyArray<string> => {
  const { given } = grep
  const pattern = compile(grep)
  if (pattern === undefined) return []
  if (Options.has(given, ONLY_MATCHING)) return lines.flatMap((line) => pattern.exec(line)?.[0] ?? [])
  const isInverted = Options.has(given, INVERTED)
  const hits = lines.map((line) => pattern.test(line) !== isInverted)
  const reach = (names: string): number => Number(Options.value(given, names)?.text) || 0
  const [before, after] = [reach(BEFORE), reach(AFTER)]
  return lines.filter((_, index) => hits.slice(Math.max(0, index - after), index + before + 1).includes(true))
}
