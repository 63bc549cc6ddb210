import { assert, it } from "vitest"
import * as Model from "../../src/domain/deck/Model.ts"
import * as Telemetry from "../../src/domain/deck/Telemetry.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import { open, request, row, START, waiting } from "./Scene.ts"

const listed = (deck) => deck.model().listed.map(({ id }) => id)
const alerts = (deck) => deck.did("Notify").flatMap((action) => action.alerts.map(({ title }) => title))

it("announces what began on a machine that connects late, unless it began before the deck opened", () => {
  const deck = open([])
  const began = (id: string, since: number) => ({ ...waiting(request(id, "make")), startedAt: START - 9000, since })
  deck.wait(5000)
  deck.survey([began("old@dev", START - 1000), began("new@dev", START + 1000)])
  deck.wait(1000)
  assert.deepStrictEqual(
    deck.did("Notify").flatMap((action) => action.alerts.map(({ session }) => session)),
    ["new@dev"],
  )
})

it("logs no end or start for the sessions of a machine that is removed or added again", () => {
  const deck = open([])
  const read = (state, ...ids) => {
    const links = state ? [{ machine: "dev", state, problem: null }] : []
    const rows = ids.map((id) => row(`${id}@dev`, { cwd: `/work/${id}`, startedAt: START + 1 }))
    deck.send({ _tag: "SessionsRead", sessions: { rows, skipped: 0, links } })
  }
  read("connected")
  read("connected", "api")
  read(undefined)
  read("connecting")
  read("connected", "api")
  read("connected")
  assert.deepStrictEqual(
    deck.model().log.map(({ text }) => text),
    ["connected", "session started", "connected", "session ended"],
  )
})

it("keeps the selection on its session, and the order still while someone moves", () => {
  const deck = open([row("a"), row("b"), row("c")])
  deck.press("j")
  deck.survey([waiting(request("new", "make")), row("c"), row("a"), row("b")])
  assert.deepStrictEqual(listed(deck), ["a", "b", "c", "new"])
  deck.wait(2000)
  assert.deepStrictEqual(listed(deck), ["new", "c", "a", "b"])
  deck.press("enter")
  assert.strictEqual(deck.did("Jump")[0].row.id, "b")
})

it("keeps those who need you in view when the selected session sinks down a long list", () => {
  const many = Array.from({ length: 50 }, (_, index) => row(`s${index}`))
  const deck = open([row("mine"), ...many])
  deck.survey([row("urgent", { status: "error" }), ...many, row("mine")])
  assert.match(deck.screen(), / 1 +urgent.*>\d? +mine/s)
})

it("renames a session when it moves, is given a name, or gets a twin", () => {
  const deck = open([row("api"), row("web")])
  const names = (...rows) => (deck.survey(rows), rows.map(({ id }) => Model.labelOf(deck.model(), id)))
  assert.deepStrictEqual(names(row("api", { toolCount: 1 }), row("web")), ["api", "web"])
  assert.deepStrictEqual(names(row("api"), row("web", { name: { text: "mine", isChosen: true } })), ["api", "mine"])
  assert.deepStrictEqual(names(row("api"), row("web", { cwd: "/work/api" })), ["api-api", "api-web"])
  assert.deepStrictEqual(names(row("api")), ["api"])
})

it("names a worktree's session with its project, and commands take that name too", () => {
  const inWorktree = (id, name = null) =>
    row(id, { workingCopy: `/work/api/.claude/worktrees/${id.slice(0, 3)}-fox`, name })
  const rows = [
    row("api"),
    inWorktree("red"),
    inWorktree("sly@dev"),
    inWorktree("old", { text: "mine", isChosen: true }),
  ]
  const deck = open(rows)
  assert.deepStrictEqual(
    rows.map(({ id }) => Model.labelOf(deck.model(), id)),
    ["api", "api/red-fox", "api/sly-fox@dev", "mine"],
  )
  for (const typed of ["api/red-fox", "red-fox"])
    assert.deepStrictEqual(SessionList.matching({ rows, skipped: 0 }, typed), [rows[1]])
})

it("filters the list, and never the queue", () => {
  const deck = open([waiting(request("api", "make")), row("web", { branch: "Fix/login" }), row("db")])
  deck.press("/", ..."fix idle".split(""), "enter")
  assert.deepStrictEqual(listed(deck), ["web"])
  assert.include(deck.screen(), "$ make")
  deck.press("escape")
  assert.lengthOf(listed(deck), 3)
})

it("jumps round the sessions that need attention", () => {
  const deck = open([waiting(request("api", "make")), row("web", { status: "error" }), row("db")])
  deck.press("J", "J", "J")
  assert.deepStrictEqual(
    deck.did("Jump").map((jump) => jump.row.id),
    ["api", "web", "api"],
  )
})

