import { afterAll, assert, describe, it } from "vitest"
import * as Catalogue from "../../src/domain/gate/Catalogue.ts"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

it("every rule has an id of its own", () =>
  assert.strictEqual(new Set(Catalogue.builtIn.map(({ id }) => id)).size, Catalogue.builtIn.length))

describe.each(Catalogue.builtIn)("$id", ({ id, docs, advice }) => {
  it("agrees with its own examples", async () => {
    assert.isNotEmpty(docs?.matches)
    assert.isNotEmpty(docs?.ignores)
    const firing = []
    for (const example of [...docs.matches, ...docs.ignores])
      if ((await gate.rulesOf(example)).includes(id)) firing.push(example)
    assert.deepStrictEqual(firing, docs.matches)
  })

  it("offers only replacements that pass the gate", async () => {
    for (const { replacement } of Object.values(advice))
      for (const [, command] of replacement.matchAll(/`([^`]+)`/g))
        assert.deepStrictEqual(await gate.rulesOf(command), [], command)
  })
})
