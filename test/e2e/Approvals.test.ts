import { existsSync, readdirSync } from "node:fs"
import { assert, it } from "vitest"
import * as Answer from "../../src/domain/approvals/Answer.ts"
import { openApprover } from "../approvals/LiveApprover.ts"
import * as Rig from "../support/Rig.ts"
import { CLI } from "../support/Sandbox.ts"

const MODES = ["mod", "classic", "managed"] as const

async function start(mode: (typeof MODES)[number], permissionMode = "default") {
  const rig = Rig.make(mode === "classic" ? "classic" : "mod")
  const args = ["--permission-mode", permissionMode, ...(mode === "managed" ? Rig.MANAGED : [])]
  const session = await rig.session(args, { name: "my work; x" })
  const deck = await openApprover(rig)
  const row = async () => (await deck.look()).rows[0]
  const becomes = (status: string) =>
    Rig.until(
      async () => (await row())?.status === status && (await row()).pending.length === 0,
      () => `${status} on this screen:\n${session.screen()}`,
    )
  const asks = (text: string) =>
    Rig.until(
      async () => (await row())?.pending.find(({ input }) => JSON.stringify(input).includes(text)),
      () => `a request with ${text} on this screen:\n${session.screen()}`,
    )
  const has = (file: string) => existsSync(`${rig.project}/${file}`)
  await becomes("idle")
  return { rig, session, deck, row, becomes, asks, has }
}

const bash = (command: string) => ({ tool: "Bash", input: { command } })

