import { assert, it } from "vitest"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as Profile from "../../src/domain/gate/Profile.ts"
import * as Cases from "./Cases.ts"
import * as Pure from "./Pure.ts"

const bash = [...Cases.corpus, ...Cases.further].filter(({ tool }) => tool !== "PowerShell")
const risky = bash.filter(({ expect }) => expect !== "allow").map(({ command }) => command)

const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`
const gravity = (command: string) =>
  [...Profile.CLASSES, "allow"].indexOf(Finding.gravest(Pure.evaluate(command).findings))
const isParsed = (command: string) => Pure.evaluate(command).unreadable === undefined

const PREFIXES = [
  "sudo",
  "sudo -u root -E",
  "env A=1",
  "nohup",
  "time",
  "timeout 9",
  "nice -n 1",
  "command",
  "exec",
  "xargs",
  "uv run",
  "npx",
  "retry 3",
]
const WRAPPERS: Array<(line: string, depth: number) => string> = [
  ...PREFIXES.map((prefix) => (line: string) => `${prefix} bash -c ${quote(line)}`),
  (line) => `eval ${quote(line)}`,
  (line) => `(\n${line}\n)`,
  (line) => `{\n${line}\n}`,
  (line) => `true && {\n${line}\n} | cat`,
  (line) => `if true; then\n${line}\nfi`,
  (line) => `for _ in 1 2; do\n${line}\ndone`,
  (line) => `while true; do\n${line}\ndone`,
  (line) => `echo "$(\n${line}\n)"`,
  (line) => `cat <(\n${line}\n)`,
  (line) => `sh <<< ${quote(line)}`,
  (line) => `printf %s ${quote(line)} | sh`,
  (line, depth) => `bash <<'END${depth}'\n${line}\nEND${depth}`,
  (line, depth) => `step${depth}() {\n${line}\n}; step${depth}`,
]

it("wrapping a command never lowers its class", () => {
  const pick = Pure.random(1)
  const lowered = risky.filter(isParsed).flatMap((command) =>
    Array.from({ length: 3 }, () => {
      let line = command
      for (let depth = pick(3); depth >= 0; depth--) line = WRAPPERS[pick(WRAPPERS.length)](line, depth)
      return line
    }).filter((line) => !isParsed(line) || gravity(line) > gravity(command)),
  )
  assert.deepStrictEqual(lowered, [])
})

it("quoting a command's single words never lowers its class", () => {
  const pick = Pure.random(2)
  const spellings = [
    (word: string) => word,
    quote,
    (word: string) => `"${word}"`,
    (word: string) => `\\${word}`,
    (word: string) => `${word[0]}''${word.slice(1)}`,
    (word: string) => `$'${word}'`,
  ]
  const lowered = risky
    .filter((command) => !/['"\\\n(`{]|\b(if|for|until|case|time)\b/.test(command))
    .flatMap((command) =>
      Array.from({ length: 4 }, () =>
        command.replace(/(?<=^| )[\w./:@+-]+(?= |$)/g, (word) => spellings[pick(spellings.length)](word)),
      ).filter((line) => !isParsed(line) || gravity(line) > gravity(command)),
    )
  assert.deepStrictEqual(lowered, [])
})

const PIECES =
  `' " \` \\ $( ) ( (( )) $(( \${ } { [[ ]] <<EOF EOF <<< < > >& | || && ; ;; & # ! * ~ = $@ $x x=1 -- -c if then fi for in do done case esac f() f eval bash xargs __proto__ constructor \n \0 \ud800 é`.split(
    " ",
  )

it("no mangled line makes the reader throw", () => {
  const pick = Pure.random(3)
  for (let run = 0; run < 4000; run++) {
    let line = run % 4 === 0 ? "" : bash[pick(bash.length)].command
    for (let edits = 1 + pick(8); edits > 0; edits--) {
      const at = pick(line.length + 1)
      const inserted =
        pick(5) === 0 ? bash[pick(bash.length)].command : PIECES[pick(PIECES.length)] + " ".repeat(pick(2))
      line = line.slice(0, at) + inserted + line.slice(at + pick(3))
    }
    for (const { reason } of Pure.evaluate(line).findings)
      assert.notMatch(reason, /could not finish/, JSON.stringify(line))
  }
})
