import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as Jump from "../../src/programs/terminal/Jump.ts"
import * as NewSession from "../../src/programs/terminal/NewSession.ts"
import { row } from "../deck/Scene.ts"
import { until } from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"
import * as Server from "./Server.ts"

async function scene() {
  const box = Sandbox.make()
  const server = Server.start(box, "work")
  const deck = server.pane("new-session", "-s", "deck", "-c", box.home, "cat")
  // A pane of a second server is the terminal in which a person looks at the first.
  const outer = Server.start(box, "outer")
  outer.pane("new-session", "env", "-u", "TMUX", "tmux", "-L", "work", "attach", "-t", "deck")
  const inView = () => server.tmux("list-clients", "-F", "#{pane_id}")
  await until(() => inView() === deck.TMUX_PANE)
  const run = (program) =>
    Effect.runPromise(program.pipe(Effect.catch(Effect.succeed), Effect.provide(box.layer({ ...deck, ...server.env }))))
  const jump = (terminal, others = []) => run(Jump.to({ terminal, project: "project", folders: [box.project] }, others))
  return { box, ...server, outer, deck, inView, run, jump }
}

it("reaches the recorded pane in a tmux session with any name, whichever pane has the focus", async () => {
  const { pane, jump, inView } = await scene()
  const first = pane("new-session", "-s", "my work; x", "cat")
  const window = pane("new-window", "-t", "my work; x:", "cat")
  const target = pane("split-window", "-t", window.TMUX_PANE, "cat")
  assert.deepStrictEqual(await jump(target, [first]), { _tag: "Focused", where: `tmux pane ${target.TMUX_PANE}` })
  assert.strictEqual(inView(), target.TMUX_PANE)
})

it("falls back to the project's name, then its folder, and never to another session's pane", async () => {
  const { box, pane, jump, inView, deck } = await scene()
  const lost = { ...deck, TMUX_PANE: "%99", tty: "/dev/pts/none" }
  const inFolder = pane("new-window", "-c", box.project, "cat")
  const named = pane("new-window", "-n", "project", "-c", box.home, "cat")
  assert.include((await jump(lost)).where, "found by project name")
  assert.strictEqual(inView(), named.TMUX_PANE)
  assert.include((await jump(lost, [named])).where, "found by folder")
  assert.strictEqual(inView(), inFolder.TMUX_PANE)
  assert.include(await jump(lost, [named, inFolder]), { reason: "gone" })
})

it("says so and leaves the focus alone when several panes share the folder", async () => {
  const { box, pane, jump, inView, deck } = await scene()
  for (const _ of [1, 2]) pane("new-window", "-c", box.project, "cat")
  assert.include((await jump({})).message, "2 tmux panes match its folder")
  assert.strictEqual(inView(), deck.TMUX_PANE)
})

it("does not take a pane of a restarted server for the recorded one", async () => {
  const { pane, jump } = await scene()
  const reused = pane("new-window", "-c", "/", "cat")
  assert.include(await jump({ ...reused, TMUX: reused.TMUX.replace(/,\d+,/, ",1,") }), { reason: "gone" })
})

it("finds a pane on another socket by its tty, and offers to attach where no terminal shows it", async () => {
  const { box, jump } = await scene()
  const other = Server.start(box, "other")
  other.pane("new-session", "cat")
  const { tty, TMUX, TMUX_PANE } = other.pane("new-window", "cat")
  assert.deepStrictEqual(await jump({ tty, TMUX_PANE }), {
    _tag: "Detached",
    attach: ["tmux", "-S", TMUX.split(",")[0], "attach-session", "-t", "$0"],
  })
  assert.strictEqual(other.tmux("display", "-p", "-t", "$0", "#{pane_id}"), TMUX_PANE)
})

it("goes round the sessions that need attention from a tmux key binding", async () => {
  const { box, pane, tmux, outer, inView } = await scene()
  const [first, second] = ["error", "error", "idle"].map((status, index) => {
    const terminal = pane("new-session", "cat")
    const beacon = row(`s${index}`, { version: 1, status, terminal, updatedAt: Date.now() })
    box.write(`${box.state}/beacons/s${index}.json`, JSON.stringify(beacon))
    return terminal.TMUX_PANE
  })
  tmux("bind-key", "a", "run-shell", "-b", `'${process.execPath}' '${Sandbox.CLI}' jump`)
  for (const expected of [first, second, first]) {
    outer.tmux("send-keys", "C-b", "a")
    await until(() => inView() === expected)
  }
})

const start = (folder: string, prompt = "") => NewSession.start({ folder, prompt, inWorktree: false })

it("passes a long prompt of any characters unchanged, and stays in the deck's window", async () => {
  const { box, run, tmux } = await scene()
  const prompt = `-x 'a' "b" $(touch ran) #{pid} ü\\;\n${"y".repeat(50_000)};\n\n`
  const announce = `echo "{\\"pid\\":$$,\\"sessionId\\":\\"s\\",\\"cwd\\":\\"/\\",\\"startedAt\\":0,\\"status\\":\\"busy\\"}"`
  const script = `for last; do :; done; printf %s "$last" >prompt; ${announce} >~/.claude/sessions/$$.json; exec cat`
  box.write(`${box.home}/.claude/sessions/keep`, "")
  box.write(`${box.home}/bin/claude`, `#!/bin/sh\n${script}\n`, 0o755)
  const before = tmux("list-clients", "-F", "#{window_id}")
  assert.strictEqual(await run(start(".", prompt)), "a new tmux window")
  assert.strictEqual(box.read("prompt"), prompt)
  assert.strictEqual(tmux("list-clients", "-F", "#{window_id}"), before)
})

it("starts a session in a folder whose name tmux would otherwise interpret", async () => {
  const { box, run, tmux } = await scene()
  const folder = "#{pid} it's;"
  box.write(`${folder}/file`, "")
  box.write(`${box.home}/bin/claude`, "#!/bin/sh\ntouch started\nexec cat\n", 0o755)
  assert.strictEqual(await run(start(`~/project/${folder}`)), "a new tmux window")
  await until(() => existsSync(`${box.project}/${folder}/started`))
  assert.strictEqual(tmux("list-clients", "-F", "#{window_name}"), folder)
  assert.include((await run(start("missing"))).message, "missing is not a folder")
})

it("finds a claude that is on the deck's PATH and not on the tmux server's", async () => {
  const { box, deck, env } = await scene()
  // The server's PATH has this one, so the real Claude Code cannot start if the test fails.
  box.write(`${box.home}/bin/claude`, "#!/bin/sh\nexec cat\n", 0o755)
  box.write(`${box.home}/tools/claude`, "#!/bin/sh\ntouch started\nexec cat\n", 0o755)
  const layer = box.layer({ ...deck, ...env, PATH: `${box.home}/tools:${env.PATH}` })
  await Effect.runPromise(Effect.provide(start(box.project), layer))
  await until(() => existsSync(`${box.project}/started`))
})
