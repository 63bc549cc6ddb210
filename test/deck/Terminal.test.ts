/** The bundled deck in a real terminal, without Claude Code. */
import { spawnSync } from "node:child_process"
import { readdirSync, rmSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import { ARMING_MS } from "../../src/domain/deck/RequestQueue.ts"
import { Processes } from "../../src/services/Processes.ts"
import { until } from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"
import * as Server from "../terminal/Server.ts"
import { row } from "./Scene.ts"

function terminal(box: Sandbox.Sandbox, command = "", label = "deck") {
  const { tmux, pane } = Server.start(box, label)
  // The inner shell writes down the pid that the deck takes over.
  const script = `stty -g >before; sh -c 'echo $$ >pid; exec "$@"' sh "$@"; status=$?; stty -g >after; echo "left with $status"; cat`
  const argv = ["env", `TMPDIR=${box.project}`, "sh", "-c", script, "sh", process.execPath, Sandbox.CLI]
  pane("new-session", "-x", "80", "-y", "24", "-c", box.project, ...argv, ...(command ? [command] : []))
  const screen = () => tmux("capture-pane", "-p")
  const shows = (wanted: string | RegExp) =>
    until(
      () => (typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen())),
      () => `${wanted} on this screen:\n${screen()}`,
    )
  return { tmux, shows, press: (...keys: string[]) => tmux("send-keys", ...keys) }
}

const beacon = (box: Sandbox.Sandbox, id: string, changes = {}) =>
  box.write(
    `${box.state}/beacons/${id}.json`,
    JSON.stringify({ version: 1, ...row(id, { updatedAt: Date.now(), ...changes }) }),
  )

it.each(["q", "C-c", "SIGTERM", "SIGHUP", "SIGINT"])(
  "restores the terminal and removes the demo's folder on %s",
  async (way) => {
    const box = Sandbox.make()
    const { tmux, shows, press } = terminal(box, "demo")
    const modes = () => tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag}")
    const scratch = () => readdirSync(box.project).filter((name) => name.startsWith("watchdeck-demo-"))
    await shows("SAMPLES")
    assert.deepStrictEqual([modes(), scratch().length], ["1 0 0 1", 1])
    if (way.startsWith("SIG")) process.kill(Number(box.read("pid")), way)
    else press(way)
    await shows("left with 0")
    assert.deepStrictEqual([modes(), box.read("after"), scratch()], ["0 1 1 0", box.read("before"), []])
    assert.deepStrictEqual(readdirSync(box.state), ["cache"])
  },
)

it("gives the terminal back on Ctrl-Z, takes it again on fg, and ends when the terminal is closed", async () => {
  const box = Sandbox.make()
  const { tmux, pane } = Server.start(box, "deck")
  pane("new-session", "-c", box.project, "bash", "--norc")
  const isDeckUp = () =>
    tmux("display", "-p", "#{alternate_on}") === "1" && tmux("capture-pane", "-p").includes("q quit")
  tmux("send-keys", `'${process.execPath}' '${Sandbox.CLI}'`, "Enter")
  await until(isDeckUp)
  tmux("send-keys", "C-z")
  await until(() => tmux("capture-pane", "-p").includes("Stopped"))
  tmux("send-keys", "jobs -p >pid; fg", "Enter")
  await until(isDeckUp)
  tmux("kill-pane")
  await until(
    () => !/^[^Z]/.test(spawnSync("ps", ["-o", "state=", "-p", box.read("pid").trim()], { encoding: "utf8" }).stdout),
  )
})

it("lets the demo's samples be answered", async () => {
  const { shows, press } = terminal(Sandbox.make(), "demo")
  await shows("Queue 3")
  press("b")
  await shows("$ npm run db:migrate")
  await sleep(ARMING_MS + 100)
  press("y")
  await shows(/ledger .* working/)
  press("/", "docs", "Enter", "R", "Keep them", "Enter", "C")
  await shows(/Keep them.*no model has read that/s)
  press("Escape")
  await shows("q quit")
  press("R", "half a thought", "C-c")
  await shows(/This prompt was not sent:\nhalf a thought/)
})