it("says that a session's pane is gone, and removes that row on request", () => {
  const deck = open([row("a"), row("b")])
  deck.send({ _tag: "PaneGone", session: "a" })
  assert.include(deck.screen(), "pane is gone")
  deck.press("x")
  deck.survey([row("a"), row("b")])
  assert.deepStrictEqual(listed(deck), ["b"])
})

it("alerts once for a wait whose status and request are seen apart, and again for the next request", () => {
  const deck = open([row("api"), waiting(request("before", "ls"))])
  const asked = request("api", "make")
  for (const rows of [[row("api", { status: "waiting-permission" })], [waiting(asked)], [waiting(asked)]]) {
    deck.survey(rows)
    deck.wait(1000)
  }
  assert.deepStrictEqual(alerts(deck), ["api needs permission"])
  deck.survey([waiting(request("api", "make more"))])
  deck.wait(1000)
  assert.lengthOf(alerts(deck), 2)
})

it("alerts for a failure and a long turn, but not for a short turn, an automatic approval or a word", () => {
  const deck = open([row("api")])
  const become = (status, since) => (deck.survey([row("api", { status, since, tool: "permission" })]), deck.wait(1000))
  become("working", START)
  become("idle", START + 59_000)
  become("working", START + 100_000)
  deck.survey([waiting(request("api", "ls"))], { _tag: "ByYolo" })
  deck.wait(1000)
  become("working", START + 150_000)
  assert.isEmpty(alerts(deck))
  become("idle", START + 160_000)
  become("error", START + 170_000)
  assert.deepStrictEqual(alerts(deck), ["api has finished", "api failed"])
})

it.each([
  ["an interrupt", {}, [], []],
  ["a failure", { status: "error", repliedAt: START + 90_000 }, ["turn failed"], ["api failed"]],
  ["a late reply", { repliedAt: START + 90_000 }, ["finished after 1m"], ["api has finished"]],
])("takes an idle session for finished only once it has replied: %s", (_, end, logged, announced) => {
  const api = (changes) => row("api", { task: "Fix it", lastReply: "An older reply.", ...changes })
  const deck = open([api({ status: "working" })])
  for (const changes of [{}, end, { ...end, toolCount: 1 }]) {
    deck.survey([api({ since: START + 90_000, ...changes })])
    deck.wait(1000)
  }
  assert.deepStrictEqual(
    deck.model().log.map(({ text }) => text),
    logged,
  )
  assert.deepStrictEqual(alerts(deck), announced)
})

it("does not report a failure again that shows for a moment in the next turn", () => {
  const deck = open([row("api", { status: "error" })])
  const become = (status, since) => (deck.survey([row("api", { status, since })]), deck.wait(1000))
  become("working", START + 5000)
  become("error", START)
  become("working", START + 5100)
  become("error", START + 6000)
  assert.lengthOf(
    deck.model().log.filter(({ text }) => text === "turn failed"),
    1,
  )
  assert.deepStrictEqual(alerts(deck), ["api failed"])
})

it("tells an interrupted turn from a finished one in the history", () => {
  const deck = open([row("api")])
  const turn = (summary) => ({ time: START - 1, session: "api", project: "api", kind: "turn", summary })
  deck.send({ _tag: "HistoryRead", events: [turn("Done."), turn("The turn was interrupted.")] })
  assert.deepStrictEqual(
    deck.model().log.map(({ text }) => text),
    ["finished: Done.", "interrupted"],
  )
})

it("charts activity and context from the time that the deck opened", () => {
  const reading = (toolCount, percent) => row("a", { toolCount, context: { percent } })
  const history = [
    [0, reading(100, 10)],
    [1, reading(103, 20)],
    [25, reading(104, 5)],
  ].reduce((so, [second, read]) => Telemetry.record(so, read, second * 1000), [])
  assert.deepStrictEqual(Telemetry.activity([history, history], 25_000, 3), [6, 0, 2])
  assert.deepStrictEqual(Telemetry.context(history, 25_000, 3), [20, 20, 5])
})

it("remembers a bounded amount, however much happens", () => {
  const deck = open([])
  for (let turn = 0; turn < 1000; turn++) {
    deck.survey([row("stays", { toolCount: turn }), waiting(request(`passes-${turn}`, "make"))])
    deck.wait(Telemetry.SLOT_MS)
  }
  const { log, states, cards } = deck.model()
  assert.deepStrictEqual([log.length, states.size, cards.length], [Model.MAX_LOG_ENTRIES, 2, 1])
  assert.isAtMost(states.get("stays").history.length, Telemetry.MAX_SLOTS + 1)
})
