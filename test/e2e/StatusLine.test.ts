import { existsSync, readdirSync } from "node:fs"
import { eastAsianWidth } from "get-east-asian-width"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

const beaconOf = (rig) => {
  const folder = `${rig.state}/beacons`
  const name = existsSync(folder) && readdirSync(folder).find((file) => file.endsWith(".json"))
  return name ? JSON.parse(rig.read(`${folder}/${name}`)) : undefined
}

// The host writes its transcript in batches, and no real turn fits between two of them.
const reply = (tokens: number) => ({ text: "ok", delayMs: 400, usage: { cache_read_input_tokens: tokens - 100 } })

const withStatusCommand = (rig, command: string) =>
  rig.write(
    `${rig.home}/.claude/settings.json`,
    JSON.stringify({ statusLine: { type: "command", command, refreshInterval: 1 } }),
  )

Rig.suite("the context number", () => {
  it.each(Rig.DRIVERS)(
    "follows replies, a compaction, /clear and a resume, with no status command (%s)",
    async (driver) => {
      const rig = Rig.make(driver)
      const session = await rig.session(["--permission-mode", "default", "--model", "claude-haiku-4-5"])
      const context = (wanted) =>
        Rig.until(
          () => wanted(beaconOf(rig)?.context),
          () => JSON.stringify(beaconOf(rig)) + session.screen(),
        )

      await session.submit(rig.play([reply(160_000)]))
      await context((it) => it?.tokens === 160_000)
      assert.deepInclude(beaconOf(rig), {
        model: "Haiku 4.5",
        context: { tokens: 160_000, window: 200_000, percent: 80, level: "hard", isDoubtful: false },
      })
      await session.shows("Context is 80% full")
      if (driver === "mod") await session.shows(/Haiku 4.5 · ━+─+ 80%! 160k\/200k/)

      await session.submit(rig.play([reply(161_000)]))
      await context((it) => it?.tokens === 161_000)
      assert.lengthOf(JSON.stringify(rig.turns()).match(/offer them \/handoff/g), 1)

      await session.submit("/compact")
      await context((it) => it === null || it?.tokens < 20_000)
      await session.submit(rig.play([reply(30_000)]))
      await context((it) => it?.percent === 15 && it.level === "calm")

      const { id } = beaconOf(rig)
      await session.submit("/clear")
      await context((it) => it === null)

      await session.submit(`/resume ${id}`)
      await context((it) => it?.tokens === 30_000)
      if (driver === "classic") return
      withStatusCommand(rig, 'cat > "$HOME/payload.json"')
      await session.submit("/model claude-opus-5-6")
      await session.shows(/Switch model|Set model/)
      await session.press("Enter")
      await context((it) => it?.window > 200_000)
      const payload = `${rig.home}/payload.json`
      await context((it) => existsSync(payload) && rig.read(payload).includes(`"used_percentage":${it.percent},`))
    },
  )

  it.each(Rig.DRIVERS)("is not moved by a subagent (%s)", async (driver) => {
    const rig = Rig.make(driver)
    withStatusCommand(rig, `node ${Sandbox.CLI} statusline --theme operator`)
    rig.configure({ theme: "operator" })
    const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash,Agent"])
    const { usage } = reply(330_000)
    const wait = { tool: "Bash", input: { command: "timeout 45 tail -f README.md" }, usage }
    const prompt = rig.play([{ tool: "Bash", input: { command: "true" }, usage }, wait])
    const agent = { description: "look", prompt, model: "haiku", run_in_background: true }
    await session.submit(rig.play([{ tool: "Agent", input: agent }, reply(48_000)]))
    await session.shows(/Opus 5.6 .* 12% 48k[^]*Bash \+ 1 agent[^]*330\.\dk tokens/)
    await Rig.until(() => beaconOf(rig)?.context?.tokens === 48_000)
    assert.strictEqual(beaconOf(rig).context.level, "calm")
  })
})

Rig.suite("the status line", () => {
  it.each(Rig.DRIVERS)(
    "is on screen once, with the host's percentage, warnings and a new theme (%s)",
    async (driver) => {
      const rig = Rig.make(driver)
      withStatusCommand(rig, `tee "$HOME/payload.json" | node ${Sandbox.CLI} statusline`)
      const session = await rig.session(
        ["--permission-mode", "acceptEdits", "--allowedTools", "TaskCreate,TaskUpdate"],
        { columns: 80 },
      )
      await session.shows("~/project · feat/x · Opus 5.6 · ◈ balanced")

      const task = { tool: "TaskCreate", input: { subject: "a", description: "b" } }
      const done = { tool: "TaskUpdate", input: { taskId: "1", status: "completed" } }
      const write = { tool: "Write", input: { file_path: `${rig.project}/a.txt`, content: "a\nb\nc\n" } }
      await session.submit(rig.play([task, task, done, write, reply(280_000)]))
      const screen = await session.shows(/feat\/x ●1 · Opus 5.6 · ━+─+ 70%/)
      assert.lengthOf(screen.match(/◈ balanced/g), 1)
      await Rig.until(() => beaconOf(rig).context?.percent === 70)
      assert.include(beaconOf(rig), { driver, model: "Opus 5.6" })
      assert.include(beaconOf(rig).context, { tokens: 280_000, window: 400_000, level: "soft" })
      await Rig.until(() => rig.read(`${rig.home}/payload.json`).includes('"used_percentage":70'))
      await session.shows("▲ Context is 70% full")

      const peer = await rig.session()
      await peer.submit("RUN touch b.txt")
      await session.shows("1 peer 1 waiting")
      await session.shows(driver === "mod" ? /A session waits for you: project-\w\w \(watchdeck jump\)/ : "(+1)")

      rig.configure({ theme: "Dashboard", softThreshold: "soon" })
      await session.shows(/╭─ .* \+3 .*╮\n.*│ .* 70% .*│\n.*╰─ .* ✓ 1\/2 .*╯/)
      await session.shows(driver === "mod" ? '"softThreshold" cannot be "soon"' : "(+2)")
    },
  )

  it("keeps a foreign status line, and the skill switches the theme", async () => {
    const rig = Rig.make("mod")
    withStatusCommand(rig, "echo their own line")
    const session = await rig.session()
    await session.shows(/◈ balanced.*\n *their own line/)

    const command = `sh "${rig.plugin}/hooks/cli.sh" theme set hacker`
    await session.submit(
      rig.play([
        { tool: "Skill", input: { skill: "watchdeck:theme", args: "hacker" } },
        { tool: "Bash", input: { command } },
      ]),
    )
    await session.shows('Use skill "watchdeck:theme"?')
    await session.press("Enter")
    await session.shows(/> ~\/project :: feat\/x.*\n *their own line/)
    assert.include(JSON.stringify(rig.requests()), JSON.stringify(command.replace("hacker", "NAME")).slice(1, -1))
  })

  it("the mod's line fits 60 columns in an East Asian locale", async () => {
    const rig = Rig.make("mod")
    rig.configure({ theme: "dashboard" })
    const session = await rig.terminal(["LANG=ja_JP.UTF-8", "claude", ...rig.plugins], { columns: 60 })
    const rows = (await session.shows(/feat\/x/)).split("\n").filter((row) => row.includes("╌"))
    assert.isNotEmpty(rows)
    const cells = (it: string) => eastAsianWidth(it.codePointAt(0), { ambiguousAsWide: true })
    for (const row of rows)
      assert.isAtMost(
        [...row].reduce((sum, it) => sum + cells(it), 0),
        60,
        row,
      )
  })
})
