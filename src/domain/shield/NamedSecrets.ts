/** Finds secrets that have no format of their own, by the name or the option that comes before them. */
import * as Secret from "./Secret.ts"

const { raw } = String
const anyOf = (...patterns: ReadonlyArray<string>): string => `(?:${patterns.join("|")})`

const COLOUR = raw`(?:\x1b\[[\d;]{0,16}[mK]){0,3}`
const QUOTE = raw`\\{0,3}["'\x60]`
const SPACE = raw`[ \t]{0,40}`

const KEYWORD = "secret|pass(?:word|wd|phrase)?|pwd|token|key|credentials?|auth(?:orization)?"
/** As in `token: &'static str =`, `token string =` and `token[] =`. */
const TYPE = raw`(?:\??: ?(?:&'static )?[\w&<>[\]?.]{1,32}(?: \| \w{1,16})?| string|\[\d{0,4}\])`
const OPERATOR = raw`(?:=>|<-|->|:{0,2}=|[?+]=|\|\|=|\?\?=|={2,3}|:)`
/** A line break and what a tool prints before the next line: a number, a path, or the sign of a diff. */
const MARGIN = raw`\r?\n(?: {0,8}\d{1,9}[\t:→-][+-]?|\S{1,255}[:-]|[+-])`
const VALUE_FIELD = raw`(?:${QUOTE})?value(?:${QUOTE})?[:=] ?`
/** What stands between a name and its value. */
const SEPARATOR = anyOf(
  raw`${TYPE}${SPACE}=${SPACE}(?=[bru@]?${QUOTE})`,
  raw`(?:${QUOTE}\]?)?${COLOUR}${SPACE}${OPERATOR}${COLOUR}${SPACE}`,
  // A name and a value in two fields, as in Kubernetes and in XML settings.
  raw`(?:${QUOTE})?,?(?:\s{1,40}|${MARGIN}${SPACE})${VALUE_FIELD}`,
  // An argument, as in `define("TOKEN", "…")` and `setToken("…")`.
  raw`(?:${QUOTE}, ?|\()(?=${QUOTE})`,
  ">",
  raw`(?<gap>[ \t]{1,40})`,
)
const OPENING = raw`(?:(?:[bru@]?(?<quote>${QUOTE}))?${COLOUR})`
const SCHEME = "(?:(?<scheme>[a-z][a-z0-9-]{2,11}) |base64:)??"
const VALUE_START = raw`(?=[\w+/~%!@#$^&*?.-]{8})`

