import { chmodSync, existsSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { assert, it } from "vitest"
import { ARMING_MS } from "../../src/domain/deck/RequestQueue.ts"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

const bash = (command: string) => ({ tool: "Bash", input: { command } })

async function openDeck(rig: ReturnType<typeof Rig.make>, ...variables: string[]) {
  const deck = await rig.terminal([...variables, process.execPath, Sandbox.CLI], {
    name: "deck",
    columns: 150,
    rows: 40,
  })
  await deck.shows("q quit")
  /** Waits for a text in the request's pane, and takes the time that a person would to read it. */
  const read = async (text: string | RegExp) => {
    await deck.shows(text)
    await sleep(ARMING_MS)
  }
  return { ...deck, read }
}

Rig.suite("the deck", () => {
  it("approves one session, denies one with a reason, yields to the third's own dialog, and jumps", async () => {
    const rig = Rig.make()
    const has = (file: string) => existsSync(`${rig.project}/${file}`)
    const deck = await openDeck(rig)
    const sessions = []
    for (const name of ["one", "two", "the third"]) sessions.push(await rig.session(undefined, { name }))
    const [, two, third] = sessions
    await deck.shows("3 idle")

    for (const [index, file] of ["approved", "denied", "local"].entries()) {
      await sessions[index].submit(`RUN touch ${file}`)
      await deck.shows(`touch ${file}`)
    }
    await deck.shows("3 permission")

    await deck.read("$ touch approved")
    await deck.press("y")
    await Rig.until(() => has("approved"))

    await deck.read("$ touch denied")
    await deck.press("n")
    await deck.submit("Use the other folder.")
    await Rig.until(() => JSON.stringify(rig.requests()).includes("Use the other folder."))

    await deck.read("$ touch local")
    await deck.press("n")
    await third.shows("Do you want to proceed?")
    await third.press("1")
    await deck.shows("no longer waits")
    await deck.press("Enter")
    await deck.shows("Nothing was sent")
    await deck.shows("3 idle")
    assert.deepStrictEqual(["approved", "denied", "local"].map(has), [true, false, true])

    // A client, so that there is a focus to move.
    await rig.terminal(["-u", "TMUX", "tmux", "-S", `${rig.home}/tmux.sock`, "attach", "-t", "deck"])
    const inView = () => rig.tmux("list-clients", "-F", "#{pane_id}").trim()
    await Rig.until(() => inView() === deck.pane)
    await deck.press("3", "Enter")
    await Rig.until(() => inView() === third.pane)

    await two.submit("RUN touch again")
    await deck.shows("1 permission")
    assert.strictEqual(rig.cli(["jump"], { env: { TMUX_TMPDIR: rig.home } }).status, 0)
    assert.strictEqual(inView(), two.pane)

    // Here plain `claude` has no plugin.
    rig.tmux("switch-client", "-t", "deck")
    await deck.press("N", "Enter")
    await deck.shows("unguarded")
    const started = inView()
    assert.notStrictEqual(started, deck.pane)
    rig.tmux("select-window", "-t", deck.pane)
    await deck.press("G", "Enter")
    await Rig.until(() => inView() === started, deck.screen)
  })

  it("runs three sessions alone: it starts them, reads and answers one, interrupts one, and reopens one", async () => {
    const rig = Rig.make()
    // Stands in for an installed plugin.
    const wrapper = `#!/bin/sh\nexec '${Rig.TOOLS}/claude' --plugin-dir '${rig.plugin}' "$@"\n`
    chmodSync(rig.write(`${rig.home}/bin/claude`, wrapper), 0o755)
    const replies = [
      { match: "Set up the server", text: "The server is **ready**. Which port should it use?" },
      { match: "Port 8080", text: "It listens on 8080 now." },
      { match: "Think it over", text: "Too late.", delayMs: 200_000 },
      { match: "Remember the word", text: "The word is quince." },
      { match: "Say it again", text: "Still here." },
    ]
    rig.write(`${rig.home}/replies.json`, JSON.stringify(replies))
    const deck = await openDeck(rig, `PATH=${rig.home}/bin:${Rig.TOOLS}:${process.env.PATH}`)
    const type = (...keys: string[]) => rig.tmux("send-keys", "-t", deck.pane, ...keys)
    const select = (words: string) => type("/", "C-u", words, "Enter")
    const listed = (task: string) =>
      JSON.parse(rig.cli(["ls", "--all", "--json"]).stdout).find((it) => it.task === task)

    for (const task of ["Set up the server", "Think it over", "Remember the word"]) {
      type("N", "Tab", task, "Enter")
      await deck.shows(`    ${task}`)
    }
    await deck.shows(/(?=.*Which port should it use\?)(?=.*The word is quince\.)(?=.*1 working)/s)

    select("server")
    await deck.shows("The server is ready. Which port should it use?")
    type("R", "Port 8080,", "C-j", "please", "Enter")
    await deck.shows(/┃ Port 8080,.*┃ please.*It listens on 8080 now\./s)
    assert.include(JSON.stringify(rig.requests()), "Port 8080,\\nplease")

    select("think")
    await deck.shows("┃ Think it over")
    type("S")
    await deck.shows("3 idle")

    const { id, pid } = listed("Remember the word")
    process.kill(pid, "SIGKILL")
    await deck.shows("1 lost")
    select("remember")
    await deck.shows("┃ Remember the word")
    type("Enter")
    await deck.shows(/3 idle.*reopened in/s)
    type("R", "Say it again", "Enter")
    await deck.shows("Still here.")
    assert.match(rig.seen(), /quince.*Say it again/)
    assert.include(rig.cli(["show", id]).stdout, "Still here.")
  })

  it.each(Rig.DRIVERS)("leaves questions to a person in YOLO, and takes the answers (%s)", async (driver) => {
    const rig = Rig.make(driver)
    rig.git("commit", "--allow-empty", "-m", "Ship it")
    const deck = await openDeck(rig)
    const session = await rig.session()
    await deck.press("!", "Y")
    await deck.shows("YOLO IS ON")

    const options = ["SQLite", "Postgres"].map((label) => ({ label, description: "" }))
    const questions = [{ question: "Which database?", header: "Database", multiSelect: false, options }]
    await session.submit(
      rig.play([
        bash("touch quick"),
        { tool: "AskUserQuestion", input: { questions } },
        bash("git push origin HEAD:main"),
      ]),
    )
    await deck.read("· Postgres")
    assert.include(deck.screen(), "approved by YOLO: Bash: touch quick")
    await deck.press("y")
    // If the deck drew the first request before YOLO took it, the first `y` only points out the change.
    if ((await deck.shows(/Nothing was sent|1 SQLite/)).includes("Nothing was sent")) {
      await deck.read("· Postgres")
      await deck.press("y")
    }
    await deck.press("2", "Enter")

    // The mod asks two questions of its own. A classic hook can only hold the call, and the deck asks again.
    await deck.read("Ship it")
    assert.match(rig.seen(), /Which database\?\\"=\\"Postgres/)
    await deck.press("y")
    await deck.read("2 of 2")
    assert.notStrictEqual(rig.git("rev-parse", "origin/main"), rig.git("rev-parse", "HEAD"))
    await deck.press("y")
    await Rig.until(() => rig.git("rev-parse", "origin/main") === rig.git("rev-parse", "HEAD"), deck.screen)
  })
})
