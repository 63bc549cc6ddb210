import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { assert, it, onTestFinished } from "vitest"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Rig from "../support/Rig.ts"
import { payload, ROOT } from "../support/Sandbox.ts"

const PUSH = "RUN git push origin HEAD:main"
const KILLED = "its engine was ended by SIGKILL"
const OPTION = "--min-semi-space-size=4"
const ENGINE_OPTIONS =
  "--max-semi-space-size=4 --invocation-count-for-maglev=4000 --no-opt --initial-old-space-size=12 --heap-growing-percent=50"
const PLACES = {
  "in the host's dialog": ["--permission-mode", "default"],
  "above the prompt": ["--permission-mode", "default", "--disallowedTools", "AskUserQuestion"],
}

const bash = (command: string) => ({ tool: "Bash", input: { command } })

/** A process that has ended and not been reaped has no arguments. */
function isEngine(pid: number) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").endsWith("main.cjs\0engine\0")
  } catch {
    return false
  }
}

function setUp(driver: Rig.Driver = "mod") {
  const rig = Rig.make(driver)
  rig.configure({ profile: "balanced" })
  rig.git("commit", "--allow-empty", "-m", "Fix the login")
  const beacons = () =>
    (existsSync(`${rig.state}/beacons`) ? readdirSync(`${rig.state}/beacons`) : [])
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(rig.read(`${rig.state}/beacons/${name}`)))
  const rows = () => JSON.parse(rig.cli(["ls", "--json"]).stdout)
  /** The text of each tool result that the model has got, oldest first. */
  const results = (): string[] => {
    const blocks = rig.requests().flatMap(({ messages }) => messages.flatMap(({ content }) => content))
    const found = blocks.filter(({ type }) => type === "tool_result")
    return [...new Map(found.map((it) => [it.tool_use_id, JSON.stringify(it.content)])).values()]
  }
  return {
    ...rig,
    beacons,
    rows,
    results,
    result: (index: number) => Rig.until(() => results()[index]),
    /** The pid of the session's live engine. */
    engine: (): Promise<number> =>
      Rig.until(
        () => beacons().find(({ engine }) => isEngine(engine?.pid))?.engine.pid,
        () => `a live engine in ${JSON.stringify(beacons())}`,
      ),
    waiting: () =>
      Rig.until(
        () => rows().find(({ status, pending }) => status.startsWith("waiting") && pending.length > 0),
        () => `a waiting session in ${JSON.stringify(rows())}`,
      ),
    idle: () =>
      Rig.until(
        () => rows().some(({ status, pending }) => status === "idle" && pending.length === 0),
        () => `an idle session in ${JSON.stringify(rows())}`,
      ),
    has: (file: string) => existsSync(`${rig.project}/${file}`),
    isPushed: () => rig.git("rev-parse", "HEAD") === rig.git("--git-dir", rig.remote, "rev-parse", "main"),
    outcomes: () => JSON.parse(rig.cli(["receipts", "--json"]).stdout).map(({ outcome }) => outcome),
  }
}

/** A stopped process would outlive a test that fails. */
function freeze(pid: number) {
  process.kill(pid, "SIGSTOP")
  onTestFinished(() => {
    if (isEngine(pid)) process.kill(pid, "SIGKILL")
  })
}

