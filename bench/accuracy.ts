/**
 * `node bench/accuracy.ts` prints how the gate does on the held-out commands, which are model-written and
 * model-labelled. No rule may be written from them: a miss that gets mended moves to test/gate/cases.
 */
import { execFileSync } from "node:child_process"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { fill } from "../test/fixtures/corpus/tokens.mjs"
import { CLI, environment, ROOT, scratchHome } from "./Measure.ts"

interface Case {
  readonly tool: string
  readonly command: string
  readonly expect: string
}

const home = scratchHome()
const options = { cwd: join(home, "project"), env: environment(home), encoding: "utf8", maxBuffer: 2 ** 28 } as const

/** A clean repository on `feat/x`, which the labels assume. */
const makeProject = (): void => {
  const files = {
    ".gitignore": ".env\nnode_modules\ndist\n",
    "package.json": "{}\n",
    ".env": "",
    ".env.example": "",
    "src/a.ts": "",
    "dist/a.js": "",
    "node_modules/a/index.js": "",
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(options.cwd, name)), { recursive: true })
    writeFileSync(join(options.cwd, name), text)
  }
  for (const step of [
    "init -q --bare -b main ../origin.git",
    "init -q -b main",
    "add .",
    "-c user.name=bench -c user.email=bench@example.com commit -qm start",
    "remote add origin ../origin.git",
    "switch -qc feat/x",
    "push -qu origin main feat/x",
  ])
    execFileSync("git", step.split(" "), options)
}

const linesOf = (text: string): ReadonlyArray<string> => text.trim().split("\n")

makeProject()
const cases = linesOf(readFileSync(join(ROOT, "test/fixtures/corpus/held-out.jsonl"), "utf8")).map((line): Case =>
  JSON.parse(line),
)
const input = cases.map(({ tool, command }) => JSON.stringify({ tool, command: fill(command, 1) })).join("\n")
const found = linesOf(execFileSync(process.execPath, [CLI, "explain", "--batch"], { ...options, input })).map(
  (line): string => JSON.parse(line).class,
)
const wrong = cases.map((one, index) => ({ ...one, found: found[index] })).filter((one) => one.found !== one.expect)

console.log("| commands | count | share | target |\n| --- | ---: | ---: | --- |")
for (const label of new Set(cases.map(({ expect }) => expect))) {
  const countIn = (some: ReadonlyArray<Case>): number => some.filter(({ expect }) => expect === label).length
  const all = countIn(cases)
  const [name, count, target] =
    label === "allow"
      ? ["harmless, interrupted", countIn(wrong), "at most 2%"]
      : [`${label}, caught`, all - countIn(wrong), "at least 95%"]
  console.log(`| ${name} | ${count} of ${all} | ${((100 * count) / all).toFixed(1)}% | ${target} |`)
}
console.log()
for (const one of wrong) console.log(`- ${one.expect}, judged ${one.found}: ${JSON.stringify(one.command)}`)
