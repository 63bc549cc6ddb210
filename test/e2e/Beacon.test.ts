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

    await session.submit(rig.play([{ tool: "Bash", input: { command: "until [ -e go ]; do sleep 0.1; done" } }]))
    await Rig.until(() => beacons()[0].status === "working" && beacons()[0].tool === "Bash")
    rig.write("go", "")
    await Rig.until(() => beacons()[0].status === "idle")
    assert.include(beacons()[0], { toolCount: 1, tool: null })

    await session.submit("/clear")
    await Rig.until(() => beacons().length === 1 && beacons()[0].id !== first.id)
    await session.submit("/exit")
    await Rig.until(() => beacons().length === 0 && readdirSync(`${rig.state}/sessions`).length === 0)
  })

  /** Starts Claude Code behind the given words, and gives the session a name. */
  async function named(rig, ...before: string[]) {
    const options = ["--permission-mode", "default", "--allowedTools", "Bash"]
    const session = await rig.terminal([...before, "claude", ...rig.plugins, ...options])
    await session.shows(/^❯/m)
    const row = () => JSON.parse(rig.cli(["ls", "--json"]).stdout)[0]
    const becomes = (wanted: object) =>
      Rig.until(
        () => {
          const now = row()
          return Object.entries(wanted).every(([key, value]) => now?.[key] === value)
        },
        () => `${JSON.stringify(wanted)} in ${JSON.stringify(row())}\n${session.screen()}`,
      )
    await becomes({ guarded: true })
    await session.submit("/rename billing")
    await becomes({ name: "billing" })
    return { session, row, becomes }
  }

  it.each(Rig.DRIVERS)("has its name and status under another CLAUDE_CONFIG_DIR (%s)", async (driver) => {
    const rig = Rig.make(driver)
    await rig.run(["true"])
    rig.write(`${rig.home}/work/.claude.json`, rig.read(`${rig.home}/.claude.json`))
    const { session, becomes } = await named(rig, `CLAUDE_CONFIG_DIR=${rig.home}/work`)
    await session.submit(
      rig.play([{ tool: "Bash", input: { command: "touch started; until [ -e go ]; do sleep 0.1; done" } }]),
    )
    await Rig.until(() => existsSync(`${rig.project}/started`), session.screen)
    await becomes({ status: "working" })
    await session.press("Escape")
    await becomes({ status: "idle", name: "billing" })
  })

  it("has its name, and goes when it is killed, under another host name", async () => {
    const rig = Rig.make("classic")
    const { row } = await named(rig, "unshare", "--uts", "sh", "-c", 'hostname cafe-wifi && exec "$@"', "sh")
    process.kill(row().pid, "SIGKILL")
    await Rig.until(() => row() === undefined)
  })
})