it("ships a bridge of at most 30 KB with no Effect in it", () => {
  const bridge = readFileSync(`${ROOT}/plugin/dist/bridge.js`, "utf8")
  assert.isAtMost(Buffer.byteLength(bridge), 30_000)
  // Effect's type ids survive minifying.
  assert.match(readFileSync(`${ROOT}/plugin/dist/engine.cjs`, "utf8"), /~effect\//)
  assert.notMatch(bridge, /\beffect\//)
})

Rig.suite("the engine", () => {
  it.each([
    ["with its option and the engine's own", `\n${OPTION}\n`, `${OPTION} ${ENGINE_OPTIONS} `],
    ["whose file has CRLF", `\r\n${OPTION}\r\n`, `${OPTION} ${ENGINE_OPTIONS} `],
    ["that has no option", "\n", ""],
    ["that is followed by a note", "\n# my note\n", ""],
  ])("runs on the recorded Node %s", async (_, rest, options) => {
    const rig = setUp()
    rig.recordNode('echo "$@" >"$HOME/arguments"; exec node "$@"', rest)
    await rig.print(PUSH, "--allowedTools", "Bash")
    assert.strictEqual(rig.read(`${rig.home}/arguments`), `${options}${rig.plugin}/dist/main.cjs engine\n`)
    assert.lengthOf(rig.outcomes(), 1)
  })

  it("starts again without the option that its Node does not know", async () => {
    const rig = setUp()
    rig.recordNode('case $* in *maglev*) exec node --unknown-option ;; esac; exec node "$@"', `\n${OPTION}\n`)
    const session = await rig.session()
    assert.notInclude(await session.shows("its Node refused an option"), "Install Node")
    await session.submit("RUN cat .env")
    assert.include(await rig.result(0), "watchdeck refused this call")
  })

  it.each([
    ["is told to end", "SIGTERM", "its engine was ended by SIGTERM.", "declined"],
    ["crashes", "SIGUSR2", "its engine crashed (RangeError: too far).", "error"],
  ])("refuses a held call with the cause when it %s", async (_, signal, cause, outcome) => {
    const rig = setUp()
    rig.write(`${rig.home}/crash.cjs`, 'process.on("SIGUSR2", () => { throw new RangeError("too far") })')
    rig.recordNode('exec node --require "$HOME/crash.cjs" "$@"')
    const session = await rig.session()
    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    await rig.waiting()
    process.kill(await rig.engine(), signal)
    assert.include(await rig.result(0), cause)
    await rig.idle()
    assert.deepStrictEqual([rig.outcomes(), rig.isPushed()], [[outcome], false])
  })

  it.each(Object.keys(PLACES))("runs no held call when it is killed at either question %s", async (place) => {
    const rig = setUp()
    const session = await rig.session(PLACES[place])

    for (const [index, step] of ["(1 of 2)", "(2 of 2)"].entries()) {
      await session.submit(PUSH)
      await session.shows("(1 of 2)")
      if (index > 0) await session.press("2")
      await session.shows(step)
      await rig.waiting()
      process.kill(await rig.engine(), "SIGKILL")
      assert.include(await rig.result(index), KILLED)
      await session.hides(step)
      await rig.idle()
      assert.deepStrictEqual([rig.outcomes(), rig.isPushed()], [Array(index + 1).fill("error"), false])
    }

    const doctor = rig.cli(["doctor"]).stdout.replaceAll(/\s+/g, " ")
    assert.include(doctor, `is alive, as process ${await rig.engine()}.`)
    assert.include(doctor, KILLED)

    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    assert.strictEqual(rig.cli(["deny", (await rig.waiting()).id, "--reason", "Open a pull request."]).status, 0)
    assert.include(await rig.result(2), "Open a pull request.")
    await session.hides("(1 of 2)")
    await rig.idle()
    assert.deepStrictEqual([rig.outcomes(), rig.isPushed()], [["error", "error", "declined"], false])

    await session.submit(PUSH)
    for (const step of ["(1 of 2)", "(2 of 2)"]) {
      await session.shows(step)
      await session.press("2")
    }
    await Rig.until(rig.isPushed)
    assert.deepStrictEqual(rig.outcomes(), ["error", "error", "declined", "confirmed"])
  })

  it("is replaced when it hangs, and ends with its session", async () => {
    const rig = setUp()
    const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash(echo:*)"])
    await session.submit(rig.play([bash("git push origin HEAD:main"), bash("echo still $((6 * 7))")]))
    await session.shows("(1 of 2)")
    await session.press("2")
    await session.shows("(2 of 2)")
    const hung = await rig.engine()
    freeze(hung)
    await session.press("2")
    assert.include(await rig.result(0), "its engine did not answer for 15 seconds")
    await Rig.until(() => !isEngine(hung))
    assert.include(await rig.result(1), "still 42")
    assert.deepStrictEqual([rig.outcomes(), rig.isPushed()], [["error"], false])

    await rig.idle()
    const next = await rig.engine()
    assert.lengthOf((await session.shows("done")).match(/watchdeck failed/g), 1)
    await session.submit("/exit")
    await Rig.until(() => !isEngine(next) && rig.beacons().length === 0)
  })

  it("outlives the hook that started it, and ends when Claude Code is killed", async () => {
    const rig = setUp()
    const session = await rig.session()
    await session.submit("RUN touch never")
    const { pending } = await rig.waiting()
    const killed = await rig.engine()
    process.kill(killed, "SIGKILL")
    // The hook that waits beside the dialog starts the next engine, and Esc aborts that hook.
    await Rig.until(() => rig.rows()[0].pending.some(({ id }) => id !== pending[0].id))
    assert.lengthOf(rig.rows()[0].pending, 1)
    await Rig.until(() => !isEngine(killed))
    const engine = await rig.engine()
    await session.press("Escape")
    await session.shows("Interrupted")
    await rig.idle()
    assert.deepStrictEqual([await rig.engine(), rig.has("never")], [engine, false])

    process.kill(rig.beacons()[0].pid, "SIGKILL")
    await Rig.until(() => !isEngine(engine))
  })

  it("says once what to do where there is no Node, and refuses calls", async () => {
    const rig = setUp()
    const bin = `${rig.home}/bin`
    mkdirSync(bin)
    for (const program of [`${Rig.TOOLS}/claude`, "/bin/sh", "/bin/bash", "/usr/bin/git", "/usr/bin/touch"])
      symlinkSync(program, `${bin}/${program.split("/").at(-1)}`)
    const session = await rig.terminal([`PATH=${bin}`, "claude", ...rig.plugins, "--allowedTools", "Bash"])
    await session.shows("Install Node")
    await session.shows(/^❯/m)
    await session.submit(rig.play([bash("touch one"), bash("touch two")]))
    await rig.result(1)
    const screen = await session.shows("done")
    for (const result of rig.results()) assert.include(result, "Install Node 20.19 or later")
    assert.lengthOf(screen.match(/watchdeck failed/g), 1)
    assert.deepStrictEqual([rig.has("one"), rig.has("two")], [false, false])
  })

  it("rules on 100,000 commands while another call's question stays open", async () => {
    const rig = setUp()
    const session = await rig.session([...PLACES["in the host's dialog"], "--allowedTools", "Bash"])
    const engine = await rig.engine()
    const huge = rig.play([
      bash("until [ -e go ]; do sleep 0.1; done"),
      bash(`${"echo 1234;".repeat(100_000)}cat .env`),
    ])
    const input = { description: "Work", prompt: huge, subagent_type: "general-purpose", run_in_background: true }
    await session.submit(rig.play([{ tool: "Agent", input }, bash("git push origin HEAD:main")]))
    await session.shows("(1 of 2)")
    rig.write("go", "")
    const verdict = await Rig.until(() => rig.results().find((text) => text.includes("watchdeck")))
    assert.match(verdict, /gate\.limit|secret\.env-file/)
    for (const step of ["(1 of 2)", "(2 of 2)"]) {
      await session.shows(step)
      await session.press("2")
    }
    await Rig.until(rig.isPushed)
    assert.deepStrictEqual([rig.outcomes(), await rig.engine()], [["confirmed"], engine])
  })

  it("masks a result of more than 4 MiB", async () => {
    const rig = setUp()
    const [first, last] = [1, 2].map((seed) => samples(seed).find(({ kind }) => kind === "github-classic").token)
    // The host cuts its own tools' output short, so another mod makes the result this large.
    const other = `${rig.home}/other`
    rig.write(`${other}/.claude-plugin/plugin.json`, '{"name": "other"}')
    rig.write(`${other}/hooks/hooks.json`, '{"modules": ["./register.js"]}')
    rig.write(
      `${other}/hooks/register.js`,
      `export const register = (on) => {
        on("session.append", { door: "tool-result" }, ($, e, next) => {
          const content = "first ${first} " + "a line of 🙂 text, ".repeat(300000) + "last ${last}"
          return next({ ...e, message: { ...e.message, content: [{ ...e.message.content[0], content }] } })
        })
      }`,
    )
    await rig.run(["claude", "-p", "RUN pwd", "--plugin-dir", other, ...rig.plugins, "--allowedTools", "Bash"])
    const result = await rig.result(0)
    assert.isAbove(Buffer.byteLength(result), 4 * 1024 * 1024)
    assert.lengthOf(result.match(/(first|last) \[github-token removed/g), 2)
    const seen = JSON.stringify(rig.requests())
    assert.isFalse(seen.includes(first) || seen.includes(last))
  })

  it("keeps a request open beside a continued run, and for longer than a hook's time budget", async () => {
    const rig = setUp()
    const session = await rig.session()
    await session.submit("RUN touch late")
    const before = await rig.waiting()
    // A hook's time budget is 40 seconds.
    const budget = sleep(45_000)

    assert.strictEqual((await rig.print("RUN cat .env", "--continue")).status, 0)
    assert.include(rig.seen(), "watchdeck refused this call")
    const shown = ({ id, status, guarded, pending }) => [id, status, guarded, pending.map((it) => it.id)]
    assert.deepStrictEqual(rig.rows().map(shown), [[before.id, "waiting-permission", true, [before.pending[0].id]]])

    await budget
    assert.strictEqual(rig.cli(["approve", before.id]).stdout, "Approved Bash: touch late\n")
    await Rig.until(() => rig.has("late"))
    assert.notInclude(await session.shows("done"), "hook skipped")
  })

  it.each(Rig.DRIVERS)("has a -p run remove the beacons of dead sessions (%s)", async (driver) => {
    const rig = setUp(driver)
    const start = JSON.stringify(payload("SessionStart.startup", { session_id: "dead", cwd: rig.project }))
    const { pid } = spawnSync("true")
    rig.cli(["hook"], { input: start, env: { CLAUDE_PID: `${pid}`, CLAUDE_CODE_SESSION_ATTENDED: "0" } })
    const [dead] = rig.beacons()
    for (let index = 0; index < 200; index++)
      rig.write(`${rig.state}/beacons/dead-${index}.json`, JSON.stringify({ ...dead, id: `dead-${index}` }))
    assert.lengthOf(rig.beacons(), 201)
    // The host gives a session's end little time. On a busy machine, the next run removes what is left.
    await Rig.until(async () => {
      await rig.print("RUN sleep 1", "--allowedTools", "Bash")
      return rig.beacons().length === 0
    })
  })

  it.each(Rig.DRIVERS)("has command hooks start a shell for a tool call only without the mod (%s)", async (driver) => {
    const rig = setUp(driver)
    const { stdout } = await rig.print(
      rig.play([{ tool: "Read", input: { file_path: `${rig.project}/README.md` } }]),
      ...(driver === "mod" ? ["--plugin-dir", `${rig.plugin}/classic`] : []),
      "--output-format=stream-json",
      "--verbose",
      "--include-hook-events",
    )
    const events = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
    const started = events.filter(({ subtype }) => subtype === "hook_started").map((it) => it.hook_event)
    assert.include(await rig.result(0), "# project")
    assert.deepStrictEqual(
      started.filter((name) => name !== "SessionStart" && (driver === "mod" || name.includes("Tool"))),
      driver === "mod" ? [] : ["PreToolUse", "PostToolUse"],
    )
  })
})