Rig.suite("answering a session from outside", () => {
  it.each(MODES)("approves, denies with a reason, and yields to the session's own dialog (%s)", async (mode) => {
    const { rig, session, deck, row, becomes, asks, has } = await start(mode)
    const question = {
      question: "Which database?",
      header: "Database",
      multiSelect: false,
      options: ["SQLite", "Postgres"].map((label) => ({ label, description: "" })),
    }
    await session.submit(
      rig.play([
        bash("touch approved"),
        bash("touch denied"),
        bash("touch local; until [ -e go ]; do sleep 0.1; done"),
        { tool: "AskUserQuestion", input: { questions: [question] } },
        bash("touch commented"),
        bash("touch dismissed"),
      ]),
    )

    const first = await asks("approved")
    const id = first.session.slice(0, 6)
    const [listed] = JSON.parse(rig.cli(["ls", "--json"]).stdout)
    assert.include(listed, { status: "waiting-permission", guarded: true, cwd: rig.project, branch: "feat/x" })
    assert.include(listed.pending[0], { id: first.id, summary: "touch approved" })
    assert.strictEqual((await row()).driver, mode === "classic" ? "classic" : "mod")
    const { engine } = JSON.parse(rig.read(`${rig.state}/beacons/${first.session}.json`))
    assert.strictEqual(first.waiter === engine?.pid, mode === "mod")
    assert.strictEqual(rig.cli(["approve", id]).stdout, "Approved Bash: touch approved\n")

    await asks("denied")
    assert.strictEqual(rig.cli(["approve", id, "--request", first.id]).status, 1)
    assert.strictEqual((await deck.answer(first, Answer.allow))._tag, "Changed")
    assert.strictEqual(rig.cli(["deny", id, "--reason", "Use the other folder."]).status, 0)

    const local = await asks("local")
    assert.include(rig.seen(), "Use the other folder.")
    await session.shows("Do you want to proceed?")
    await session.press("1")
    await becomes("working")
    assert.strictEqual((await deck.answer(local, Answer.deny()))._tag, "Gone")
    rig.write("go", "")

    const asked = await asks("Which database?")
    assert.strictEqual((await row()).status, "waiting-answer")
    assert.strictEqual(rig.cli(["approve", id]).status, 1)
    assert.strictEqual((await deck.answer(asked, Answer.choose([[1]])))._tag, "Delivered")

    await asks("commented")
    assert.match(rig.seen(), /Which database\?\\"=\\"Postgres/)
    await session.shows("touch commented")
    await session.press("Up", "Tab")
    await session.submit("not that")

    const last = await asks("dismissed")
    await Rig.until(async () => (await row()).pending.length === 1)
    await session.press("Escape")
    await becomes("idle")
    assert.strictEqual((await deck.answer(last, Answer.allow))._tag, "Gone")
    assert.deepStrictEqual(["approved", "denied", "local", "commented", "dismissed"].filter(has), ["approved", "local"])

    await session.submit("/exit")
    await Rig.until(() => ["requests", "beacons"].every((folder) => readdirSync(`${rig.state}/${folder}`).length === 0))
  })

  it.each(MODES)("asks a person twice before a push, and lets no script or YOLO do it (%s)", async (mode) => {
    const { rig, session, deck, row, becomes, asks } = await start(mode)
    rig.git("commit", "--allow-empty", "-m", "More")
    await deck.setYolo(true)
    await session.submit(rig.play([bash("touch quick"), bash("git push origin HEAD:main")]))
    await asks("quick")
    assert.deepStrictEqual(await deck.autoAnswer(), ["ByYolo"])

    // Managed settings keep the host's own dialog in front of watchdeck's questions.
    if (mode === "managed") {
      const { session: id } = await asks("git push")
      assert.deepStrictEqual(await deck.autoAnswer(), ["Review"])
      assert.strictEqual(rig.cli(["approve", id]).status, 0)
    }
    const first = await asks(mode === "classic" ? "git push" : "1 of 2")
    assert.deepStrictEqual(await deck.autoAnswer(), ["Review"])
    assert.include(rig.cli(["approve", first.session]).stderr, "watchdeck's own question")
    if (mode === "classic") {
      assert.strictEqual((await deck.answer(first, Answer.allow))._tag, "AskAgain")
      assert.strictEqual((await deck.answer(first, Answer.allow))._tag, "Delivered")
    } else {
      await session.shows("(1 of 2)")
      await session.press("2")
      const second = await Rig.until(async () => {
        const { pending } = await row()
        return pending.length === 1 && pending[0].id !== first.id && pending[0]
      })
      assert.notStrictEqual(rig.git("rev-parse", "origin/main"), rig.git("rev-parse", "HEAD"))
      assert.strictEqual((await deck.answer(second, Answer.choose([[1]])))._tag, "Delivered")
    }
    await becomes("idle")
    assert.strictEqual(rig.git("rev-parse", "origin/main"), rig.git("rev-parse", "HEAD"))
    const outcomes = () => JSON.parse(rig.cli(["receipts", "--json"]).stdout).map(({ outcome }) => outcome)
    await Rig.until(() => outcomes().join() === "auto-approved,confirmed")
  })

  it.each(["mod", "classic"] as const)(
    "shows a background subagent's dialog, and an approval reaches its pane in a tmux session of any name (%s)",
    async (mode) => {
      const { rig, session, becomes, asks, has } = await start(mode)
      for (const verb of ["approve", "deny"]) {
        const input = { description: verb, prompt: `RUN touch by-${verb}`, subagent_type: "general-purpose" }
        await session.submit(rig.play([{ tool: "Agent", input }]))
        await session.shows("Do you want to proceed?")
        const request = await asks(`by-${verb}`)
        assert.strictEqual(request.channel, "keys")
        const answered = rig.cli([verb, request.session])
        assert.strictEqual(answered.status, 0, answered.stderr)
        await session.shows(`Agent "${verb}" finished`)
        await becomes("idle")
      }
      assert.deepStrictEqual([has("by-approve"), has("by-deny")], [true, false])
    },
  )

  it.each(Rig.DRIVERS)("YOLO approves a subagent's request that was already waiting (%s)", async (driver) => {
    const { rig, session, deck, asks, has } = await start(driver)
    const input = { description: "Touch", prompt: "RUN touch by-yolo", subagent_type: "general-purpose" }
    await session.submit(rig.play([{ tool: "Agent", input }]))
    await session.shows("Do you want to proceed?")
    assert.strictEqual((await asks("by-yolo")).channel, "keys")
    assert.deepStrictEqual(await deck.autoAnswer(), ["Unmatched"])
    await deck.setYolo(true)
    assert.deepStrictEqual(await deck.autoAnswer(), ["ByYolo"])
    await Rig.until(() => has("by-yolo"), session.screen)
    assert.match(rig.cli(["receipts"]).stdout, /yolo.*auto-approved|auto-approved.*yolo/)
  })

  it("sends a plan back with a reason, then approves it", async () => {
    const { rig, session, row, becomes } = await start("mod", "plan")
    const plan = { tool: "ExitPlanMode", input: {} }
    await session.submit(rig.play([plan, plan]))
    const { id } = await row()
    await Rig.until(() => rig.cli(["deny", id, "--reason", "Add a test."]).status === 0)
    await Rig.until(() => rig.cli(["approve", id]).status === 0)
    await becomes("idle")
    assert.match(rig.seen(), /Add a test\..*approved/)
  })

  it.each(Rig.DRIVERS)("has a -p run wait only if the settings say so (%s)", async (driver) => {
    const rig = Rig.make(driver)
    const deck = await openApprover(rig)
    await rig.print("RUN touch early", "--permission-mode", "default")
    rig.configure({ headlessWaitSeconds: 40 })
    const run = rig.print("RUN touch late", "--permission-mode", "default")
    const request = await Rig.until(async () => (await deck.look()).rows[0]?.pending[0])
    assert.strictEqual(rig.cli(["approve", request.session]).status, 0)
    await run
    assert.deepStrictEqual(readdirSync(rig.project).toSorted(), [".git", "README.md", "late"])
  })

  it("approves in YOLO from a real deck, and shows it in the status line until that deck is killed", async () => {
    const { rig, session, has } = await start("mod")
    const deck = await rig.terminal([process.execPath, CLI])
    await deck.shows("project")
    await deck.press("!", "Y")
    await session.shows("YOLO")
    await session.submit("RUN touch quick")
    await Rig.until(() => has("quick"))
    process.kill(Number(rig.tmux("display-message", "-p", "-t", deck.pane, "#{pane_pid}")), "SIGKILL")
    await session.hides("YOLO")
  })

  it.each(Rig.DRIVERS)("takes a queued dialog off the list when it is refused in the session (%s)", async (driver) => {
    const { rig, session, row } = await start(driver)
    const read = (name: string) => ({ tool: "Read", input: { file_path: rig.write(`${rig.home}/out/${name}`, "x") } })
    await session.submit(rig.play([{ calls: [read("a"), read("b")] }]))
    await Rig.until(async () => (await row()).pending.length === 2)
    await session.press("Up", "Tab")
    await session.submit("not that one")
    await Rig.until(async () => (await row()).pending.length === 1)
    assert.include(await session.shows("2 of 2"), (await row()).pending[0].input.file_path)
  })

  it("lists a session without the plugin as unguarded, until it is killed", async () => {
    const rig = Rig.make()
    const session = await rig.terminal(["claude", "--permission-mode", "default"])
    const ls = () => JSON.parse(rig.cli(["ls", "--json"]).stdout)
    await session.shows(/^❯/m)
    await Rig.until(() => ls()[0]?.status === "idle")
    await session.submit("RUN touch x")
    await Rig.until(() => ls()[0].status === "waiting-permission")
    assert.deepInclude(ls()[0], { guarded: false, branch: "feat/x", pending: [] })
    assert.include(rig.cli(["approve", ls()[0].id]).stderr, "runs without watchdeck")
    process.kill(ls()[0].pid, "SIGKILL")
    await Rig.until(() => ls().length === 0)
  })
})
