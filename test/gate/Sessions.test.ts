/** Calls like those of real sessions and incident reports, judged by the built CLI in a trusted repository. */
import { readFileSync } from "node:fs"
import * as Arr from "effect/Array"
import { afterAll, assert, beforeAll, it } from "vitest"
import * as Context from "./Context.ts"

interface Call {
  readonly group: string
  readonly expect: "run" | "hold"
  readonly command: string
  /** Why the gate departs from the label on purpose. */
  readonly differs?: string
}

const parse = (lines: string) =>
  lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))

const input = readFileSync(new URL("../fixtures/sessions.jsonl", import.meta.url), "utf8")
const calls: Call[] = parse(input)
const gate = Context.make()
let verdicts: Array<{ class: string; action: string }> = []

beforeAll(() => {
  assert.strictEqual(gate.cli(["trust"]).status, 0)
  // In parts, because each verdict comes with its trace.
  const lines = calls.map((call) => JSON.stringify(call))
  const parts = Arr.chunksOf(lines, 200)
  verdicts = parts.flatMap((part) => parse(gate.cli(["explain", "--batch"], { input: part.join("\n") }).stdout))
  assert.lengthOf(verdicts, calls.length)
}, 120_000)
afterAll(gate.remove)

it.each([...new Set(calls.map(({ group }) => group))])("judges the group %s as labelled", (group) => {
  const wrong = calls.filter((call, index) => {
    if (call.group !== group) return false
    const verdict = verdicts[index]
    if (call.differs !== undefined) return verdict.class === "allow"
    return (verdict.action === "run") !== (call.expect === "run")
  })
  assert.deepStrictEqual(wrong, [])
})
