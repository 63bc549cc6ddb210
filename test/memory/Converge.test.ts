import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import { assert, it } from "vitest"
import { machine, repository } from "./Machine.ts"

const NAMES = ["MEMORY.md", "MEMORY.md", "notes.md", "topics/deep.md"]
const ACTIONS = ["add", "add", "add", "add", "edit", "edit", "cut", "delete", "sync", "sync", "sync", "race"] as const
const STEPS = 60
const SEEDS = Array.from({ length: Number(process.env.MEMORY_SEEDS ?? 3) }, (_, index) => index + 1)

const linesOf = (text = "") => text.split("\n").filter(Boolean)

it.each(SEEDS)(
  "three machines edit, delete and sync in random order, converge and lose no text (seed %i)",
  async (seed) => {
    const dice = Effect.runSync(Random.withSeed(Effect.replicateEffect(Random.next, STEPS * 4), seed))
    const below = (limit: number) => Math.floor(dice.pop() * limit)
    const remote = repository()
    const machines = ["a", "b/b", "c.c"].map((at) => machine(remote.url, { at }))
    for (const one of machines) await one.init()

    // Every line is unique. It is owed until someone who could see it edits or deletes it.
    const owed = new Set<string>()
    for (let step = 0; step < STEPS; step++) {
      const [one, action, name] = [machines[below(3)], ACTIONS[below(ACTIONS.length)], NAMES[below(NAMES.length)]]
      const lines = linesOf(one.app.files()[name])
      const splice = (start: number, count: number, ...added: string[]) => {
        for (const line of lines.splice(start, count, ...added)) owed.delete(line)
        for (const line of added) owed.add(line)
        one.app.write(name, lines.map((line) => `${line}\n`).join(""))
      }
      if (action === "sync") await one.sync()
      else if (action === "race") await Promise.all(machines.map((each) => each.sync()))
      else if (action === "add") splice(below(lines.length + 1), 0, `- added in step ${step}`)
      else if (action === "edit") splice(below(lines.length), 1, `- edited in step ${step}`)
      else if (action === "cut") splice(below(lines.length), 1)
      else {
        splice(0, lines.length)
        one.app.remove(name)
      }
    }

    for (const one of [...machines, ...machines]) await one.sync()
    const final = machines[0].app.files()
    const kept: string[] = []
    for (const one of machines) {
      assert.deepStrictEqual(one.app.files(), final)
      for (const { otherVersion } of (await one.status()).conflicts) kept.push(one.read(otherVersion))
    }
    for (const [path, text] of Object.entries(final))
      assert.strictEqual(remote.git(["show", `main:projects/git.example.com+acme+app/${path}`]), text.trim())
    assert.isNotEmpty(owed)
    assert.includeMembers([...Object.values(final), ...kept].flatMap(linesOf), [...owed])
  },
)
