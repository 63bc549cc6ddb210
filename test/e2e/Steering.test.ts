import { execFile } from "node:child_process"
import { existsSync, readdirSync } from "node:fs"
import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as Prompts from "../../src/domain/handoff/Prompts.ts"
import * as Steering from "../../src/programs/steering/Steering.ts"
import { openApprover } from "../approvals/LiveApprover.ts"
import * as Samples from "../handoff/Samples.ts"
import * as Rig from "../support/Rig.ts"
import { CLI } from "../support/Sandbox.ts"

const bash = (command: string) => ({ tool: "Bash", input: { command } })
/** Holds its turn until the test creates the file. */
const waitFor = (file: string) => bash(`sh wait.sh ${file}`)
const QUESTION = {
  question: "Which database?",
  header: "Database",
  multiSelect: false,
  options: ["Postgres", "SQLite"].map((label) => ({ label, description: label })),
}

async function start(driver: Rig.Driver) {
  const rig = Rig.make(driver)
  rig.write("wait.sh", 'echo $$ > "$1.waits"; until [ -e "$1" ]; do sleep 0.1; done\n')
  const replies = [
    { match: Prompts.VERIFIER, text: Samples.VERDICT },
    { match: Prompts.WRITER, text: Samples.REPLY },
    { match: "FAILING-ONE", status: 400, text: "" },
    { match: "LAST-ONE", text: "The reply\n\tof the last one." },
  ]
  rig.write(`${rig.home}/replies.json`, JSON.stringify(replies))
  const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash(sh wait.sh *),Bash(rm *)"])
  const deck = await openApprover(rig)
  const until = <A>(probe: () => A | Promise<A>) => Rig.until(probe, () => `${String(probe)}\n${session.screen()}`)
  const row = async () => (await deck.look()).rows.find((each) => each.driver === driver)
  const idle = () => until(async () => ((await row())?.status === "idle" ? row() : undefined))
  const has = (file: string) => existsSync(`${rig.project}/${file}`)
  const steer = <A, E>(use: (steering: Steering.Steering["Service"]) => Effect.Effect<A, E>) =>
    Effect.runPromise(Steering.Steering.use(use).pipe(Effect.provide(Steering.layer), Effect.provide(rig.layer())))
  let serial = 0
  const send = async (text: string, isNow = false) => {
    const { id } = await row()
    return steer((it) => it.send(id, { id: `${++serial}`.padStart(12, "0"), text, isNow }))
  }
  const cli = (args: string[], input = "") =>
    new Promise<{ isOk: boolean; stdout: string; stderr: string }>((resolve) =>
      execFile(process.execPath, [CLI, ...args], { env: rig.env }, (error, stdout, stderr) =>
        resolve({ isOk: !error, stdout, stderr }),
      ).stdin.end(input),
    )
  const stored = (id: string) =>
    readdirSync(`${rig.state}/steering/${id}`)
      .filter((name) => /\.(json|txt)$/.test(name))
      .map((name) => rig.read(`${rig.state}/steering/${id}/${name}`))
      .join()
  const answer = async (tool: string, given: object) => {
    const request = await until(async () => (await row()).pending.find((each) => each.tool === tool))
    assert.strictEqual((await deck.answer(request, given))._tag, "Delivered")
    return request.offers
  }

  const richerSteps = [
    bash("npm test"),
    bash("npm test -- --again"),
    { tool: "AskUserQuestion", input: { questions: [QUESTION] } },
    { tool: "EnterPlanMode", input: {} },
    { tool: "ExitPlanMode", input: {} },
    { text: "ALL-ANSWERED" },
  ]
  const giveRicherAnswers = async () => {
    const { remember } = await answer("Bash", { _tag: "Allow", remembers: true })
    assert.strictEqual(remember, "Bash(npm test *) in this project, for you (.claude/settings.local.json)")
    await answer("AskUserQuestion", { _tag: "Choose", choices: [[]], texts: ["DuckDB, please"] })
    await answer("ExitPlanMode", { _tag: "Allow", mode: "acceptEdits" })
    await session.shows("ALL-ANSWERED")
    await session.shows("accept edits on")
    assert.deepStrictEqual(JSON.parse(rig.read(".claude/settings.local.json")).permissions.allow, ["Bash(npm test *)"])
    assert.include(rig.seen(), "DuckDB, please")
  }

  const { id } = await idle()
  return { rig, id, session, until, row, idle, has, steer, send, cli, stored, richerSteps, giveRicherAnswers }
}

