import { existsSync, renameSync } from "node:fs"
import { join } from "node:path"
import { assert, it } from "vitest"
import { machine, memoryOf, ORIGIN, repository } from "../memory/Machine.ts"
import * as Rig from "../support/Rig.ts"

Rig.suite("memory sync", () => {
  it.each(Rig.DRIVERS)("starts when a turn ends, is not waited for, and outlives the session (%s)", async (driver) => {
    const remote = repository()
    const other = machine(remote.url)
    other.app.write("MEMORY.md", "- the other machine deploys on Fridays\n")
    await other.init()
    const rig = Rig.make(driver)
    rig.git("remote", "set-url", "origin", ORIGIN)
    assert.strictEqual(rig.cli(["memory", "init", remote.url]).status, 0)
    memoryOf(rig, rig.project).write("here.md", "learned here\n")

    // The repository holds the push until the test lets it go, or is over.
    const [arrived, released] = [join(remote.home, "arrived"), join(remote.home, "released")]
    const hold = `#!/bin/sh\ntouch "${arrived}"\nwhile [ -e "${arrived}" ] && [ ! -e "${released}" ]; do sleep 0.1; done\n`
    remote.write(join(remote.url, "hooks/pre-receive"), hold, 0o755)

    const { status, stdout } = await rig.print("hello")
    assert.deepStrictEqual([status, stdout.trim()], [0, "done"])
    assert.include(JSON.stringify(rig.requests()), "the other machine deploys on Fridays")
    await Rig.until(() => existsSync(arrived))
    const isRunning = () => JSON.parse(rig.cli(["memory", "status", "--json"]).stdout).isRunning
    assert.isTrue(isRunning())

    remote.write(released, "")
    await Rig.until(() => !isRunning())
    await other.sync()
    assert.strictEqual(other.app.files()["here.md"], "learned here\n")
  })

  it.each(Rig.DRIVERS)("shows a failed sync in the session until one works (%s)", async (driver) => {
    const remote = repository()
    const rig = Rig.make(driver)
    assert.strictEqual(rig.cli(["memory", "init", remote.url]).status, 0)
    renameSync(remote.url, `${remote.url}.away`)
    const session = await rig.terminal(["node", `${rig.plugin}/dist/main.cjs`, "run", "--", "hello"])
    // Without the mod, the host draws the status line only when something happens.
    const redraw = () => driver === "classic" && session.submit("again")
    await Rig.until(() => JSON.parse(rig.cli(["memory", "status", "--json"]).stdout).failure)
    await redraw()
    await session.shows("Memory sync failed")

    renameSync(`${remote.url}.away`, remote.url)
    assert.strictEqual(rig.cli(["memory", "sync"]).status, 0)
    await redraw()
    await session.hides("Memory sync failed")
  })
})
