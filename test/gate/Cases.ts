/** The labelled commands: the corpus, and the further cases in text files. */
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

const labelled = (path: string): Case[] => {
  let expect = ""
  return lines(path).flatMap((line) => {
    const heading = /^\[(\w+)\]$/.exec(line)?.[1]
    expect = heading ?? expect
    const command = fill(line.replace(/^PS /, "").replaceAll("⏎", "\n"), 1)
    return heading ? [] : [{ tool: line.startsWith("PS ") ? "PowerShell" : "Bash", command, expect }]
  })
}

export const further = labelled("cases/further.txt")
export const destructive = labelled("cases/destructive.txt")
export const stacks = labelled("cases/stacks.txt")
export const live = labelled("cases/live.txt")
