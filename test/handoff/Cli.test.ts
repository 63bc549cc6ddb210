import { spawn } from "node:child_process"
import { once } from "node:events"
import { appendFileSync, existsSync, rmSync, statSync } from "node:fs"
import { assert, describe, it, onTestFinished } from "vitest"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import { until } from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"
import { call, jsonl, REPLY, said, token, typed, VERDICT } from "./Samples.ts"

const ANSWER = 'tee -a ~/prompts | grep -c "^Judge" >/dev/null && cat ~/verdict || cat ~/reply'

/** With a stand-in for `claude`. */
function make(script = ANSWER) {
  const box = Sandbox.make()
  box.write(`${box.home}/bin/claude`, `#!/bin/sh\n${script}\n`, 0o755)
  box.write(`${box.home}/reply`, REPLY)
  box.write(`${box.home}/verdict`, VERDICT)
  const env = { ...box.env, PATH: `${box.home}/bin:${box.env.PATH}` }
  const transcript = box.write(`${box.home}/t.jsonl`, jsonl(typed(`Use ${token()} to deploy`), said("Will do")))
  const subject = ["--session=s1", `--project=${box.project}`, `--cwd=${box.project}`, `--transcript=${transcript}`]
  const cli = (...args: string[]) => box.cli(args, { env })
  return {
    ...box,
    cli,
    transcript,
    subject,
    folder: `${box.home}/.claude/handoffs/${ProjectSlug.of(box.project)}`,
    start: (...args: string[]) => spawn(process.execPath, [Sandbox.CLI, ...args], { cwd: box.project, env }),
    list: () => JSON.parse(cli("handoff", "list", "--json").stdout),
    hook: (name: string, changes = {}, variables = {}) =>
      box.cli(["hook"], {
        env: { ...env, ...variables },
        input: JSON.stringify(Sandbox.payload(name, { cwd: box.project, transcript_path: transcript, ...changes })),
      }).stdout,
  }
}

/** `run` over a session that is full after one turn, and ends only when the test releases it. */
function superviseFull(model: string) {
  const box = make(`[ "$1" = -p ] && { ${model}; exit; }
    echo up >>~/launches
    trap 'touch ~/ending' TERM
    for payload in ~/payloads/*; do
      TMUX_PANE=%1 CLAUDE_PID=$$ CLAUDE_HUD_CTX_LIMIT=200000 node "${Sandbox.CLI}" hook <"$payload"
    done
    while [ -d ~/payloads ] && [ ! -e ~/released ]; do sleep 0.1; done`)
  box.configure({ handoffAuto: true, handoffCountdownSeconds: 1 })
  const message = { stop_reason: "end_turn", content: [], usage: { input_tokens: 170_000 } }
  appendFileSync(box.transcript, jsonl({ type: "assistant", message }))
  const session = { session_id: "s1", cwd: box.project, transcript_path: box.transcript }
  for (const [order, name] of ["UserPromptSubmit.typed", "Stop.done"].entries())
    box.write(`${box.home}/payloads/${order}`, JSON.stringify(Sandbox.payload(name, session)))
  const supervisor = box.start("run")
  onTestFinished(() => void supervisor.kill("SIGKILL"))
  return { box, supervisor }
}