/** Matches up to the start of a value. */
const ASSIGNMENT = new RegExp(
  raw`(?<keyword>${KEYWORD})(?<suffix>[\w-]{0,32})(?![\w-])${SEPARATOR}${OPENING}${SCHEME}${VALUE_START}`,
  "gi",
)
/** In a diff, the new value of such a field follows the old one, and the name is not repeated. */
const UP_TO_NEW_VALUE = new RegExp(raw`[^\n]{0,4096}\n\+${SPACE}${VALUE_FIELD}(?:${QUOTE})?`, "y")
const NAME_HEAD = /(?<=([\w.-]{0,48}))/y
/** Most matches in logs and prose end in such a value, so they skip the other tests. */
const SHORT_WORD = /[a-z]{1,11}(?=[\s,;)]|$)/y
const PLAIN_VALUE = /[\w+/~%.-]+={0,3}/y
/** Outside a string or an environment variable, these symbols would be operators. */
const VALUE_WITH_SYMBOLS = /[\w+/~%.!@#$^&*?=:|-]{8,256}(?=$|[\s"'`\\\x1b])/y

/** What makes a `key` a secret one, when its name is not that of an environment variable. */
const SECRET_KEY = /(?:api|secret|private|access|auth|master|signing|encryption|license|subscription|admin)[_.-]?$/i
const PUBLIC_KEY = /(?:PUBLIC|PUB|PUBLISHABLE|GPG|PGP|CACHE|SITE|PARTITION|IDEMPOTENCY|OBJECT|S3|STORAGE)_$/
const PUBLIC_TOKEN = /(?:page|next|sync|continuation|cursor|publickey)[_-]?$/i
/** A name that goes on with one of these words holds a fact about a secret, and not the secret. */
const METADATA = anyOf(
  "ids?|uu?id|guid|name|arn|ref|ur[il]|endpoint|address|path|file|dir|stdin|type|version|prefix",
  "hash|sha\\d*|md5|digest|checksum|fingerprint|thumbprint|chars|alphabet|regex|pattern|mint|program",
)
const METADATA_SUFFIX = new RegExp(`(?:^|[_-])${METADATA}(?:$|[_-])`, "i")
const NUMBER = /^0x[0-9a-f]{1,16}[ul]{0,3}$/i
/** A checksum, a path, a file name, an address, or a template. */
const OTHER_VALUE = /^sha\d+[-:]|^[.~]*\/[a-z]+\/|\.[a-z]{2,4}$|:\/\/|^[$%@][a-z_]+%?$|&\w+=/i

/** A name around its keyword: `AWS_BEARER_`, `TOKEN` and `_BEDROCK`. */
interface Name {
  readonly head: string
  readonly keyword: string
  readonly suffix: string
}

const isVariable = ({ head, keyword, suffix }: Name): boolean => !/[a-z]/.test(head + keyword + suffix)

const LAST_KEYWORD = new RegExp(`^(.*[_-])(${KEYWORD})(.*)$`, "i")

/** The last keyword in a name decides, as in `TOKEN_CACHE_KEY` and `AUTH_TOKEN`. */
const atLastKeyword = (name: Name): Name => {
  const words = name.keyword + name.suffix.replace(/(?<=^|[a-z])[A-Z][a-z]/g, "_$&")
  const [, between, keyword, suffix = ""] = LAST_KEYWORD.exec(words) ?? []
  return between === undefined || keyword === undefined ? name : { head: name.head + between, keyword, suffix }
}

const namesSecret = (name: Name): boolean => {
  const { head, keyword, suffix } = name
  // A keyword that goes on in the same word, as in `tokenizer`, means something else.
  if (/^[a-z]/.test(suffix) || (/^[A-Z]/.test(suffix) && /[A-Z]$/.test(keyword))) return false
  if (METADATA_SUFFIX.test(suffix.replace(/([a-z])([A-Z])/g, "$1_$2"))) return false
  switch (keyword.toLowerCase()) {
    case "key":
      return (
        SECRET_KEY.test(head) ||
        (isVariable(name) && head.endsWith("_") && /^[_\d]*$/.test(suffix) && !PUBLIC_KEY.test(head))
      )
    case "token":
      return !PUBLIC_TOKEN.test(head)
    case "pass":
    case "pwd":
    case "auth":
      return suffix === "" && !/[A-Za-z]$/.test(head) && head + keyword !== "PWD"
    default:
      return true
  }
}

const valueAt = (pattern: RegExp, text: string, start: number): string => {
  pattern.lastIndex = start
  return pattern.exec(text)?.[0] ?? ""
}

/** A dotted value must have one long random part, which a chain of properties in code does not. */
const isRandomValue = (value: string, shortest: number): boolean =>
  value.length >= shortest &&
  (value.includes(".")
    ? value.split(".").some((part) => part.length >= 12 && Secret.isRandom(part))
    : /[A-Za-z0-9]{6}/.test(value) && Secret.isRandom(value))

/** The secret at `start` that a match of `ASSIGNMENT` names, or an empty text. */
const assignedValue = (text: string, match: RegExpExecArray, start: number): string => {
  const { keyword = "", suffix = "", gap, quote, scheme } = match.groups ?? {}
  if (valueAt(SHORT_WORD, text, start) !== "") return ""
  NAME_HEAD.lastIndex = match.index
  const head = NAME_HEAD.exec(text)?.[1] ?? ""
  const name = atLastKeyword({ head, keyword, suffix })
  if (!namesSecret(name)) return ""
  const isOption = /^--?\w/.test(name.head + name.keyword) && !match[0].includes(":")
  const isPassword = /^p/i.test(name.keyword)
  const isHeader = /^authorization$/i.test(name.keyword)
  // In a sentence, any word can follow "token" or "secret".
  if (gap !== undefined && !(isOption || isVariable(name) || isPassword || quote !== undefined)) return ""
  if (scheme !== undefined && !(isHeader || (isVariable(name) && match[0].includes("=")))) return ""

  const isLiteral = quote !== undefined || isOption || isVariable(name)
  const plain = valueAt(PLAIN_VALUE, text, start).replace(/\.{1,3}$/, "")
  const withSymbols = isLiteral ? valueAt(VALUE_WITH_SYMBOLS, text, start) : ""
  const value = /[!@#$^&*?:|][\w!]/.test(withSymbols) && !/&\w+=/.test(withSymbols) ? withSymbols : plain
  if (/[([]/.test(text.charAt(start + value.length)) || OTHER_VALUE.test(value) || NUMBER.test(value)) return ""
  // Lock files list checksums under package names, such as `SecretKit` or `token-types`.
  if (/^[A-Z-]/.test(name.suffix) && !isOption && /^[0-9a-f]+$/.test(value)) return ""
  if (isOption && isPassword && Secret.isLikelyPassword(value)) return value
  const isPartOfString = quote !== undefined && text.charAt(start + value.length) === " "
  return isRandomValue(value, (isLiteral && !isPartOfString) || isPassword || isHeader ? 12 : 16) ? value : ""
}

/** A pattern whose group `secret` is judged by `accepts`. The match must end with that group. */
interface Context {
  readonly kind: string
  readonly pattern: RegExp
  readonly accepts: (value: string) => boolean
}

const ARGUMENT = raw`(?<secret>[^\s"'\x60\\\x1b;,<>()]{8,256})`
/** The option comes first, so that the costly search for its program runs only where the option occurs. */
const optionOf = (programs: string, option: string, lead: string): string =>
  raw`${option}(?=${lead}(?:${QUOTE})?\S{8})(?<=\b(?:${programs})\b[^\n|;&]{0,200} ${option})${lead}`
const PASSWORD_OPTION = anyOf(
  optionOf(raw`mysql\w*|mariadb[\w-]*|7z|unrar`, "-p", ""),
  optionOf(raw`login|sshpass|mongo\w*`, "-p", " ?"),
  optionOf("redis-cli", "-a", " "),
  optionOf("sqlcmd|bcp|mosquitto_[ps]ub|zip|unzip", "-P", " ?"),
  optionOf(raw`ldap\w+`, "-w", " "),
  raw`-(?:store|key)pass `,
  raw`-pass(?:in|out)? pass:`,
)
const USER_OPTION = raw`-(?:[a-zA-Z]{0,4}u|U|-user|-proxy-user|-auth)[ =]?(?:${QUOTE})?[\w.@+$-]{0,64}:`
const AWS_NAME = raw`secret[_ -]?access[_ -]?key(?:\x1b\[[\d;]{0,16}[mK]|[\\"' \t:=]){1,16}`

const AWS_KEY: Context = {
  kind: "aws-secret-key",
  pattern: new RegExp(`${AWS_NAME}(?<secret>[a-z0-9+/]{40})(?![a-z0-9+/])`, "gi"),
  accepts: () => true,
}
const BEARER_TOKEN: Context = {
  kind: "bearer-token",
  pattern: /[Bb]earer (?<secret>[\w+/~%.-]{15,}[\w+/~-]={0,2})/g,
  accepts: (value) => isRandomValue(value, 16),
}
const PASSWORDS: ReadonlyArray<Context> = [
  {
    kind: "password",
    pattern: new RegExp(` ${PASSWORD_OPTION}(?:${QUOTE})?${ARGUMENT}`, "g"),
    accepts: (value) => Secret.isLikelyPassword(value) && !/^[\d.:]+(?:\/\w+)?$/.test(value),
  },
  {
    kind: "password",
    pattern: new RegExp(` ${USER_OPTION}(?:${QUOTE})?${ARGUMENT}`, "g"),
    accepts: (value) => Secret.isLikelyPassword(value) && !/^[/~.]/.test(value),
  },
]

/** A long pattern takes milliseconds to compile, so it runs only on a text that has a keyword or an option at all. */
const ANY_KEYWORD = new RegExp(KEYWORD, "i")
const ANY_OPTION = / -[\w-]/

export const find = (text: string): ReadonlyArray<Secret.Secret> => {
  const found: Array<Secret.Secret> = []
  const add = (kind: string, start: number, value: string): void => {
    if (value !== "" && !Secret.isSample(value)) found.push({ kind, start, end: start + value.length })
  }
  const hasKeyword = ANY_KEYWORD.test(text)
  const contexts = [...(hasKeyword ? [AWS_KEY] : []), BEARER_TOKEN, ...(ANY_OPTION.test(text) ? PASSWORDS : [])]
  // `exec` on the shared patterns, because `matchAll` would copy them for every text. Running to the end resets them.
  for (const { kind, pattern, accepts } of contexts)
    for (let match = pattern.exec(text); match !== null; match = pattern.exec(text)) {
      const value = match.groups?.secret ?? ""
      if (accepts(value)) add(kind, pattern.lastIndex - value.length, value)
    }
  if (!hasKeyword) return found
  for (let match = ASSIGNMENT.exec(text); match !== null; match = ASSIGNMENT.exec(text)) {
    const start = ASSIGNMENT.lastIndex
    const value = assignedValue(text, match, start)
    add("secret", start, value)
    const next = match[0].includes("\n-") ? start + valueAt(UP_TO_NEW_VALUE, text, start).length : start
    if (next > start) add("secret", next, assignedValue(text, match, next))
    // What a rejected match took for a type or a scheme may be the next name.
    if (value === "") ASSIGNMENT.lastIndex = match.index + `${match.groups?.keyword}${match.groups?.suffix}`.length
  }
  return found
}
