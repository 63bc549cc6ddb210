import { cpSync, existsSync, readdirSync } from "node:fs"
import { assert, it } from "vitest"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as Transcript from "../../src/domain/claude/Transcript.ts"
import * as Prompts from "../../src/domain/handoff/Prompts.ts"
import * as Samples from "../handoff/Samples.ts"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

const OPTIONS = ["--permission-mode", "default", "--model", "claude-haiku-4-5"]
const FULL = { cache_read_input_tokens: 160_000 }

function make(driver: Rig.Driver, replies: object[] = []) {
  const rig = Rig.make(driver)
  const steps = [
    ...replies,
    { match: Prompts.VERIFIER, text: Samples.VERDICT },
    { match: Prompts.WRITER, text: Samples.REPLY },
  ]
  rig.write(`${rig.home}/replies.json`, JSON.stringify(steps))
  const folder = `${rig.home}/.claude/handoffs/${ProjectSlug.of(rig.project)}`
  const names = (path: string) => (existsSync(path) ? readdirSync(path) : [])
  return {
    ...rig,
    briefs: () =>
      names(folder)
        .filter((name) => /Z\.md$/.test(name))
        .map((name) => rig.read(`${folder}/${name}`)),
    beacons: () =>
      names(`${rig.state}/beacons`)
        .filter((name) => name.endsWith(".json"))
        .map((name) => JSON.parse(rig.read(`${rig.state}/beacons/${name}`))),
    asked: (text: string) =>
      rig
        .turns()
        .map(({ messages }) => JSON.stringify(messages))
        .filter((it) => it.includes(text)),
    log: () => (existsSync(`${rig.state}/handoff/log.jsonl`) ? rig.read(`${rig.state}/handoff/log.jsonl`) : ""),
    /** `watchdeck run`, from the rig's copy of the plugin. */
    supervised: ["node", `${rig.plugin}/dist/main.cjs`, "run", "--", ...OPTIONS],
  }
}