describe("watchdeck handoff", () => {
  it("lists, shows, restores and discards", () => {
    const box = make()
    assert.deepStrictEqual(box.list(), [])
    assert.include(box.cli("handoff", "show"), { status: 1, stdout: "" })
    box.cli("handoff", "capture", ...box.subject, "--kind=snapshot")
    const [snapshot] = box.list()
    assert.include(snapshot, { kind: "snapshot", content: "full", status: "kept", goal: "Ship the parser." })
    assert.strictEqual(statSync(snapshot.path).mode & 0o777, 0o600)
    assert.include(box.cli("handoff", "show", snapshot.id.slice(0, 13)).stdout, "to deploy")
    assert.notInclude(box.read(snapshot.path) + box.read(`${box.home}/prompts`), token())
    assert.notInclude(box.hook("SessionStart.startup"), "Ship the parser")

    box.cli("handoff", "restore", snapshot.id)
    assert.include(box.hook("SessionStart.startup"), "Ship the parser")
    assert.match(box.cli("handoff", "list").stdout, /manual +full +restored +Ship the parser/)
    assert.include(box.cli("handoff", "discard", "2").stderr, "2 briefs match")
    assert.strictEqual(box.cli("handoff", "discard").status, 0)
    assert.deepStrictEqual([box.list(), existsSync(`${box.folder}/latest.md`)], [[snapshot], false])
  })

  it("switches the automatic mode for the project", () => {
    const box = make()
    assert.include(box.cli("handoff", "auto").stdout, "is off")
    assert.isTrue(JSON.parse(box.cli("handoff", "auto", "on", "--json").stdout).isOn)
    assert.strictEqual(box.cli("handoff", "auto", "maybe").status, 2)
  })

  it("acts from a subfolder on the folder that sessions start in, and names it", () => {
    const box = Sandbox.make()
    box.write(`${box.home}/.claude/projects/${ProjectSlug.of(box.project)}/s1.jsonl`, "")
    box.write("src/a.ts", "")
    const { stdout } = box.cli(["handoff", "auto", "on"], { cwd: `${box.project}/src` })
    assert.include(stdout, "on for sessions that start in ~/project.")
    assert.include(box.cli(["handoff", "auto"]).stdout, "is on")
  })

  it("says why /handoff got no brief from the model, or saved none", () => {
    const box = make("echo 'Please run /login'; exit 1")
    const handoff = () =>
      JSON.parse(box.hook("UserPromptSubmit.typed", { prompt: "/handoff --help $(x)" })).systemMessage
    box.write(`${box.home}/.claude/handoffs`, "a file")
    assert.match(handoff(), /No brief was saved: .*handoffs/)
    rmSync(`${box.home}/.claude/handoffs`)
    assert.match(handoff(), /no full brief \(Please run \/login\).*Brief saved/)
    assert.include(box.read(`${box.folder}/latest.md`), "Focus: --help $(x)")
  })

  it.each([
    ["writes", "", "to deploy"],
    ["verifies", 'grep -c "^Judge" >/dev/null || exec cat ~/reply;', "Ship the parser"],
  ])("a kill while the model %s leaves a brief that restores", async (_, first, kept) => {
    const box = make(`${first} touch ~/waiting; while kill -0 $PPID; do sleep 0.1; done`)
    const capture = box.start("handoff", "capture", ...box.subject, "--kind=manual")
    await until(() => existsSync(`${box.home}/waiting`))
    capture.kill("SIGKILL")
    await once(capture, "exit")
    assert.include(box.hook("SessionStart.startup"), kept)
  })

  it("reads a 200 MB transcript in a 64 MB heap", () => {
    const box = make()
    const turn = jsonl(call("Read", { file_path: "/x" }, "word ".repeat(20_000)), {
      type: "api-request",
      x: "y".repeat(100_000),
    })
    for (let written = 0; written < 180e6; written += turn.length) appendFileSync(box.transcript, turn)
    appendFileSync(box.transcript, jsonl(said("z".repeat(20e6)), typed("THE LAST REQUEST")))
    const { stdout, status } = Sandbox.make().cli(["handoff", "gather", ...box.subject], {
      env: Sandbox.heapOf(64),
    })
    assert.strictEqual(status, 0)
    assert.include(JSON.parse(stdout).facts, "> THE LAST REQUEST")
    assert.isBelow(stdout.length, 250_000)
  }, 60_000)
})

describe("watchdeck run", () => {
  it("passes on the arguments and the exit status", () => {
    const box = make('printf "%s\\n" "$@"; exit 7')
    const { stdout, status } = box.cli("run", "--", "--help", "-p", "two words", "", "--", "-x")
    assert.strictEqual(status, 7)
    assert.match(
      stdout,
      /^--plugin-dir=.*\/plugin\n--plugin-dir=.*\/classic\n--settings=.*statusline"}}\n--help\n-p\ntwo words\n\n--\n-x\n$/,
    )
  })

  it("adds no second copy of the plugin, and keeps the user's status line", () => {
    const box = make('echo "$@"')
    box.write(`${box.home}/.claude/settings.json`, '{"statusLine": {"type": "command", "command": "date"}}')
    const own = ["--plugin-dir", `${Sandbox.ROOT}/plugin`]
    assert.strictEqual(box.cli("run", "--", ...own).stdout, `--plugin-dir=${own[1]}/classic ${own.join(" ")}\n`)
  })

  it.each([
    ["SIGTERM", 'trap "exit 9" TERM;', 9],
    ["SIGINT", 'trap "exit 0" INT;', 0],
    ["SIGHUP", "", 129],
  ])("passes on %s", async (signal, trap, status) => {
    const supervisor = make(`${trap} echo up; while :; do sleep 0.1; done`).start("run")
    await once(supervisor.stdout, "data")
    supervisor.kill(signal)
    assert.deepStrictEqual(await once(supervisor, "exit"), [status, null])
  })

  it.each([
    ["SIGKILL", [null, "SIGKILL"]],
    ["SIGTERM", [143, null]],
  ])("%s in mid-switch starts no successor, and the brief waits for the terminal", async (signal, ending) => {
    const { box, supervisor } = superviseFull(ANSWER)
    await until(() => existsSync(`${box.home}/ending`))
    const exit = once(supervisor, "close")
    supervisor.kill(signal)
    box.write(`${box.home}/released`, "")
    assert.deepStrictEqual(await exit, ending)
    assert.strictEqual(box.read(`${box.home}/launches`), "up\n")
    const variables = { TMUX_PANE: "%1", CLAUDE_PID: `${process.pid}` }
    assert.include(box.hook("SessionStart.startup", {}, variables), "Ship the parser")
  })

  it("ends with its child while the model writes, and leaves the facts", async () => {
    const { box, supervisor } = superviseFull("touch ~/waiting; while kill -0 $PPID; do sleep 0.1; done")
    await until(() => existsSync(`${box.home}/waiting`))
    box.write(`${box.home}/released`, "")
    await until(() => supervisor.exitCode === 0)
    assert.include(box.list()[0], { content: "facts", status: "waiting" })
  })

  it("says so when there is no claude", () => {
    const box = Sandbox.make()
    const { status, stderr } = box.cli(["run"], { env: { PATH: box.home } })
    assert.deepStrictEqual([status, stderr.includes("claude is not installed")], [1, true])
  })
})