it("follows the files, counts those it skips, rings, and resizes", async () => {
  const box = Sandbox.make()
  beacon(box, "api")
  beacon(box, "newer", { version: 2 })
  beacon(box, "oversized", { branch: "x".repeat(5000) })
  box.write(`${box.state}/beacons/half.json`, '{"version":1,"id":"ha')
  const { tmux, shows, press } = terminal(box)
  await shows(/api .* idle.*3 files skipped/s)
  press("r")
  await shows("All files were read again")
  beacon(box, "api", { status: "error" })
  await shows("1 error")
  await until(() => tmux("display", "-p", "#{window_bell_flag}") === "1")
  rmSync(`${box.state}/beacons`, { recursive: true })
  await shows("No sessions.")
  beacon(box, "web")
  tmux("resize-window", "-x", "140", "-y", "40")
  await shows(/╮╭─ web main.*Events/s)
})

it("offers Clorch's rules, names a broken line, and saves a setting", async () => {
  const box = Sandbox.make()
  const rules = `${box.home}/.config/watchdeck/rules.yaml`
  box.write(`${box.home}/.config/clorch/rules.yaml`, "yolo: true\nrules:\n  - tools: [Read]\n    action: approve\n")
  const { shows, press } = terminal(box)
  await shows("Clorch has 1 rule")
  press("I")
  await shows("line 3: approves whenever a deck is open")
  press("Y")
  await shows("Wrote 1 rule")
  assert.include(box.read(rules), "# yolo: true")
  box.write(rules, "rules:\n  - tools: [Read]\n    action: maybe\n")
  press("r")
  await shows("Nothing is auto-approved. rules.yaml:3:")
  press(",", "Enter")
  await shows(/Bell +off/)
  assert.isFalse(JSON.parse(box.read(`${box.home}/.config/watchdeck/config.json`)).notifyBell)
})

it("shows YOLO that is on in another deck, until that deck closes", async () => {
  const box = Sandbox.make()
  const first = terminal(box)
  await first.shows("q quit")
  first.press("!", "Y")
  await first.shows("YOLO IS ON")
  const second = terminal(box, "deck", "second")
  await second.shows("YOLO IS ON in another deck.")
  first.press("q")
  await second.shows(/watchdeck *\n╭/)
})

it("lends its terminal to a tmux server that nothing shows, and takes it back", async () => {
  const box = Sandbox.make()
  const other = Server.start(box, "other")
  beacon(box, "api", { terminal: other.pane("new-session", "echo far away; cat") })
  const { shows, press } = terminal(box)
  await shows("1 idle")
  press("Enter")
  await shows("far away")
  other.tmux("detach-client", "-s", "$0")
  await shows("1 idle")
  press("q")
  await shows("left with 0")
})

it("says by itself that a session's pane is gone, and later its whole server", async () => {
  const box = Sandbox.make()
  const work = Server.start(box, "work")
  const { pidSpace } = await Effect.runPromise(
    Effect.provide(
      Processes.use(({ machine }) => machine),
      box.layer(),
    ),
  )
  const [api, web] = [work.pane("new-session", "cat"), work.pane("new-window", "cat")]
  beacon(box, "api", { pidSpace, terminal: api })
  beacon(box, "web", { pidSpace, terminal: web })
  beacon(box, "far", { pidSpace: "a container", terminal: api })
  work.tmux("kill-pane", "-t", api.TMUX_PANE)
  const { tmux, shows } = terminal(box)
  await shows(/api .*\n.*pane is gone/)
  assert.lengthOf(tmux("capture-pane", "-p").match(/ {4}pane is gone/g), 1)
  work.tmux("kill-server")
  await shows(/web .*\n.*pane is gone/)
  assert.notMatch(tmux("capture-pane", "-p"), /far .*\n.*pane is gone/)
})

it("prints what ls prints without a terminal, and exits 2 on wrong usage", () => {
  const box = Sandbox.make()
  const cli = (...args: string[]) => box.cli(args, { env: { TMUX_TMPDIR: box.home, TMPDIR: box.home } })
  beacon(box, "api-1")
  beacon(box, "api-2")
  assert.include(cli().stdout, "api-1")
  assert.strictEqual(cli().stdout, cli("ls").stdout)
  assert.include(cli("demo").stdout, "sample-payments")
  const statuses = [["deck", "--wat"], ["demo", "x"], ["jump", "api"], ["jump", "web"], ["jump"], ["jump", "api-1"]]
  assert.deepStrictEqual(
    statuses.map((args) => cli(...args).status),
    [2, 2, 2, 1, 1, 1],
  )
})
