import { join } from "node:path"
import { assert, it } from "vitest"
import { pair } from "./Machine.ts"

const killedAt = (one, step: number): boolean => {
  const preload = JSON.stringify(join(import.meta.dirname, "kill-at-step.cjs"))
  const { signal, status, stderr } = one.cli(["memory", "sync"], {
    env: { NODE_OPTIONS: `--require ${preload}`, KILL_AT_STEP: String(step) },
  })
  assert.isTrue(signal === "SIGKILL" || status === 0, stderr)
  return signal === "SIGKILL"
}

it("a kill at each step of a sync loses no memory file, and the next sync finishes the work", async () => {
  const { remote, a, b } = await pair({ "MEMORY.md": "# Index\n", "counter.md": "0\n", "fought.md": "0\n" })
  let step = 0
  for (let wasKilled = true; wasKilled;) {
    step++
    const index = a.app.files()["MEMORY.md"]
    for (const [name, { app }] of Object.entries({ a, b })) {
      app.write("MEMORY.md", `${index}- ${name} ${step}\n`)
      app.write("fought.md", `${name} ${step}\n`)
      app.write(`${name}/${step}.md`, "new\n")
      if (step > 1) app.remove(`${name}/${step - 1}.md`)
    }
    a.app.write("counter.md", `${step}\n`)
    await a.sync()
    const merged = {
      "MEMORY.md": `${index}- b ${step}\n- a ${step}\n`,
      "fought.md": `b ${step}\n`,
      "counter.md": `${step}\n`,
      [`a/${step}.md`]: "new\n",
      [`b/${step}.md`]: "new\n",
    }
    const old = b.app.files()

    wasKilled = killedAt(b, step)
    const left = b.app.files()
    for (const path of Object.keys({ ...old, ...merged })) assert.include([old[path], merged[path]], left[path], path)

    // What the killed sync had already received must not count as an edit that beats a newer one.
    a.app.write("counter.md", `${step} again\n`)
    for (const one of [a, b, a]) await one.sync()
    for (const one of [a, b]) assert.deepStrictEqual(one.app.files(), { ...merged, "counter.md": `${step} again\n` })
    const kept = (await b.status()).conflicts.map(({ otherVersion }) => b.read(otherVersion))
    assert.lengthOf(kept, step)
    assert.include(kept, `a ${step}\n`)
  }
  assert.isAbove(step, 12)
  remote.git(["fsck", "--strict"])
}, 600_000)

it("a kill while a missing folder is being filled again deletes nothing", async () => {
  const files = { "a.md": "a\n", "b.md": "b\n" }
  const { b } = await pair(files)
  for (let step = 1, wasKilled = true; wasKilled; step++) {
    b.app.remove()
    wasKilled = killedAt(b, step)
    assert.isEmpty((await b.sync()).sent)
    assert.deepStrictEqual(b.app.files(), files)
  }
})
