import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, readdirSync, rmSync, statSync, truncateSync, appendFileSync, utimesSync } from "node:fs"
import { eastAsianWidth } from "get-east-asian-width"
import { assert, describe, it } from "vitest"
import * as Needs from "../support/Needs.ts"
import { until } from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

const make = () => {
  const box = Sandbox.make()
  const input = (name = "mid-session", changes = {}) =>
    JSON.stringify(
      Sandbox.payload(`StatusLine.${name}`, { session_id: "s1", cwd: box.project, workspace: {}, ...changes }),
    )
  const line = ({ args = [], env = {}, stdin = input() } = {}) => {
    const { status, stdout, stderr } = box.cli(["statusline", ...args], {
      input: stdin,
      env: { NO_COLOR: "1", ...env },
    })
    assert.deepStrictEqual([status, stderr], [0, ""])
    return stdout
  }
  const start = (id) =>
    box.cli(["hook"], {
      input: JSON.stringify(Sandbox.payload("SessionStart.startup", { session_id: id, cwd: box.project })),
    })
  const theme = (file, text) => box.write(`${box.home}/.config/watchdeck/themes/${file}`, text)
  /** Puts a script in git's place. */
  const fakeGit = (script) => ({
    PATH: `${box.write(`${box.home}/bin/git`, `#!/bin/sh\n${script}\n`, 0o755).slice(0, -4)}:${box.env.PATH}`,
  })
  return { ...box, input, line, start, theme, fakeGit }
}

