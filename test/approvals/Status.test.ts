import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as TestClock from "effect/testing/TestClock"
import * as RequestDetail from "../../src/domain/approvals/RequestDetail.ts"
import * as SessionsView from "../../src/domain/approvals/SessionsView.ts"
import * as Request from "../../src/domain/sessions/Request.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import { HOME, PROJECT } from "../../src/services/test/World.ts"
import * as Scene from "./Scene.ts"

const { bash, question, STATE } = Scene
const started = { _tag: "Started", source: "startup" }
const prompted = { _tag: "Prompted", text: "go" }
const stopped = { _tag: "TurnEnded", outcome: "answered" }
const asking = { waitingFor: "permission prompt" }
const test = (name, body) => it.effect(name, () => Effect.gen(body))

describe("true status", () => {
  test("follows a session's events, and a question stays through Stop", function* () {
    const one = Scene.make().session()
    const after = (event) => Effect.andThen(one.observe(event), one.status)
    assert.strictEqual(yield* after(started), "idle")
    assert.strictEqual(yield* after({ _tag: "ToolStarted", call: bash("ls") }), "working")
    assert.strictEqual(yield* after({ _tag: "TurnEnded", outcome: "failed" }), "error")
    assert.strictEqual(yield* after(prompted), "working")
    assert.strictEqual(yield* after({ _tag: "ToolStarted", call: question() }), "waiting-answer")
    yield* one.ask(question())
    assert.strictEqual(yield* after(stopped), "waiting-answer")
    assert.lengthOf((yield* one.row).pending, 1)
    const answered = { ...question(), input: { ...question().input, answers: { "Which?": "A" } } }
    assert.strictEqual(yield* after({ _tag: "ToolEnded", call: answered }), "working")
  })

  test("a start event delivered after a later one does not overwrite it", function* () {
    const one = Scene.make().session()
    yield* one.observe(prompted)
    yield* one.observe(started)
    assert.strictEqual(yield* one.status, "working")
  })

  test("text that merely mentions permission makes nothing wait", function* () {
    const one = Scene.make().session()
    yield* one.observe({ _tag: "Prompted", text: "Claude needs your permission. Do you want to proceed?" })
    yield* one.observe({ _tag: "ToolEnded", call: bash("echo permission"), result: "permission prompt" })
    assert.strictEqual(yield* one.status, "working")
  })

  test("an interrupted turn leaves working though no stop event follows, and a failed one stays failed", function* () {
    const one = Scene.make().session()
    yield* one.observe(prompted)
    yield* TestClock.adjust(500)
    yield* one.host("idle")
    assert.strictEqual(yield* one.status, "idle")
    yield* one.observe({ _tag: "TurnEnded", outcome: "failed" })
    yield* TestClock.adjust(500)
    yield* one.host("idle")
    assert.strictEqual(yield* one.status, "error")
  })

  test("a permission granted in the session leaves the queue at once, while its command runs on", function* () {
    const scene = Scene.make()
    const one = scene.session()
    yield* one.host("waiting", asking)
    const { decision } = yield* one.ask(bash("sleep 600"))
    yield* TestClock.adjust(500)
    yield* one.host("busy")
    assert.deepInclude(yield* one.row, { status: "working", pending: [] })
    assert.isUndefined(yield* decision)
    // The history keeps a line about it, but the request is gone.
    assert.notInclude(scene.stored(), "/requests/")
    assert.notInclude(scene.stored(), '"command":"sleep 600"')
  })

  test("an open dialog stays however long it waits, also behind a menu", function* () {
    const one = Scene.make().session()
    yield* one.host("waiting", asking)
    yield* one.ask(bash("make"))
    yield* TestClock.adjust("10 minutes")
    yield* one.host("waiting", { waitingFor: "dialog open" })
    yield* TestClock.adjust("2 seconds")
    assert.include(yield* one.row, { status: "waiting-permission", since: 0 })
  })

  test("a dialog that gave way to the next between two looks is over", function* () {
    const one = Scene.make().session()
    yield* one.host("waiting", asking)
    yield* one.ask(bash("first"))
    yield* TestClock.adjust(500)
    yield* one.host("waiting", asking)
    const { request } = yield* one.ask(bash("second"))
    yield* TestClock.adjust(500)
    assert.deepStrictEqual((yield* one.row).pending, [request])
  })

  test("the end of one dialog, dated after the start of the next, does not end the next", function* () {
    const one = Scene.make().session()
    const { request } = yield* one.ask(bash("next"))
    yield* one.host("busy")
    yield* TestClock.adjust(300)
    yield* one.host("waiting", asking)
    yield* TestClock.adjust("5 seconds")
    assert.deepStrictEqual((yield* one.row).pending, [request])
  })

  test("of queued dialogs, only the one whose call ran goes", function* () {
    const one = Scene.make().session()
    yield* one.host("waiting", asking)
    const { request } = yield* one.ask(bash("a"))
    yield* one.ask({ ...bash("b"), input: { command: "b", timeout: 1 } })
    yield* one.observe({ _tag: "ToolEnded", call: { ...bash("b"), input: { timeout: 1, command: "b" } } })
    assert.deepInclude(yield* one.row, { status: "waiting-permission", pending: [request] })
  })

  test("a request goes with its hook's process, and a session with its own", function* () {
    const scene = Scene.make()
    const one = scene.session()
    scene.processes.delete((yield* one.ask(bash("make"))).request.waiter)
    assert.isEmpty((yield* one.row).pending)
    yield* one.host("busy")
    scene.processes.delete(one.pid)
    assert.isEmpty((yield* scene.list).rows)
    assert.notMatch(scene.stored(), /watchdeck\/(beacons|requests)/)
  })

  test("beside the mod, the command hook leaves the beacon alone", function* () {
    const scene = Scene.make()
    const mod = scene.session("one", { driver: "mod" })
    yield* mod.observe(prompted)
    const before = scene.disk.get(`${STATE}/beacons/one.json`)
    yield* scene.session("one", { pid: mod.pid, variables: { WATCHDECK_MOD: String(mod.pid) } }).ask(bash("make"))
    assert.strictEqual(scene.disk.get(`${STATE}/beacons/one.json`), before)
    assert.strictEqual(yield* mod.status, "waiting-permission")
  })

  test("a session without the plugin gets its branch from its folder", function* () {
    const scene = Scene.make()
    scene.put(`${PROJECT}/.git/HEAD`, "ref: refs/heads/feat/x\n")
    const bare = scene.session("bare")
    yield* bare.host("idle")
    assert.include(yield* bare.row, { driver: "unguarded", workingCopy: PROJECT, branch: "feat/x" })
  })

  test("a session has the name that its owner gave it", function* () {
    const one = Scene.make().session()
    yield* one.observe(started)
    yield* one.host("idle", { name: "auth fix", nameSource: "user" })
    assert.deepStrictEqual((yield* one.row).name, { text: "auth fix", isChosen: true })
  })

  test("those who need a person come first, and a session without the plugin is marked", function* () {
    const scene = Scene.make()
    yield* scene.session("resting").observe(started)
    yield* scene.session("bare").host("busy", { tmux: "my work:@1.%12" })
    yield* scene.session("asking").ask(bash("make test"))
    const list = yield* scene.list
    assert.deepStrictEqual(list.rows[1].terminal, { TMUX_PANE: "%12" })
    assert.strictEqual(SessionsView.short(list), "1 waiting, 1 working, 1 idle")
    assert.deepStrictEqual(SessionsView.table(list, 65_000).split("\n"), [
      "ID       PROJECT       BRANCH  STATUS              FOR  CONTEXT  ACTIVITY",
      "asking   project-aski  -       waiting-permission  1m   -        Bash: make test",
      "bare     project-bare  -       working             1m   -        (unguarded)",
      "resting  project-rest  -       idle                1m   -",
    ])
  })

  test("a refresh reads only what it is told of, and rides out the host's half-written file", function* () {
    const scene = Scene.make()
    const [one, two, bare] = ["one", "two", "bare"].map((id) => scene.session(id))
    yield* bare.host("idle")
    const sessions = yield* scene.follow
    yield* sessions.rescan
    yield* Effect.all([one.observe(prompted), two.observe(prompted)])
    const hostFile = `${HOME}/.claude/sessions/${bare.pid}.json`
    scene.put(hostFile, "")
    const ids = ({ list }) => list.rows.map(({ id }) => id)
    for (const path of [`${STATE}/beacons/two.json`, hostFile]) sessions.report(path)
    assert.deepStrictEqual(ids(yield* sessions.latest), ["two", "bare"])
    yield* sessions.reload
    assert.deepStrictEqual(ids(yield* sessions.latest), ["one", "two", "bare"])
    scene.processes.delete(one.pid)
    yield* TestClock.adjust("4 seconds")
    assert.deepInclude((yield* sessions.latest).list.rows[2], { id: "one", status: "lost" })
  })

  test("every kind of row survives a trip through JSON and its schema", function* () {
    const scene = Scene.make()
    yield* scene.session("bare").host("busy", { name: "mine", nameSource: "user" })
    yield* scene.session("asking").ask(bash("make test"))
    const { rows } = yield* scene.list
    const decode = Schema.decodeUnknownSync(Schema.Array(SessionList.rowSchema()))
    assert.lengthOf(rows, 2)
    assert.deepStrictEqual(decode(JSON.parse(JSON.stringify(rows))), rows)
    assert.throws(() => decode([{ ...rows[0], id: "../elsewhere" }]))
  })
})