Rig.suite("handoffs in Claude Code", () => {
  it.each(Rig.DRIVERS)("/handoff writes, /clear restores once, a compaction saves a snapshot (%s)", async (driver) => {
    const rig = make(driver)
    const session = await rig.session([...OPTIONS, "--allowedTools", "Bash,Write"])
    const edit = { tool: "Write", input: { file_path: `${rig.project}/lexer.ts`, content: "x" } }
    await session.submit(rig.play([edit, { tool: "Bash", input: { command: "ls absent" } }, { text: "OLD-HISTORY" }]))
    await session.shows("OLD-HISTORY")
    // A turn ends → the stop hook puts no summary or next steps into the conversation.
    assert.deepStrictEqual([rig.briefs(), rig.asked(Prompts.WRITER)], [[], []])

    await session.submit("/bypass-handoff 2h long refactor")
    await session.shows("for 2h00m")
    await session.submit("/handoff the lexer")
    await session.shows("Brief saved to")
    const brief = await Rig.until(() => rig.briefs().find((it) => it.includes("## Verification")))
    for (const text of [
      "Ship the parser.",
      "`feat/x`",
      rig.git("rev-parse", "HEAD"),
      "?? lexer.ts",
      "$ ls absent",
      "> PLAY",
    ])
      assert.include(brief, text)
    assert.include(rig.asked(Prompts.WRITER)[0], "OLD-HISTORY")
    assert.include(rig.asked(Prompts.WRITER)[0], "focus on this: the lexer")
    assert.notInclude(rig.asked(Prompts.VERIFIER)[0], "OLD-HISTORY")
    assert.strictEqual(rig.asked("hook has handled this command").length > 0, driver === "classic")

    rig.git("commit", "--allow-empty", "-m", "Move on")
    await session.submit("/clear")
    await session.shows("Restored the handoff brief")
    await session.submit("second life")
    const [restored] = await Rig.until(() =>
      rig
        .asked("Write the lexer test")
        .filter((it) => it.includes("second life"))
        .at(0)
        ?.split("\0"),
    )
    assert.include(restored, "HEAD has moved")
    assert.notInclude(restored, "OLD-HISTORY")

    await session.shows("● done")
    await session.submit("/compact")
    await Rig.until(() => rig.briefs().some((it) => it.includes('"kind":"snapshot","content":"full"')), rig.log)
    await session.shows("Compacted")
    await session.submit("/clear")
    await session.hides("Compacted")
    await session.submit("third life")
    await Rig.until(() => rig.asked("third life").length > 0)
    assert.notInclude(rig.asked("third life").join(), "Write the lexer test")
  })

  it.each(Rig.DRIVERS)("a full session hands off by itself, once (%s)", async (driver) => {
    // The successor is above the threshold from its first reply on.
    const rig = make(driver, [{ match: Transcript.CONTINUATION, text: "CARRYING-ON", usage: FULL }])
    rig.configure({ handoffAuto: true, handoffCountdownSeconds: 6 })
    const script = '"$@"; echo "status $? $(stty -a | grep -o -- "-\\?icanon")"; cat'
    const session = await rig.terminal([
      "sh",
      "-c",
      script,
      "sh",
      ...rig.supervised,
      rig.play([{ text: "OLD-HISTORY", usage: FULL }]),
    ])
    await session.shows("OLD-HISTORY")
    const before = await Rig.until(() => rig.beacons()[0])
    await Promise.all([session.shows("Type anything to cancel"), Rig.until(() => rig.beacons()[0]?.handoffAt)])
    await session.shows("CARRYING-ON")

    const request = rig.asked(Transcript.CONTINUATION).at(-1)
    assert.include(request, "Write the lexer test")
    assert.notInclude(request, "OLD-HISTORY")
    await Rig.until(() => rig.log().includes('"succeed"'), rig.log)
    const after = await Rig.until(() =>
      rig.beacons().find(({ id, context }) => id !== before.id && context?.level === "hard"),
    )
    assert.strictEqual(after.pid === before.pid, driver === "mod")
    assert.strictEqual(after.model, "Haiku 4.5")
    assert.match(before.task, /^PLAY /)
    assert.deepEqual([after.task, after.handoffAt], [before.task, undefined])

    // Long enough for a second capture to have begun.
    await Rig.until(() => Date.now() - after.updatedAt > 12_000)
    assert.lengthOf(rig.briefs(), 1)
    await session.submit("/exit")
    await session.shows("status 0 icanon")
  })

  it.each(Rig.DRIVERS)(
    "hands off in a worktree beside a background shell, and keeps the user's request (%s)",
    async (driver) => {
      const rig = make(driver, [{ match: Transcript.CONTINUATION, text: "CARRYING-ON" }])
      rig.configure({ handoffAuto: true, handoffCountdownSeconds: 1 })
      const server = { tool: "Bash", input: { command: "sleep 100", run_in_background: true } }
      const prompt = rig.play([server, { text: "OLD-HISTORY", usage: FULL }])
      const session = await rig.terminal([...rig.supervised, "--allowedTools=Bash", "--worktree=side", prompt])
      await session.shows("OLD-HISTORY")
      await session.shows("CARRYING-ON")
      const request = rig.asked(Transcript.CONTINUATION).at(-1)
      assert.include(request, "Write the lexer test")
      assert.strictEqual(request.includes(Prompts.RELAUNCHED), driver === "classic")
      assert.notInclude(rig.cli(["ls", "--all", "--short"]).stdout, "lost")

      await session.submit("/handoff")
      await session.shows("Brief saved to")
      const { stdout } = rig.cli(["handoff", "show"], { cwd: `${rig.project}/.claude/worktrees/side` })
      assert.include(stdout, `> ${prompt}`)
    },
  )

  it.each(Rig.DRIVERS)("a turn that fails with the context well filled saves the facts (%s)", async (driver) => {
    const rig = make(driver, [{ match: "DOOMED", text: "", status: 400 }])
    const session = await rig.session(OPTIONS)
    await session.submit(rig.play([{ text: "OLD-HISTORY", usage: { cache_read_input_tokens: 60_000 } }]))
    await session.shows("OLD-HISTORY")
    await session.submit("DOOMED")
    const snapshot = await Rig.until(() => rig.briefs()[0], session.screen)
    assert.match(snapshot, /"kind":"snapshot","content":"facts"[^]*> DOOMED/)
    assert.isEmpty(rig.asked(Prompts.WRITER))
  })

  it.each(Rig.DRIVERS)("typing cancels the countdown (%s)", async (driver) => {
    const rig = make(driver)
    rig.configure({ handoffAuto: true, handoffCountdownSeconds: 60 })
    const session = await rig.terminal([...rig.supervised, rig.play([{ text: "OLD-HISTORY", usage: FULL }])])
    await session.shows("OLD-HISTORY")
    await session.shows("Type anything to cancel")
    await session.press("x")
    await session.shows("Handoff cancelled")
    assert.notInclude(rig.log(), '"switch"')
  })

  it.each(Rig.DRIVERS)(
    "a -p run leaves the brief to the next session, and a resumed one gets none (%s)",
    async (driver) => {
      const rig = make(driver)
      await rig.print("first")
      rig.write(`${rig.home}/.claude/handoffs/${ProjectSlug.of(rig.project)}/latest.md`, Samples.draft("FOREIGN-GOAL"))
      await rig.print("resumed", "--continue")
      assert.notInclude(rig.seen(), "FOREIGN-GOAL")
      await rig.print("scripted")
      assert.match(rig.seen(), /scripted run.*FOREIGN-GOAL/)

      const session = await rig.session(OPTIONS)
      await session.shows(/Restored the handoff brief|brief restored/)
      await session.submit("attended")
      await session.shows("● done")
      assert.lengthOf(
        rig.asked("FOREIGN-GOAL").filter((it) => !it.includes("scripted run")),
        1,
      )
      await rig.print("too late")
      assert.notInclude(rig.seen(), "FOREIGN-GOAL")
    },
  )

  it.each(Rig.DRIVERS)(
    "a brief written straight after /rewind leaves out the turn that was taken back (%s)",
    async (driver) => {
      const rig = make(driver)
      const session = await rig.session([...OPTIONS, "--allowedTools", "Bash,Write"])
      const work = (name: string) => ({
        calls: [
          { tool: "Bash", input: { command: `ls absent-${name}` } },
          { tool: "Write", input: { file_path: `${rig.project}/${name}.ts`, content: "x" } },
        ],
      })
      for (const name of ["kept", "undone"]) {
        await session.submit(rig.play([work(name), { text: `END-${name}` }]))
        await session.shows(`END-${name}`)
      }
      await session.submit("/rewind")
      await session.press("Up", "Enter")
      await session.shows("Restore code and conversation")
      await session.press("Enter")
      await session.hides(/END-undone|Restore code/)
      await session.press("C-u")
      await session.submit("/handoff")
      const brief = await Rig.until(() => rig.briefs().find((it) => it.includes("## Verification")), session.screen)
      assert.match(brief, /latest first\n- `kept.ts`[^]*\$ ls absent-kept/)
      assert.notInclude(brief + rig.asked(Prompts.WRITER).at(-1), "undone")
      assert.lengthOf(rig.briefs(), 1)
    },
  )

  it.each(Rig.DRIVERS)(
    "a brief from an entered worktree outlasts sessions without a prompt, and shows its goal (%s)",
    async (driver) => {
      const long = Samples.draft("Ship the parser and more ".repeat(9)).replace(
        "test.",
        `${"test, ".repeat(11)}LAST-WORD.`,
      )
      const rig = make(driver, [{ match: Prompts.WRITER, text: long }])
      const status = () => JSON.parse(rig.cli(["handoff", "list", "--json"]).stdout)[0].status
      const first = await rig.session([...OPTIONS, "--allowedTools", "EnterWorktree"])
      await first.submit(rig.play([{ tool: "EnterWorktree", input: { name: "side" } }, { text: "OLD-HISTORY" }]))
      await first.shows("OLD-HISTORY")
      await first.submit("/handoff")
      await Rig.until(() => rig.briefs().some((it) => it.includes("## Verification")), first.screen)
      assert.include(rig.briefs()[0], `Working directory \`${rig.project}/.claude/worktrees/side\``)
      assert.include(rig.briefs()[0], "> PLAY")
      await first.submit("/clear")
      await first.shows("Goal: Ship the parser")
      await first.shows("LAST-WORD")
      rig.tmux("kill-pane", "-t", first.pane)
      await Rig.until(() => status() === "waiting")

      const idle = await rig.session(OPTIONS)
      await Rig.until(() => status() === "restored")
      await idle.submit("/exit")
      await Rig.until(() => status() === "waiting")

      const working = await rig.session(OPTIONS)
      await working.submit("go on")
      await working.shows("● done")
      assert.include(rig.asked("go on").join(), `That session worked in ${rig.project}/.claude/worktrees/side`)
      await working.submit("/exit")
      await Rig.until(() => rig.beacons().length === 0)
      assert.strictEqual(status(), "restored")
    },
  )

  it("`run` loads watchdeck once, also when it is installed", async () => {
    const rig = make("classic")
    const market = `${rig.home}/market`
    cpSync(rig.plugin, `${market}/plugin`, { recursive: true })
    cpSync(`${Sandbox.ROOT}/.claude-plugin`, `${market}/.claude-plugin`, { recursive: true })
    // Each copy notes that it was loaded.
    for (const root of [rig.plugin, `${market}/plugin`])
      rig.write(
        `${root}/hooks/classic.sh`,
        `[ "$1" = SessionStart ] && realpath "$0" >>~/loaded\n${rig.read(`${root}/hooks/classic.sh`)}`,
      )
    const { name } = JSON.parse(rig.read(`${market}/.claude-plugin/marketplace.json`))
    await rig.run([
      "sh",
      "-c",
      'claude plugin marketplace add "$1" && claude plugin install "$2"',
      "sh",
      market,
      `watchdeck@${name}`,
    ])
    await rig.run(["claude", "-p", "hello"])
    assert.include(await rig.run([...rig.supervised, "-p", "hello"]), { status: 0, stdout: "done\n" })
    assert.deepStrictEqual(rig.read(`${rig.home}/loaded`).trim().split("\n"), [
      `${market}/plugin/hooks/classic.sh`,
      `${rig.plugin}/hooks/classic.sh`,
    ])
  })
})