describe("watchdeck statusline", () => {
  it.skipIf(process.platform === "win32")("counts a cost although Claude Code ends the refresh meanwhile", async () => {
    const box = make()
    box.start("s1")
    // With this lock, the refresh waits between its two writes.
    const lock = box.write(`${box.state}/cost-today.json.lock`, "")
    utimesSync(lock, new Date(Date.now() + 2500), new Date(Date.now() + 2500))
    const refresh = spawn(process.execPath, [Sandbox.CLI, "statusline"], { env: box.env })
    const exited = once(refresh, "exit")
    refresh.stdin.end(box.input("mid-session", { cost: { total_cost_usd: 0.5 } }))
    await until(() => JSON.parse(box.read(`${box.state}/sessions/s1/cost.json`)).usd === 0.5)
    refresh.kill("SIGTERM")
    rmSync(lock, { force: true })
    await exited
    assert.strictEqual(JSON.parse(box.read(`${box.state}/cost-today.json`)).costUsd, 0.5)
  })

  it("shows a session and its peers, and keeps the beacon's number", () => {
    const box = make()
    box.start("s1")
    box.start("s2")
    box.write(`${box.state}/sessions/s1/orchestrator-peers.json`, JSON.stringify({ ids: ["s1", "s2", "s3"] }))
    assert.strictEqual(
      box.line(),
      "~/project · feat/x · Opus 5.6 · ━━━─────────── 20% 80k/400k · $0.04 · ◈ balanced · ◉ 2 peers\n",
    )
    const beacon = () => JSON.parse(box.read(`${box.state}/beacons/s1.json`))
    assert.include(beacon().context, { tokens: 80_000, window: 400_000, percent: 20 })

    box.write(`${box.state}/beacons/s1.json`, JSON.stringify({ ...beacon(), driver: "mod" }))
    assert.strictEqual(box.line({ stdin: box.input("near-limit") }), "")
    assert.strictEqual(beacon().context.percent, 20)
  })

  it("uses COLUMNS if set, and otherwise does not guess", () => {
    const box = make()
    const rate_limits = { five_hour: { used_percentage: 14.2, resets_at: Date.now() / 1000 + 7230 } }
    const stdin = box.input("mid-session", { rate_limits })
    assert.include(box.line({ stdin }), "5h 14% ↻ 2h00m")
    assert.isAtMost(box.line({ stdin, env: { COLUMNS: "40" } }).trimEnd().length, 36)
    assert.isFalse(existsSync(`${box.state}/sessions`))
  })

  it("fits its columns in an East Asian locale", () => {
    const box = make()
    const env = { COLUMNS: "60", LANG: "ja_JP.UTF-8" }
    const cells = (row) =>
      [...row].reduce((sum, it) => sum + eastAsianWidth(it.codePointAt(0), { ambiguousAsWide: true }), 0)
    const rows = box
      .line({ args: ["--theme=dashboard"], env, stdin: box.input("near-limit") })
      .trimEnd()
      .split("\n")
    for (const row of rows) assert.isAtMost(cells(row), 56, row)
    assert.include(box.line({ env: { ...env, WATCHDECK_AMBIGUOUS_WIDTH: "1" } }), "━──")
  })

  it.each([
    [{ COLORTERM: "truecolor" }, "38;2;"],
    [{ TERM: "xterm-256color" }, "38;5;"],
    [{ TERM: "xterm" }, "[32m"],
  ])("colours for %j", (env, code) => {
    const painted = make().line({ args: ["--theme=hacker"], env: { ...env, NO_COLOR: "" } })
    assert.deepStrictEqual(
      ["38;2;", "38;5;", "[32m"].filter((it) => painted.includes(it)),
      [code],
    )
  })

  it.each([
    "",
    '{"model":{"display_na',
    "null",
    "[]",
    '{"cwd":7,"cost":"x","session_id":"../x","context_window":{"current_usage":{"input_tokens":-5}}}',
  ])("shows what is known when stdin is %j", (stdin) =>
    assert.strictEqual(make().line({ stdin }), "~/project · feat/x · ◈ balanced\n"),
  )

  it.each([
    ["whole", 9999, "20%"],
    ["cut off", 50, "feat/x"],
    ["empty", 0, "feat/x"],
  ])("exits when stdin stays open (%s)", async (_, length, shown) => {
    const box = make()
    const child = spawn(process.execPath, [Sandbox.CLI, "statusline"], { cwd: box.project, env: box.env })
    child.stdin.write(box.input().slice(0, length))
    const [[status], output] = await Promise.all([once(child, "exit"), child.stdout.toArray()])
    assert.strictEqual(status, 0)
    assert.include(output.join(""), shown)
  })

  it("after a compaction reads only the end of a huge transcript, and does without a missing one", () => {
    const box = make()
    const transcript_path = box.write(`${box.home}/t.jsonl`, "")
    truncateSync(transcript_path, 3 * 2 ** 30)
    const stdin = box.input("after-compaction", { transcript_path })
    assert.notInclude(box.line({ stdin }), "%")
    appendFileSync(
      transcript_path,
      `\n{"type":"system","subtype":"compact_boundary","compactMetadata":{"postTokens":8000}}\n${"x".repeat(100_000)}\n`,
    )
    assert.include(box.line({ stdin }), "2% 8k/400k")
    rmSync(transcript_path)
    assert.include(box.line({ stdin }), "Opus 5.6")
  })

  it("draws escape sequences in a folder or branch name as text", () => {
    const box = make()
    box.write(".git/HEAD", "ref: refs/heads/a\x1b]0;title\x07b\x9b2J\n")
    const cwd = box.write("x\x1b[2J\ny/file", "").slice(0, -5)
    assert.match(box.line({ stdin: box.input("start", { cwd }) }), /^~\/project\/x y · ab /)
  })

  it("warns of a state folder that cannot be written", () => {
    const box = make()
    box.start("s1")
    rmSync(`${box.state}/sessions`, { recursive: true })
    box.write(`${box.state}/sessions`, "")
    assert.match(box.line(), /20%.*\n▲ watchdeck cannot save its state/)
  })

  it.each([
    ["en", "Until you fix it, it can only tighten the gates."],
    ["de", "Bis zur Reparatur kann die Datei die Prüfungen nur verschärfen."],
  ])("says what is left of a broken config.json (%s)", (WATCHDECK_LANGUAGE, said) => {
    const box = make()
    box.write(`${box.home}/.config/watchdeck/config.json`, '{"profile": "strict", "theme": operator}')
    const [line, warning] = box.line({ env: { WATCHDECK_LANGUAGE } }).split("\n")
    assert.match(line, /◈ (strict|streng)/)
    assert.include(warning, said)
    assert.match(box.line({ env: { WATCHDECK_LANGUAGE, COLUMNS: "80" } }), /\n▲ config.json .* column 32\)\.\n$/)
  })

  it("refuses wrong usage", () => assert.include(make().cli(["statusline", "--theme"]), { status: 2, stdout: "" }))
})

