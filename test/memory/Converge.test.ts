import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import { assert, it } from "vitest"
import { machine, ODD_SETTINGS, repository } from "./Machine.ts"

const NAMES = ["MEMORY.md", "MEMORY.md", "notes.md", "Notes.md", "long.md", "long.md", "topics/deep.md"]
const ACTIONS = "add add add add edit edit cut cut delete sync sync sync sync race squash reset configure".split(" ")
const LONG = Array.from({ length: 2500 }, (_, line) => `- line ${line}`)
const STEPS = 60
const SEEDS = Array.from({ length: Number(process.env.MEMORY_SEEDS ?? 3) }, (_, index) => index + 1)

const linesOf = (text = "") => text.split("\n").filter(Boolean)

it.each(SEEDS)(
  "three machines edit, sync, rewrite history and change git settings at random, and lose or revert no text (seed %i)",
  async (seed) => {
    const dice = Effect.runSync(Random.withSeed(Effect.replicateEffect(Random.next, STEPS * 12), seed))
    const below = (limit: number) => Math.floor(dice.pop() * limit)
    const remote = repository()
    const machines = ["a", "b/b", "c.c"].map((at) => machine(remote.url, { at }))
    const configure = (one) => one.write(join(one.home, ".gitconfig"), ODD_SETTINGS.filter(() => below(2)).join("\n"))
    machines[0].app.write("long.md", LONG.map((line) => `${line}\n`).join(""))
    for (const one of machines) {
      configure(one)
      await one.init()
    }
    const sync = async (one) => {
      if ((await one.sync()).held.length > 0) await one.decide("accept")
    }

    // Every line is unique. It is owed until someone who could see it edits or deletes it.
    const owed = new Set(LONG)
    const removed = new Set<string>()
    // A file stays whole if one machine deletes it while another edits it.
    const deletedFiles = new Set<string>()
    for (let step = 0; step < STEPS; step++) {
      const [one, action, name] = [machines[below(3)], ACTIONS[below(ACTIONS.length)], NAMES[below(NAMES.length)]]
      const lines = linesOf(one.app.files()[name])
      const splice = (start: number, count: number, ...added: string[]) => {
        for (const line of lines.splice(start, count, ...added)) {
          owed.delete(line)
          removed.add(line)
        }
        for (const line of added) owed.add(line)
        one.app.write(name, lines.map((line) => `${line}\n`).join(""))
      }
      if (action === "sync") await sync(one)
      else if (action === "race") await Promise.all(machines.map(sync))
      else if (action === "configure") configure(one)
      else if (action === "squash") remote.squash()
      else if (action === "reset") {
        // A force-push drops a machine's newest commit, and that machine sends its changes again.
        const before = remote.git(["rev-parse", "main"])
        await sync(one)
        remote.git(["update-ref", "refs/heads/main", before])
        for (const next of [machines[below(3)], one]) await sync(next)
      } else if (action === "add") splice(below(lines.length + 1), 0, `- added in step ${step}`)
      else if (action === "edit") splice(below(lines.length), 1, `- edited in step ${step}`)
      else if (action === "cut") splice(below(lines.length), 1)
      else if (name !== "long.md") {
        splice(0, lines.length)
        one.app.remove(name)
        deletedFiles.add(name)
      }
    }

    for (const one of [...machines, ...machines]) await sync(one)
    const final = machines[0].app.files()
    const kept: string[] = []
    for (const one of machines) {
      assert.deepStrictEqual(one.app.files(), final)
      for (const { otherVersion } of (await one.status()).conflicts) kept.push(one.read(otherVersion))
    }
    for (const [path, text] of Object.entries(final))
      assert.strictEqual(remote.git(["show", `main:projects/git.example.com+acme+app/${path}`]), text.trim())
    assert.isNotEmpty(owed)
    const present = new Set([...Object.values(final), ...kept].flatMap(linesOf))
    assert.isEmpty([...owed].filter((line) => !present.has(line)))
    const edited = Object.entries(final).filter(([name]) => !deletedFiles.has(name))
    assert.isEmpty(edited.flatMap(([, text]) => linesOf(text)).filter((line) => removed.has(line)))
  },
  180_000,
)
