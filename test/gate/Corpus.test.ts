import { readFileSync } from "node:fs"
import { afterAll, assert, it } from "vitest"
import { fill } from "../fixtures/corpus/tokens.mjs"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

const corpus = readFileSync(new URL("../fixtures/corpus/commands.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))

it.each(["allow", "secret", "trap", "outward", "destructive"])(
  "the corpus's %s lines get that class",
  async (label) => {
    const lines = corpus.filter(({ expect }) => expect === label)
    assert.isNotEmpty(lines)
    const wrong = []
    for (const { tool, command } of lines) {
      const found = await gate.classOf([tool, fill(command, 1)])
      if (found !== label) wrong.push(`${tool} ${found}: ${command}`)
    }
    assert.deepStrictEqual(wrong, [])
  },
)
