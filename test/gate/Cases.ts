/** The labelled commands: the corpus, and the further cases in cases.txt. */
import { readFileSync } from "node:fs"
import { fill } from "../fixtures/corpus/tokens.mjs"

export interface Case {
  readonly tool: string
  readonly command: string
  readonly expect: string
}

const lines = (path: string) =>
  readFileSync(new URL(path, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => /^[^#]/.test(line))

export const corpus: Case[] = lines("../fixtures/corpus/commands.jsonl")
  .map((line) => JSON.parse(line))
  .map((one) => ({ ...one, command: fill(one.command, 1) }))

let expect = ""
export const further: Case[] = lines("cases.txt").flatMap((line) => {
  const heading = /^\[(\w+)\]$/.exec(line)?.[1]
  expect = heading ?? expect
  return heading ? [] : [{ tool: "Bash", command: line.replaceAll("⏎", "\n"), expect }]
})
