import { existsSync } from "node:fs"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

const setUp = (driver: Rig.Driver = "mod") => {
  const rig = Rig.make(driver)
  rig.configure({ profile: "balanced" })
  rig.git("checkout", "main")
  const commit = (message: string) => rig.git("commit", "--allow-empty", "-m", message)
  commit("Fix the login")
  return {
    ...rig,
    commit,
    isPushed: () => rig.git("rev-parse", "main") === rig.git("--git-dir", rig.remote, "rev-parse", "main"),
    outcomes: () => JSON.parse(rig.cli(["receipts", "--json"]).stdout).map(({ outcome }) => outcome),
  }
}

const PUSH = "RUN git push origin main"

Rig.suite("the guard", () => {
  it.each(Rig.DRIVERS)(
    "refuses to print .env, and lets a headless push through with one receipt (%s)",
    async (driver) => {
      const rig = setUp(driver)
      rig.write(".env", "COLOUR=ultramarine\n")
      const steps = [
        { tool: "Bash", input: { command: "cat .env" } },
        { tool: "Read", input: { file_path: `${rig.project}/.env` } },
        { tool: "Bash", input: { command: "git push origin main" } },
      ]
      await rig.print(rig.play(steps), "--allowedTools", "Bash")
      assert.lengthOf(rig.seen().match(/watchdeck refused this call/g), 2)
      assert.lengthOf(rig.seen().match(/in a Bash call of its own/g), 1)
      assert.notInclude(rig.seen(), "ultramarine")
      assert.isTrue(rig.isPushed())
      assert.deepStrictEqual(rig.outcomes(), ["headless-ran"])
    },
  )

  it("asks twice before a push, and only two yeses about the same commits let it through", async () => {
    const rig = setUp()
    const session = await rig.session()
    const settled = (count: number) =>
      Rig.until(() => rig.outcomes().length === count && !session.screen().includes("esc to interrupt"))

    await session.submit("RUN cat .env")
    await session.shows("done")
    assert.include(session.screen(), "[secret.env-file]")
    await session.submit(PUSH)
    assert.match(await session.shows("(1 of 2)"), /origin[^]*main[^]*Fix the login[^]*❯ 1\. Cancel/)
    await session.press("Enter")
    await settled(1)

    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    rig.commit("Slip this in")
    await session.press("2")
    await session.shows("changed while you were asked")
    await settled(2)
    assert.isFalse(rig.isPushed())

    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    await session.press("2")
    assert.match(await session.shows("(2 of 2)"), /Slip this in[^]*❯ 1\. Cancel/)
    assert.isFalse(rig.isPushed())
    await session.press("2")
    await Rig.until(rig.isPushed)
    assert.deepStrictEqual(rig.outcomes(), ["declined", "changed", "confirmed"])
  })

  it("asks about two held calls one after the other", async () => {
    const rig = setUp()
    // On a commit that the remote has, so that neither push changes the facts of the other.
    rig.git("tag", "v1", "HEAD~1")
    const session = await rig.session()
    const pusher = (prompt: string) => ({
      tool: "Agent",
      input: { description: "Push", prompt, subagent_type: "general-purpose", run_in_background: true },
    })
    await session.submit(rig.play([{ calls: [pusher(PUSH), pusher("RUN git push origin v1")] }]))
    await session.shows("Waiting for 2 background agents")
    const asked = []
    for (const step of ["1 of 2", "2 of 2", "1 of 2", "2 of 2"]) {
      asked.push(/of 2\)[^]*?git push origin (\w+)/.exec(await session.shows(step))[1])
      await session.press("2")
    }
    await Rig.until(() => rig.outcomes().length === 2)
    assert.match(asked.join(), /^(main,main,v1,v1|v1,v1,main,main)$/)
    assert.deepStrictEqual(rig.outcomes(), ["confirmed", "confirmed"])
  })

  it("judges a plain push again after the host's dialog, since the branch may have become main", async () => {
    const rig = setUp()
    rig.git("checkout", "feat/x")
    const session = await rig.session()
    await session.submit("RUN git push")
    await session.shows("Do you want to proceed")
    rig.git("checkout", "main")
    await session.press("1")
    assert.include(await session.shows("(1 of 2)"), "Fix the login")
    assert.isFalse(rig.isPushed())
  })

  it("closes the second question after 30 seconds", async () => {
    const rig = setUp()
    const session = await rig.session(["--permission-mode", "auto"])
    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    await session.press("2")
    await session.shows("(2 of 2)")
    await session.hides("(2 of 2)")
    await Rig.until(() => rig.seen().includes("did not come within 30 seconds"))
    assert.deepStrictEqual([rig.outcomes(), rig.isPushed()], [["expired"], false])
  })

  it("asks above the prompt in the mode that has no dialogs", async () => {
    const rig = setUp()
    const session = await rig.session(["--permission-mode", "dontAsk", "--allowedTools", "Bash"], {
      columns: 80,
      rows: 24,
    })
    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    await session.press("Escape")
    await session.shows("Interrupted")
    await Rig.until(() => rig.outcomes().length === 1)
    assert.notInclude(session.screen(), "hook skipped")
    await session.submit(PUSH)
    await session.shows("(1 of 2)")
    await session.press("2")
    await session.shows("(2 of 2)")
    await session.press("2")
    await Rig.until(rig.isPushed)
    assert.deepStrictEqual(rig.outcomes(), ["declined", "confirmed"])
  })

  it("has the host ask once where there is no mod", async () => {
    const rig = setUp("classic")
    const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash"])
    await session.submit(PUSH)
    await session.shows("Fix the login")
    await session.press("Escape")
    await session.hides("Do you want to proceed")
    assert.isFalse(rig.isPushed())
    await session.submit(PUSH)
    await session.shows("Do you want to proceed")
    await session.press("1")
    await Rig.until(() => rig.outcomes().length === 2)
    assert.deepStrictEqual([rig.outcomes(), rig.isPushed()], [["declined", "confirmed"], true])
  })

  it("stops two sessions from colliding on one file", async () => {
    const rig = setUp()
    const write = (content: string) =>
      rig.play([
        { tool: "Read", input: { file_path: `${rig.project}/README.md` } },
        { tool: "Write", input: { file_path: `${rig.project}/README.md`, content } },
      ])
    const first = await rig.session(["--permission-mode", "acceptEdits"])
    const second = await rig.session(["--permission-mode", "acceptEdits"])
    await first.submit(write("first"))
    await Rig.until(() => rig.read("README.md") === "first")
    await first.shows("done")

    await second.submit(write("second"))
    assert.match(
      await second.shows("Another session is working on this file"),
      new RegExp(`tmux ${first.pane}[^]*Cancel[^]*Edit anyway[^]*Suggest a worktree`),
    )
    await second.press("3")
    await Rig.until(() => rig.seen().includes("propose a git worktree"))
    assert.strictEqual(rig.read("README.md"), "first")

    await second.submit(write("second"))
    await second.shows("Edit anyway")
    await second.press("2")
    await Rig.until(() => rig.read("README.md") === "second")
    assert.deepStrictEqual(rig.outcomes(), ["declined", "confirmed"])
  })

  it("offers a new user three profiles, once, and /profile brings them back", async () => {
    const rig = Rig.make()
    const session = await rig.session()
    await session.shows("[ relaxed ] [ balanced ] [ strict ]")
    await session.press("C-x")
    rig.tmux("send-keys", "-t", session.pane, "Tab")
    await session.press("Tab", "Enter")
    await session.hides("How strict")
    assert.include(rig.read(`${rig.home}/.claude/settings.json`), '"strictness": "strict"')

    await session.submit("/profile")
    await session.shows("[ close ]")
    await session.shows("The profile is strict")
    assert.isEmpty(rig.requests())
    // Saving the row reloads the mod, which must go on guarding.
    await session.submit("RUN git reset --hard $SOME_COMMIT")
    await Rig.until(() => rig.seen().includes("watchdeck refused this call"))
  })

  it("shows a change of profile in every place, wherever it was made", async () => {
    const rig = setUp()
    const session = await rig.session()
    await session.submit("/profile relaxed")
    await Rig.until(() => rig.read(`${rig.home}/.config/watchdeck/config.json`).includes("relaxed"))
    rig.configure({ profile: "strict" })
    await session.shows("◈ strict")
    assert.include(rig.read(`${rig.home}/.claude/settings.json`), '"strictness": "strict"')

    rig.write(".watchdeck.json", '{"profile": "strict"}')
    await session.submit("/profile balanced")
    await session.shows("Saved balanced, but here ~/project/.watchdeck.json overrides it with strict.")
  })

  it.each(Rig.DRIVERS)("guards a session whose state folder cannot be written (%s)", async (driver) => {
    const rig = setUp(driver)
    rig.write(rig.state, "a file where the folder should be")
    const commands = ["cat .env", "git push origin main", "touch ran"]
    const { status } = await rig.print(
      rig.play(commands.map((command) => ({ tool: "Bash", input: { command } }))),
      "--allowedTools",
      "Bash",
    )
    assert.include(rig.seen(), "watchdeck refused this call")
    assert.deepStrictEqual([status, rig.isPushed(), existsSync(`${rig.project}/ran`)], [0, true, true])
  })
})