Rig.suite("steering a session from outside", () => {
  it("with the mod", async () => {
    const { rig, id, session, until, row, idle, has, steer, send, cli, stored, ...more } = await start("mod")

    rig.tmux("send-keys", "-t", session.pane, "-l", "half a thought")
    await session.shows("❯\u00a0half a thought")
    assert.strictEqual(await send(rig.play([waitFor("go"), { text: "first turn" }])), "started")
    await until(() => has("go.waits"))
    assert.strictEqual(await send("!QUEUED-ONE\nsecond line"), "queued")
    assert.strictEqual(await send("URGENT-ONE", true), "entered")
    const waiting = cli(["send", id.slice(0, 8), "-", "--wait"], "\ufeffLAST-ONE\r\nof two lines\r\n")
    await until(() => stored(id).includes("LAST-ONE"))
    process.kill((await row()).engine.pid, "SIGKILL")
    rig.write("go", "")
    assert.deepStrictEqual(await waiting, { isOk: true, stdout: "The reply\n\tof the last one.\n", stderr: "" })
    assert.deepStrictEqual(
      rig.seen().match(/URGENT-ONE|first turn|!QUEUED-ONE\\nsecond line|LAST-ONE\\nof two lines/g),
      ["URGENT-ONE", "first turn", "!QUEUED-ONE\\nsecond line", "LAST-ONE\\nof two lines"],
    )
    assert.notInclude(stored(id), "-ONE")
    assert.include(session.screen(), "half a thought")
    assert.include((await steer((it) => Effect.flip(it.end(id)))).message, "prompt box")
    await session.press("C-u")

    const stopped = cli(["send", id, "RUN touch never", "--wait"])
    await session.shows("Do you want to proceed?")
    assert.deepStrictEqual(await cli(["interrupt", id]), { isOk: true, stdout: "Interrupted.\n", stderr: "" })
    assert.deepInclude(await stopped, { isOk: false, stderr: "watchdeck: The turn was interrupted.\n" })
    await session.hides("Do you want to proceed?")

    await send(rig.play([waitFor("endless")]))
    const shell = await until(() => has("endless.waits") && rig.read("endless.waits").trim())
    await steer((it) => it.interrupt(id))
    await until(() => !existsSync(`/proc/${shell}/cwd`))

    rig.write("notes.txt", "precious")
    await send(rig.play([bash("rm notes.txt"), ...more.richerSteps]))
    await more.giveRicherAnswers()
    const { snapshot, plan } = await steer((it) => it.previewUndo(id))
    assert.deepStrictEqual([plan.includes("notes.txt"), has("notes.txt")], [true, false])
    await steer((it) => it.undo(id, snapshot))
    assert.strictEqual(rig.read("notes.txt"), "precious")

    await send(rig.play([waitFor("clear")]))
    await until(() => has("clear.waits"))
    assert.match(rig.seen(), /undo|undid/i)
    assert.strictEqual(await send("FOR-THE-OLD-ONE"), "queued")
    await session.submit("/clear")
    rig.write("clear", "")
    await session.shows("was not delivered")
    const { id: cleared } = await until(async () => ((await idle()).id === id ? undefined : row()))
    assert.include(stored(id), "FOR-THE-OLD-ONE")

    await session.submit("/watchdeck:profile strict")
    const before = (await row()).engine.pid
    await until(async () => ![undefined, before].includes((await row())?.engine?.pid))
    assert.isTrue((await cli(["send", cleared, "Plan the lexer.", "--wait"])).isOk)
    await idle()
    await steer((it) => it.handOff(cleared))
    await until(() => !rig.seen().includes('Plan the lexer."') && rig.seen().includes("handoffs/"))
    const { id: last } = await until(async () => ((await idle()).id === cleared ? undefined : row()))

    const { pid } = await row()
    assert.match((await cli(["send", last, "FAILING-ONE", "--wait"])).stderr, /The turn failed: .*scripted failure/)
    await steer((it) => it.end(last))
    await until(async () => !existsSync(`/proc/${pid}/cwd`) && (await row()) === undefined)
    assert.notInclude(JSON.stringify(rig.requests()), "FOR-THE-OLD-ONE")
    assert.isFalse(has("never"))
  })

  it("on classic hooks", async () => {
    const { rig, id, session, until, idle, has, send, cli, stored, ...more } = await start("classic")
    const refused = await cli(["send", id, "-"], "Too early.")
    assert.match(refused.stderr, /only while it works[^]*Too early\./)

    await session.submit(rig.play([waitFor("go"), ...more.richerSteps]))
    await until(() => has("go.waits"))
    assert.strictEqual(await send("URGENT-ONE", true), "entered")
    const waiting = cli(["send", id, "LAST-ONE", "--wait"])
    await until(() => stored(id).includes("LAST-ONE"))
    rig.write("go", "")
    await more.giveRicherAnswers()
    assert.deepStrictEqual(await waiting, { isOk: true, stdout: "The reply\n\tof the last one.\n", stderr: "" })
    await idle()
    assert.deepStrictEqual(rig.seen().match(/URGENT-ONE|ALL-ANSWERED|LAST-ONE/g), [
      "URGENT-ONE",
      "ALL-ANSWERED",
      "LAST-ONE",
    ])
  })
})
