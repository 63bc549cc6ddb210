/** Every way in ends in a session that exactly one driver guards, or that says at its start that none does. */
import { existsSync, readdirSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { assert, describe, it, type TestContext } from "vitest"
import * as Release from "../support/Release.ts"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

type Box = ReturnType<typeof Release.make>

const UNGUARDED = "watchdeck does NOT guard this session"
const CALLS = ["echo $((6 * 7))nd", "cat .env"].map((command) => ({ tool: "Bash", input: { command } }))

/** The classic driver is the real old host's, not a plugin with its mod cut out. */
function make(driver: Rig.Driver, test: TestContext) {
  const box = Release.make()
  if (driver === "classic") box.useOldHost(test)
  return box
}

async function addFromMarketplace(box: Box) {
  box.commit()
  await box.hostPlugin("marketplace", "add", Release.MARKETPLACE)
  await box.hostPlugin("install", "watchdeck@watchdeck")
}

async function updateFromMarketplace(box: Box) {
  box.checkOutCurrent()
  box.commit()
  await box.hostPlugin("marketplace", "update", "watchdeck")
  await box.hostPlugin("update", "watchdeck@watchdeck")
}

/** Gives a file that gets a line with the arguments of each Node process that watchdeck starts. */
function spyOnNode(box: Box) {
  const log = box.write(`${box.home}/starts`, "")
  const spy = `#!/bin/sh\necho "$2 $3" >>'${log}'\nexec '${process.execPath}' "$@"\n`
  box.write(`${box.data}/node`, `${box.write(`${box.home}/spy`, spy, 0o755)}\n`)
  return log
}

/** Plays a harmless call and a forbidden one. Gives our Node processes by their arguments, and the hooks that ran. */
async function watch(box: Box, launch = ["claude"]) {
  const log = spyOnNode(box)
  const flags = ["--allowedTools", "Bash", "--output-format", "stream-json", "--verbose", "--include-hook-events"]
  const { stdout } = await box.succeed(...launch, "-p", box.play(CALLS), ...flags)
  const events = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []))
  return {
    stdout,
    starts: box
      .read(log)
      .split("\n")
      .slice(0, -1)
      .map((line) => line.trim()),
    hooks: events.filter(({ subtype }) => subtype === "hook_started").map(({ hook_event }) => hook_event),
  }
}

async function assertOneDriver(box: Box, driver: Rig.Driver, launch?: string[]) {
  const { stdout, starts, hooks } = await watch(box, launch)
  assert.match(box.seen(), /42nd.*watchdeck refused this call.*secret\.env-file/)
  assert.notInclude(box.seen(), "COLOUR=")
  assert.notInclude(stdout + box.seen(), UNGUARDED)
  const count = (start: string) => starts.filter((one) => one === start).length
  if (driver === "classic")
    assert.deepStrictEqual(["engine", "hook SessionStart", "hook PreToolUse"].map(count), [0, 1, CALLS.length])
  else {
    // On a busy machine, the bridge starts an idle Node so that a hook can wait for a late reply.
    assert.deepStrictEqual(
      starts.filter((start) => start !== "hook SessionStart" && start !== "process.stdin.resume()"),
      ["engine"],
    )
    // Not even a shell starts for a tool call.
    assert.deepStrictEqual(hooks, ["SessionStart"])
  }
  return starts
}

async function assertWarns(box: Box, launch?: string[]) {
  const { stdout } = await watch(box, launch)
  assert.include(stdout, UNGUARDED)
  assert.include(JSON.stringify(box.turns()[0]), UNGUARDED)
}

const beacons = (box: Box) => readdirSync(`${box.state}/beacons`).filter((name) => name.endsWith(".json"))

/** An interactive session that has had one turn, with the name that the CLI gives it. */
async function startSession(box: Box, ...flags: string[]) {
  const session = await box.terminal([...box.variables, "claude", ...flags, "--allowedTools", "Bash"])
  await session.shows(/^❯/m)
  // The host drops keys that arrive in the instant its prompt appears.
  await sleep(700)
  let turn = 0
  /** Gives what the model read in that turn. */
  const play = async (calls: object[]) => {
    const end = `Turn ${++turn} is over`
    const prompt = box.play([...calls, { text: end }])
    await session.submit(prompt)
    await session.shows(end)
    return box.seen().split(prompt).at(-1)
  }
  assert.match(await play(CALLS), /42nd.*secret\.env-file/)
  const [id] = beacons(box)
  return { ...session, play, name: `${id.slice(0, 8)} in ~/project` }
}

