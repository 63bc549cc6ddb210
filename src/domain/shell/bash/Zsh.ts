/** Rewrites the syntax that only zsh has as Bash that runs the same commands, so that one reader serves both. */

/** A longer line is left as it is, to limit the time that the patterns take. */
const MAX_LENGTH = 16 * 1024

const HERE_DOCUMENT = /<<-?\s*["'\\]?(\w+)[^]*?\n\s*\1(?=\n|$)/
const QUOTED = /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]/
const COMMENT = /(?<=^|\s)#.*/

/** Each rewrite keeps every command. Glob qualifiers that run code, `e` and `+`, are left to fail as syntax errors. */
const rewrites = (): ReadonlyArray<readonly [zsh: RegExp, bash: string]> => [
  // `*.ts(N)`, `**/*(.om[1,3])`
  [/(?<=[\w*?/\]}\0])\((?:#q)?(?:[-./@=*%^,a-df-zA-Z\d[\]]|\+\d|:[a-z])+\)(?=[\s;&|)]|$)/g, ""],
  // `diff =(a) =(b)`
  [/(?<=\s)=\(/g, "<("],
  // `a &|`, and `;|` in a case
  [/&\|/g, "&"],
  [/;\|/g, ";&"],
  // `foreach f (a b) … end`
  [/\bforeach (\w+) \(([^()\n]*)\)[;\s]*([^]*?[;\n]\s*)end\b/g, "for $1 in $2; do $3done"],
  // `for f (a b)`, `for key value in …`
  [/\bfor (\w+) \(((?:[^()\n]|\([^()\n]*\))*)\) *;?/g, "for $1 in $2;"],
  [/\bfor (\w+)(?: (?!in\b)\w+)+ in\b/g, "for $1 in"],
  // `repeat 3 do … done`
  [/\brepeat (\S+?);?\s+do\b/g, "for _ in $1; do"],
  // A loop without `do`, whose body is a group or one command
  [/\b(for \w+ in [^;\n]*;) *\{([^{}]*?);?\s*\}/g, "$1 do $2; done"],
  [/\b(for \w+ in [^;\n]*;)(?!\s*do\b) *([^;\n]+)/g, "$1 do $2; done"],
  // `if [[ … ]] { … }`
  [/\bif (\[\[[^\n]*?\]\]) \{([^{}]*?);?\s*\}/g, "if $1; then $2; fi"],
  // `do;`, `then;`
  [/(?<=[;\n]\s?)(do|then|else) *;/g, "$1 "],
  // `() { … } a`, a function without a name that is called at once
  [/(?<=^|[;&\n] ?)\(\) *(\{[^{}]*\})/g, "anonymous() $1; anonymous"],
  // `{ … } always { … }`, and a group that ends without a semicolon
  [/\} always \{/g, "}; {"],
  [/(?<=[^\s;&]) +\}(?=[\s;&|)]|$)/g, "; }"],
]

/** `src/(a|b).ts` names the same files as `src/{a,b}.ts`. */
const withBraces = (code: string): string =>
  code.replace(/(?<=[\w/.])\(([\w.*-]+(?:\|[\w.*-]+)+)\)/g, (_, choices: string) => `{${choices.replaceAll("|", ",")}}`)

export const toBash = (source: string): string => {
  if (source.length > MAX_LENGTH || source.includes("\0")) return source
  // Text is set aside, so that only code is rewritten.
  const texts: Array<string> = []
  const anyText = new RegExp([HERE_DOCUMENT, QUOTED, COMMENT].map((part) => part.source).join("|"), "g")
  const code = source.replace(anyText, (text) => `\0${texts.push(text) - 1}\0`)
  return rewrites()
    .reduce((line, [zsh, bash]) => line.replace(zsh, bash), withBraces(code))
    .replace(/\0(\d+)\0/g, (_, index: string) => texts[Number(index)] ?? "")
}
