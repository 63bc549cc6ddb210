import { existsSync, readdirSync } from "node:fs"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

Rig.suite("a session's beacon", () => {
  it.each(Rig.DRIVERS)("follows the session and goes with it (%s)", async (driver) => {
    const rig = Rig.make(driver)
    const folder = `${rig.state}/beacons`
    const beacons = () =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith(".json"))
        .map((name) => JSON.parse(rig.read(`${folder}/${name}`)))
    const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash"])
    const first = await Rig.until(() => beacons()[0])
    assert.include(first, { version: 1, driver, status: "idle", cwd: rig.project, branch: "feat/x", attended: true })
    assert.strictEqual(first.terminal.TMUX_PANE, session.pane)
    assert.match(first.processStart, /^\d+$/)

    await session.submit("RUN sleep 2")
    await Rig.until(() => beacons()[0].status === "working" && beacons()[0].tool === "Bash")
    await Rig.until(() => beacons()[0].status === "idle")
    assert.include(beacons()[0], { toolCount: 1, tool: null })

    await session.submit("/clear")
    await Rig.until(() => beacons().length === 1 && beacons()[0].id !== first.id)
    await session.submit("/exit")
    await Rig.until(() => beacons().length === 0 && readdirSync(`${rig.state}/sessions`).length === 0)
  })
})