Rig.suite("drivers", () => {
  describe.each(Rig.DRIVERS)("%s", (driver) => {
    it("install", async (test) => {
      const box = make(driver, test)
      await box.watchdeck("install")
      await assertOneDriver(box, driver)
    })

    it("the marketplace alone", async (test) => {
      const box = make(driver, test)
      await addFromMarketplace(box)
      await assertOneDriver(box, driver)
    })

    it("an update from 0.2.0 by install", async (test) => {
      const box = make(driver, test)
      box.checkOutOld(test)
      await box.watchdeck("install")
      box.checkOutCurrent()
      await box.succeed("watchdeck", "install")
      await assertOneDriver(box, driver)
    })

    it("an update from 0.2.0 by the marketplace", async (test) => {
      const box = make(driver, test)
      box.checkOutOld(test)
      await addFromMarketplace(box)
      await updateFromMarketplace(box)
      if (driver === "classic") {
        // The host does not install a dependency that an update adds. The warning names the command that does.
        await assertWarns(box)
        await box.hostPlugin("install", "watchdeck-classic@watchdeck")
      }
      await assertOneDriver(box, driver)
    })

    it("watchdeck run, with and without an installation", async (test) => {
      const box = make(driver, test)
      const launch = ["node", `${box.checkout}/dist/cli.js`, "run", "--"]
      await assertOneDriver(box, driver, launch)
      await box.watchdeck("install")
      await assertOneDriver(box, driver, launch)
    })

    it("--plugin-dir", async (test) => {
      const box = make(driver, test)
      const launch = ["claude", "--plugin-dir", box.plugin]
      await (driver === "mod" ? assertOneDriver(box, driver, launch) : assertWarns(box, launch))
      await assertOneDriver(box, driver, [...launch, "--plugin-dir", `${box.plugin}/classic`])
    })

    it("managed settings", async (test) => {
      const box = make(driver, test)
      await box.watchdeck("install")
      // Under the mod too, a command hook has to report the start.
      assert.include(await assertOneDriver(box, driver, ["claude", ...Rig.MANAGED]), "hook SessionStart")
    })

    it("uninstall names a running session, which goes on working and removes the rest as it ends", async (test) => {
      const box = make(driver, test)
      await box.watchdeck("install")
      const session = await startSession(box)
      assert.include((await box.succeed("watchdeck", "uninstall")).stderr, session.name)
      assert.match(await session.play(CALLS), /42nd.*secret\.env-file/)
      await session.submit("/exit")
      await Rig.until(() => !existsSync(box.data))
    })

    it.for(["this release", "0.2.0"])(
      "an update names a running session of %s, which stays guarded",
      async (from, test) => {
        const box = make(driver, test)
        if (from === "0.2.0") box.checkOutOld(test)
        await box.watchdeck("install")
        const session = await startSession(box)
        box.checkOutCurrent()
        box.write(`${box.checkout}/plugin/NEWS`, "new")
        assert.include((await box.succeed("watchdeck", "install")).stderr, session.name)
        assert.match(await session.play(CALLS), /42nd.*secret\.env-file/)
        if (driver === "mod") {
          const { stdout } = await box.succeed("watchdeck", "doctor", "--json")
          assert.strictEqual(stdout.includes("still runs watchdeck 0.2.0"), from === "0.2.0")
        }

        assert.include((await box.succeed("watchdeck", "uninstall")).stderr, session.name)
        assert.match(await session.play(CALLS), /42nd.*secret\.env-file/)
      },
    )

    it("uninstall of a marketplace's plugin leaves a running session working", async (test) => {
      const box = make(driver, test)
      await addFromMarketplace(box)
      const session = await startSession(box)
      assert.include((await box.watchdeck("uninstall")).stderr, session.name)
      assert.match(await session.play(CALLS), /42nd.*secret\.env-file/)
    })

    it("a marketplace's update leaves a running session of 0.2.0 guarded", async (test) => {
      const box = make(driver, test)
      box.checkOutOld(test)
      await addFromMarketplace(box)
      const session = await startSession(box)
      await updateFromMarketplace(box)
      assert.match(await session.play(CALLS), /42nd.*secret\.env-file/)
    })
  })

  it("the mod sets no variable in a usual session, and a reload does not bring the classic hooks back", async (test) => {
    const box = make("mod", test)
    await box.watchdeck("install")
    const log = spyOnNode(box)
    const session = await startSession(box, "--permission-mode", "default")
    const command = 'echo "marks=$WATCHDECK_MOD$WATCHDECK_MOD_CLASSIC."'
    assert.include(await session.play([{ tool: "Bash", input: { command } }]), "marks=.")
    await session.submit("/reload-plugins")
    await session.shows(/Reloaded/)
    const [first] = beacons(box)
    await session.submit("/clear")
    await Rig.until(() => beacons(box).some((name) => name !== first))
    assert.match(await session.play(CALLS), /42nd.*secret\.env-file/)
    assert.notInclude(box.read(log), "hook")
  })

  it("/watchdeck install mends an old host that a marketplace's update has left without a driver", async (test) => {
    const box = make("classic", test)
    box.checkOutOld(test)
    await addFromMarketplace(box)
    await updateFromMarketplace(box)
    const server = `${Sandbox.ROOT}/test/support/git-server.mjs`
    const [{ installPath }] = JSON.parse((await box.succeed("claude", "plugin", "list", "--json")).stdout)
    // Without the mod, the skill has the model run this command.
    await box.succeed("node", server, box.checkout, "sh", `${installPath}/hooks/cli.sh`, "install")
    await assertOneDriver(box, "classic")
  })

  it("an interactive session without a driver shows the warning before the first prompt", async (test) => {
    const box = make("classic", test)
    const session = await box.terminal([...box.variables, "claude", "--plugin-dir", box.plugin])
    await session.shows(UNGUARDED)
  })
})
