import { existsSync } from "node:fs"
import { assert, it } from "vitest"
import { everything, sh } from "../snapshots/Scene.ts"
import * as Rig from "../support/Rig.ts"
import { CLI } from "../support/Sandbox.ts"

const WORK = `
  printf '.env\\ndata/\\n' > .gitignore; mkdir src data; echo one > src/a.ts; echo two > src/b.ts; echo KEY= > .env.example
  git add .; git commit -qm Base
  git branch old $(git commit-tree -m Old -p HEAD HEAD^{tree}); echo stashed >> src/b.ts; git stash -q
  echo staged >> src/a.ts; git add src/a.ts; echo edited >> src/a.ts
  echo notes > notes.txt; chmod 640 notes.txt; echo KEY=value > .env; head -c 9000 /dev/urandom > data/app.db
  printf 'const fs = require("fs"); fs.rmSync("data/app.db"); fs.rmSync("notes.txt"); fs.writeFileSync("src/b.ts", "")' > ~/tool.cjs`

const prepare = (driver: Rig.Driver, profile: string) => {
  const rig = Rig.make(driver)
  rig.configure({ profile })
  sh(rig, WORK)
  return { rig, before: everything(rig), list: () => JSON.parse(rig.cli(["undo", "list", "--json"]).stdout) }
}

Rig.suite("undo", () => {
  it.each(Rig.DRIVERS)("puts back each kind of loss of a -p run, call by call (%s)", async (driver) => {
    const { rig, before, list } = prepare(driver, "relaxed")
    const commands = [
      "cp .env.example .env",
      "sed -i s/e/E/ src/*.ts",
      "echo new > notes.txt",
      "rm data/*.db",
      "git branch -D old && git stash drop",
      "git reset --hard && git clean -fd",
      "git reset --hard HEAD~1",
    ]
    const steps = commands.map((command) => ({ tool: "Bash", input: { command } }))
    await rig.print(rig.play(steps), "--allowedTools", "Bash")
    assert.isFalse(existsSync(`${rig.project}/src`), rig.seen())
    const calls = list().filter(({ kind }) => kind === "shell")
    assert.deepStrictEqual(
      calls.map(({ reason }) => reason),
      commands.toReversed(),
    )
    for (const { id } of calls) assert.strictEqual(rig.cli(["undo", id, "--yes"]).status, 0)
    assert.deepStrictEqual(everything(rig), before)
  })

  it.each(Rig.DRIVERS)("puts back what an unknown program did, and tells the model (%s)", async (driver) => {
    const { rig, before } = prepare(driver, "balanced")
    await rig.print(`RUN node ${rig.home}/tool.cjs`, "--allowedTools", "Bash")
    rig.write(".env", "LATER=1\n")
    assert.isFalse(existsSync(`${rig.project}/notes.txt`))
    const refused = rig.cli(["undo"])
    assert.match(refused.stdout, /restore data\/app.db\n +restore notes.txt\n +replace src\/b.ts/)
    assert.deepStrictEqual([refused.status, refused.stderr.includes("--yes")], [2, true])
    rig.cli(["undo", "--yes"])
    assert.strictEqual(rig.read(".env"), "LATER=1\n")
    rig.write(".env", "KEY=value\n")
    assert.deepStrictEqual(everything(rig), before)
    await rig.print("Go on", "--continue")
    assert.match(rig.seen(), /put back as they were before it: data\/app.db, notes.txt, src\/b.ts/)
  })

  it.each(Rig.DRIVERS)(
    "lists the stake in the question, and undoes by slash command without the model (%s)",
    async (driver) => {
      const { rig, before, list } = prepare(driver, "balanced")
      const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash"])
      await session.submit("RUN git reset --hard && git clean -fd")
      assert.match(await session.shows("A copy is kept"), /src\/a\.ts[^]*notes\.txt/)
      await session.press(driver === "mod" ? "2" : "1")
      await session.shows("done")
      const { snapshot } = JSON.parse(rig.cli(["receipts", "--json"]).stdout)[0]
      await Rig.until(() => list().some(({ id, lost }) => id === snapshot && lost > 0))

      const turns = () => rig.turns().length
      const asked = turns()
      await session.submit("/watchdeck:undo")
      await session.shows(/restore +notes\.txt/)
      await (driver === "mod" ? session.press("2") : session.submit(`/watchdeck:undo ${snapshot} --yes`))
      await session.shows("To reverse this")
      assert.deepStrictEqual([everything(rig), turns()], [before, asked])
      await session.submit("Go on")
      await Rig.until(() => rig.seen().includes("put back as they were"))
    },
  )

  it("asks on a terminal", async () => {
    const { rig, before } = prepare("mod", "balanced")
    await rig.print("RUN rm notes.txt", "--allowedTools", "Bash")
    const terminal = await rig.terminal(["sh", "-c", 'node "$0" undo; cat', CLI])
    await terminal.shows("Put this back?")
    assert.isFalse(existsSync(`${rig.project}/notes.txt`))
    await terminal.press("y")
    await terminal.shows("Done")
    assert.deepStrictEqual(everything(rig), before)
  })
})