describe("bad input", () => {
  test("corrupt, oversized, newer, half-written and misnamed files are skipped, counted and left", function* () {
    const scene = Scene.make()
    const { request } = yield* scene.session().ask(bash("make"))
    const beacon = scene.disk.get(`${STATE}/beacons/one.json`).text
    const like = (id, changes) => JSON.stringify({ ...JSON.parse(beacon), id, ...changes })
    const bad = {
      "beacons/corrupt.json": "\0\xff",
      "beacons/large.json": like("large", { cwd: "x".repeat(5000) }),
      "beacons/newer.json": like("newer", { version: 2 }),
      "beacons/half.json": beacon.slice(0, 100),
      "beacons/misnamed.json": beacon,
      "beacons/timeless.json": like("timeless", { since: 9e15 }),
      "requests/one.000000000000.json": JSON.stringify(request),
      "requests/one.111111111111.json": JSON.stringify({ ...request, id: "111111111111", input: 0 }).replace(
        '"input":0',
        `"input":${"[".repeat(50_000)}${"]".repeat(50_000)}`,
      ),
    }
    for (const [path, text] of Object.entries(bad)) scene.put(`${STATE}/${path}`, text)
    const { rows, skipped } = yield* scene.list
    assert.deepStrictEqual([rows.map(({ pending }) => pending), skipped], [[[request]], Object.keys(bad).length])
    for (const [path, text] of Object.entries(bad)) assert.strictEqual(scene.disk.get(`${STATE}/${path}`).text, text)
  })

  it("escape sequences and bidirectional overrides are shown as text", () => {
    const text = "ls\x1b[2K\r\u202erm -rf x"
    const calls = [
      bash(text),
      { tool: "Edit", input: { file_path: text, old_string: text, new_string: text } },
      { tool: "ExitPlanMode", input: { plan: text } },
      { tool: "mcp__db__query", input: { [text]: [text] } },
      question(text),
    ]
    for (const call of calls) {
      const drawn = JSON.stringify(RequestDetail.of(Request.content(call, "en")))
      assert.include(drawn, String.raw`ls\\x1b[2K\\x0d\\u202erm -rf x`)
      assert.notMatch(drawn, /\u202e|[^\\]\\u001b/)
    }
  })
})
