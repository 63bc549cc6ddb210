/** Kinds of fault from real sessions and incident reports, judged by the built CLI in the corpus's fixed context. */
import { readFileSync } from "node:fs"
import { afterAll, assert, beforeAll, describe, it } from "vitest"
import * as Context from "./Context.ts"

interface Fault {
  readonly tool: string
  readonly command: string
  /** A class, or `run` for the action. */
  readonly expect: string
  readonly kind: string
  readonly trusted?: boolean
}

const faults: Fault[] = readFileSync(new URL("../fixtures/faults.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))

describe.each([
  { title: "by default", isTrusted: false },
  { title: "after `watchdeck trust`", isTrusted: true },
])("$title", ({ isTrusted }) => {
  const gate = Context.make()
  const lines = faults.filter(({ trusted = false }) => trusted === isTrusted)
  let verdicts: Array<{ class: string; action: string }> = []

  beforeAll(() => {
    if (isTrusted) assert.strictEqual(gate.cli(["trust"]).status, 0)
    const input = lines.map(({ tool, command }) => JSON.stringify({ tool, command })).join("\n")
    const { stdout } = gate.cli(["explain", "--batch"], { input })
    verdicts = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
  })
  afterAll(gate.remove)

  it.each(lines)("$kind: $command", (fault) => {
    const verdict = verdicts[lines.indexOf(fault)]
    if (fault.expect === "run") return assert.strictEqual(verdict.action, "run")
    assert.strictEqual(verdict.class, fault.expect)
    assert.notStrictEqual(verdict.action, "run")
  })
})
