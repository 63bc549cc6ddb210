import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

const setUp = (driver: Rig.Driver = "mod") => {
  const rig = Rig.make(driver)
  rig.configure({ profile: "balanced" })
  rig.write("package.json", '{ "scripts": { "test": "node --check sum.js" } }')
  rig.write("sum.js", "")
  rig.git("add", "package.json", "sum.js")
  rig.git("commit", "-m", "Add a test")
  return {
    ...rig,
    onRemote: () => rig.git("--git-dir", rig.remote, "log", "--format=%s", "feat/x").split("\n"),
    outcomes: () => JSON.parse(rig.cli(["receipts", "--json"]).stdout).map(({ outcome }) => outcome),
  }
}

Rig.suite("trust", () => {
  it.each(Rig.DRIVERS)("lets an edit, test, commit, rebase and push loop run unasked (%s)", async (driver) => {
    const rig = setUp(driver)
    const newer = rig.git("commit-tree", "main^{tree}", "-p", "main", "-m", "Move main on")
    rig.git("push", "origin", `${newer}:refs/heads/main`)
    assert.strictEqual(rig.cli(["trust"]).status, 0)
    const bash = (command: string) => ({ tool: "Bash", input: { command } })
    const session = await rig.session(["--permission-mode", "acceptEdits", "--allowedTools", "Bash"])
    await session.submit(
      rig.play([
        { tool: "Write", input: { file_path: `${rig.project}/notes.md`, content: "Notes\n" } },
        bash("npm test && git add -A && git commit -m 'Add notes' && git push"),
        bash("git fetch origin main && git rebase origin/main && npm test && git push --force-with-lease"),
      ]),
    )
    // Nobody answers here, so any question would stop the loop.
    await Rig.until(() => rig.onRemote().includes("Move main on"), session.screen)
    assert.deepStrictEqual(rig.onRemote(), ["Add notes", "Add a test", "Move main on", "Start"])
    assert.deepStrictEqual(rig.outcomes(), ["trusted", "trusted"])
  })

  it("is the third option of the second question, for a routine push only", async () => {
    const rig = setUp()
    const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash"])
    const settled = (count: number) =>
      Rig.until(() => rig.outcomes().length === count && !session.screen().includes("esc to interrupt"), session.screen)
    await session.submit("RUN git push origin HEAD:main")
    assert.match(await session.shows("(1 of 2)"), /This pushes 1 commit to main\.[^]*Go ahead\?[^]*Add a test/)
    await session.press("2")
    assert.notInclude(await session.shows("(2 of 2)"), "and trust")
    await session.press("1")
    await settled(1)

    await session.submit("RUN npm test && git push")
    await session.shows("(1 of 2)")
    await session.press("2")
    await session.shows("3. Confirm and trust")
    await session.press("3")
    await Rig.until(() => rig.onRemote().includes("Add a test"), session.screen)
    await settled(2)
    assert.deepStrictEqual(JSON.parse(rig.cli(["trust", "list", "--json"]).stdout).repositories, [rig.project])

    await session.submit("RUN npm test && git commit --allow-empty -m Again && git push")
    await Rig.until(() => rig.onRemote().includes("Again"), session.screen)
    assert.deepStrictEqual(rig.outcomes(), ["declined", "confirmed", "trusted"])
  })
})
