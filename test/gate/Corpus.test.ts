import { afterAll, assert, describe, it } from "vitest"
import * as Cases from "./Cases.ts"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

describe.each(Object.entries(Cases))("%s", (_, cases) => {
  it.each([...new Set(cases.map(({ expect }) => expect))])("every %s line gets that class", async (label) => {
    const wrong = []
    for (const { tool, command } of cases.filter(({ expect }) => expect === label)) {
      const found = await gate.classOf([tool, command])
      if (found !== label) wrong.push(`${tool} ${found}: ${command}`)
    }
    assert.deepStrictEqual(wrong, [])
  })
})
