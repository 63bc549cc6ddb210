import { spawnSync } from "node:child_process"
import { mkdirSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

Rig.suite("recovery in the real host", () => {
  it.each(Rig.DRIVERS)(
    "with the %s driver, a kill and a closed pane lose a session, resume brings it back, and /exit ends it",
    async (driver) => {
      const rig = Rig.make(driver)
      const alerts = rig.write(`${rig.home}/alerts.jsonl`, "")
      rig.configure({ notifyCommand: ["sh", "-c", 'cat >> "$0"', alerts] })
      const losses = () => rig.read(alerts).match(/"event":"lost"/g)?.length ?? 0
      const list = (...flags: string[]) => JSON.parse(rig.cli(["ls", "--json", ...flags]).stdout)
      const becomes = (status: string) =>
        Rig.until(
          () => list("--all").find((row) => row.status === status),
          () => `${status} in ${JSON.stringify(list("--all"))}`,
        )
      /** Runs the command in a pane, and gives the pane that it has opened. */
      const resume = async (id: string, ...args: string[]) => {
        const script = 'node "$0" resume "$@"; echo "status $?"; exec cat'
        const shell = await rig.terminal(["sh", "-c", script, `${rig.plugin}/dist/main.cjs`, ...args], {
          cwd: rig.home,
        })
        const screen = await shell.shows(/status \d/)
        assert.include(screen, `Resumed ${id} in a new tmux window.\nstatus 0`)
        const pane = rig.tmux("list-panes", "-s", "-t", shell.pane, "-F", "#{pane_id}").trim().split("\n").at(-1)
        await Rig.until(() => rig.tmux("capture-pane", "-p", "-t", pane).includes("RUN cd deep"))
        await Rig.until(() => list().some((row) => row.guarded))
        return pane
      }

      mkdirSync(`${rig.project}/deep`)
      const first = await rig.terminal(["claude", ...rig.plugins, "--permission-mode", "default", "RUN cd deep"])
      await first.shows(/^. done/m)
      const { id, pid } = await becomes("idle")
      process.kill(pid, "SIGKILL")
      assert.deepInclude(await becomes("lost"), { id, pid: null, branch: "feat/x", pending: [] })
      assert.isEmpty(list())
      if (driver === "mod") await Rig.until(() => losses() === 1)
      assert.strictEqual(rig.cli(["resume", "--all", "--dry-run"]).stdout, `${id}  ${rig.project}\n`)

      const second = await resume(id, "--all")
      assert.deepInclude(await becomes("idle"), { id, cwd: rig.project })
      assert.include(rig.read(`${rig.state}/beacons/${id}.json`), `"driver":"${driver}"`)
      rig.tmux("kill-pane", "-t", second)
      await becomes("lost")

      // With this Node, the mod's report of the end never comes, as on a machine that is too busy.
      if (driver === "mod") rig.recordNode('[ "$3" = SessionEnd ] || exec node "$@"')
      const third = await resume(id, id.slice(0, 8))
      const last = await becomes("idle")
      rig.tmux("send-keys", "-t", third, "-l", "/exit")
      await Rig.until(() => rig.tmux("capture-pane", "-p", "-t", third).includes("/exit"))
      // Claude Code takes an Enter that follows text at once for part of a paste.
      await sleep(500)
      rig.tmux("send-keys", "-t", third, "Enter")
      // A process that has ended can stay a zombie until tmux collects it.
      const state = () => spawnSync("ps", ["-o", "state=", "-p", String(last.pid)], { encoding: "utf8" }).stdout.trim()
      await Rig.until(
        () => ["", "Z"].includes(state()),
        () => `the end of a process in state ${state()}`,
      )
      assert.isEmpty(list("--all"))
    },
  )
})