describe("git", () => {
  it("shows changes, commits ahead and behind, a rebase and a worktree", () => {
    const box = make()
    const commit = (text) => (box.write("README.md", text), box.git("commit", "-am", text))
    commit("theirs")
    box.git("push")
    box.git("reset", "--hard", "HEAD~1")
    commit("ours")
    box.write("new.txt", "")
    assert.include(box.line(), "feat/x ●1 ↑1 ↓1 ·")
    assert.throws(() => box.git("merge", "origin/feat/x"))
    assert.include(box.line(), "feat/x ●2 ↑1 ↓1 MERGE ·")
    box.git("merge", "--abort")
    assert.throws(() => box.git("rebase", "origin/feat/x"))
    assert.include(box.line(), "feat/x ●2 REBASE ·")
    box.git("worktree", "add", "../other", "main")
    assert.include(box.line({ stdin: box.input("start", { cwd: `${box.home}/other` }) }), "~/other · main worktree ·")
  })

  it("never writes the index, and a warm refresh starts no process", () => {
    const box = make()
    box.write("README.md", "# project\n")
    const index = () => statSync(`${box.project}/.git/index`).ino
    const before = index()
    box.line()
    assert.strictEqual(index(), before)
    box.line({ env: box.fakeGit('touch "$HOME/ran"') })
    assert.isFalse(existsSync(`${box.home}/ran`))
  })

  it("that hangs is ended with its children, and left alone for a while", () => {
    Needs.linux("it reads /proc")
    const box = make()
    const env = box.fakeGit('sleep 60 & touch "$HOME/child-$!"; wait')
    for (const _ of [1, 2]) assert.include(box.line({ env }), "feat/x · Opus")
    const children = readdirSync(box.home).filter((name) => name.startsWith("child-"))
    assert.lengthOf(children, 1)
    const stat = `/proc/${children[0].slice("child-".length)}/stat`
    assert.isTrue(!existsSync(stat) || / Z /.test(box.read(stat)))
  })
})

describe("themes", () => {
  it("a file as people save it extends a built-in theme", () => {
    const box = make()
    box.theme(
      "Mine.JSON",
      '\ufeff{\r\n// mine\r\n"Extends": "Hacker", "lines": [["MODEL", "context"]], "colors": {"model": "#F0F"}, "bar": {"width": 5},\r\n}',
    )
    assert.strictEqual(box.line({ args: ["--theme", "mine"] }), "Opus 5.6 :: #.... 20% 80k/400k\n")
  })

  it("takes the spellings that people guess, and names keys without effect", () => {
    const box = make()
    const colors = { model: "Bright-Red", text: "grey", gti: "red" }
    box.theme(
      "mine.json",
      JSON.stringify({ lines: ["model", "context"], icons: null, bar: { width: "5" }, colors, colours: {} }),
    )
    assert.strictEqual(box.line({ args: ["--theme", "mine"] }), "Opus 5.6 · ━──── 20% 80k/400k\n")
    for (const args of [[], ["preview", "mine"], ["set", "mine"]])
      assert.include(box.cli(["theme", ...args]).stderr, "mine.json has keys without effect: colours, colors.gti\n")
  })

  it.each([
    ["{", "bad.json is not a valid theme"],
    ['{"icons": "emoji"}', '"icons" cannot be "emoji". Allowed: nerd, unicode, ascii.'],
    ['{"lines": [["git", "branch"]]}', '"lines[0].segments[1]" cannot be "branch"'],
    ['{"colors": {"git": "pink"}}', '"colors.git" cannot be "pink". Allowed: #rrggbb'],
    ['{"extends": "bad"}', "vaporwave"],
    [" ".repeat(70_000), "larger than"],
  ])("a broken one gives the default and its cause (%#)", (text, cause) => {
    const box = make()
    box.theme("bad.json", text)
    const [line, warning] = box.line({ env: { WATCHDECK_THEME: "bad" } }).split("\n")
    assert.include(line, "feat/x · Opus 5.6")
    assert.include(warning, cause)
    assert.include(box.cli(["theme", "set", "bad"]), { status: 1, stdout: "" })
  })

  it("oh-my-claude's choice holds until ours is set", () => {
    const box = make()
    const current = () => JSON.parse(box.cli(["theme", "--json"]).stdout).find((entry) => entry.current).name
    box.write(`${box.home}/.claude/oh-my-claude/config.json`, '{"theme": "Kali"}')
    assert.strictEqual(current(), "kali")
    assert.strictEqual(box.cli(["theme", "set", "Default"]).status, 0)
    assert.strictEqual(current(), "default")
    assert.match(box.cli(["theme", "set", "nope"]).stderr, /no theme "nope".*parrot/)
    assert.include(box.cli(["theme", "preview", "dashboard"]).stdout, "╭─")
  })

  it("says what auto has picked", () => {
    const box = make()
    const { stdout } = box.cli(["theme", "set", "Auto"])
    const picked = JSON.parse(box.cli(["theme", "--json"]).stdout).find((entry) => entry.current).name
    for (const said of [stdout, box.cli(["theme"]).stdout]) assert.include(said, `auto, which picks ${picked} on`)
  })

  it.runIf(existsSync("/etc/os-release"))("auto takes the theme that has the distribution's name", () => {
    const box = make()
    box.theme(`${/^ID="?([\w.-]+)/m.exec(box.read("/etc/os-release"))[1]}.json`, '{"lines": [["cost"]]}')
    assert.strictEqual(box.line({ args: ["--theme", "auto"] }), "$0.04\n")
  })
})
