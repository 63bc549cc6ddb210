import { readdirSync, readFileSync } from "node:fs"
import { join, relative } from "node:path"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/testing/TestClock"
import * as Answer from "../../src/domain/approvals/Answer.ts"
import * as Time from "../../src/domain/base/Time.ts"
import * as HistoryFile from "../../src/domain/sessions/HistoryFile.ts"
import * as HistoryView from "../../src/domain/sessions/HistoryView.ts"
import * as Answering from "../../src/programs/approvals/Answering.ts"
import * as Approver from "../../src/programs/approvals/Approver.ts"
import * as World from "../../src/services/test/World.ts"
import * as Sandbox from "../support/Sandbox.ts"
import { bash, finish, make, prompted, question, replied, RULES, started, STATE, TOKEN } from "./Scene.ts"

const APPROVE_MAKE = "rules:\n  - { action: approve, tools: [Bash], pattern: 'make|git push' }\n"
const ANSWERS = ["approved", "auto-approved", "denied", "answered"]
const ended = (call, result?) => ({ _tag: "ToolEnded", call, isFailure: false, result })

describe("events", () => {
  it.each([
    ["/src/shop", "shop"],
    ["/src/shop/.claude/worktrees/wise-fox", "shop"],
    ["/src/shop-hotfix", "shop-hotfix"],
  ])("of the working copy %s are filed under %s", (workingCopy, project) =>
    assert.strictEqual(HistoryFile.project({ workingCopy, cwd: `${workingCopy}/lib` }), project),
  )

  it.effect("are stored masked, and without escape sequences", () =>
    Effect.gen(function* () {
      const scene = make()
      const failed = { _tag: "TurnEnded", outcome: "failed", failure: "Rate limit" }
      yield* scene
        .session()
        .observe(prompted(`Use\n${TOKEN}\x1b[2J`), replied(`${"word ".repeat(200)}Ship it?`), failed)
      const [prompt, turn, failure] = yield* scene.summaries("prompt", "turn", "failed")
      assert.match(prompt, /^Use \[[^\x1b]+\]$/)
      assert.match(turn, /^…word .{250,290} Ship it\?$/)
      assert.strictEqual(failure, "Rate limit")
      assert.notInclude(scene.stored(), TOKEN)
    }),
  )

  it.effect("say once who answered", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      const deck = yield* scene.inDeck(Approver.make)
      const settle = Effect.fnUntraced(function* (call, answer, ...events) {
        const { hook, request } = yield* session.ask(call)
        yield* finish(answer(request))
        yield* Fiber.interrupt(hook)
        yield* session.observe(...events)
      })
      const byRules = () => Effect.flatMap(scene.list, deck.autoAnswer)
      scene.put(RULES, APPROVE_MAKE)
      yield* session.observe(prompted())
      yield* settle(bash("a"), (it) => deck.answer(it, Answer.allow), ended(bash("a")))
      yield* settle(bash("b"), (it) => scene.inDeck(Answering.byScript(it, Answer.deny("Not now."))))
      yield* settle(question(), (it) => deck.answer(it, Answer.choose([[1]])), ended(question()))
      yield* settle(question(), () => Effect.void, ended(question(), { answers: { "Which?": "A" } }))
      yield* settle(bash("make"), byRules, ended(bash("make")))
      yield* settle(bash("c"), () => Effect.void, ended(bash("c")))
      yield* deck.yolo.set(true)
      yield* settle(bash("d"), byRules, ended(bash("d")))
      yield* settle(bash("e"), () => Effect.void, replied())
      assert.deepStrictEqual(yield* scene.summaries(...ANSWERS), [
        "Approved in the deck: Bash: a",
        "Denied by a script: Bash: b (Not now.)",
        'Answered "B" in the deck: Question: Which?',
        'Answered "A" in the session: Question: Which?',
        "Approved by the rule in line 2: Bash: make",
        "Approved in the session: Bash: c",
        "Approved by YOLO: Bash: d",
        "Denied in the session: Bash: e",
      ])
    }),
  )

  it.effect("include a lost session, once", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      yield* session.observe(prompted(), { _tag: "ToolStarted", call: bash("a") })
      const path = `${STATE}/beacons/one.json`
      scene.put(path, JSON.stringify({ ...JSON.parse(scene.disk.get(path).text), transcript: "/t.jsonl" }))
      scene.processes.delete(session.pid)
      yield* Effect.andThen(scene.list, scene.list)
      assert.deepStrictEqual(yield* scene.summaries("lost"), ["The session was lost."])
    }),
  )

  it.effect("are read by span and by number, past damaged lines, and are pruned", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      const first = `${STATE}/history/1970-01-01T00.events.jsonl`
      scene.put(first, '{"version":2}\nnull\n{"version":1,"time":0,"sess')
      for (const text of ["one", "two", "three"])
        yield* Effect.andThen(session.observe(prompted(text)), TestClock.adjust("40 minutes"))
      const read = (...args) => Effect.map(scene.report(...args), ({ events }) => events.map((it) => it.summary))
      assert.deepStrictEqual(yield* read(0), ["one", "two", "three"])
      assert.deepStrictEqual(yield* read(1), ["two", "three"])
      assert.deepStrictEqual(yield* read(0, 2), ["two", "three"])

      yield* TestClock.setTime(30 * Time.DAY + Time.HOUR)
      scene.put(`${World.HOME}/.config/watchdeck/config.json`, '{"historyDays": 90')
      yield* read(0)
      assert.isTrue(scene.disk.has(first))
      scene.configure({})
      yield* session.observe(prompted("four"))
      assert.isFalse(scene.disk.has(first))
      assert.deepStrictEqual(yield* read(0), ["three", "four"])
    }),
  )

  it.effect("are removed with 0 days, and today's total stays", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      yield* Effect.andThen(session.observe(started(), prompted()), session.costs(1))
      scene.configure({ historyDays: 0 })
      yield* Effect.andThen(session.ask(bash("a")), session.costs(3))
      assert.notMatch(scene.stored(), /watchdeck\/history|\/asked\//)
      assert.deepStrictEqual(yield* scene.report(-Time.DAY), { events: [], costs: [{ project: "", costUsd: 3 }] })
    }),
  )
})

describe("rulesWithoutDeck", () => {
  it.effect("approves with one receipt, and publishes nothing for a deck to approve again", () =>
    Effect.gen(function* () {
      const scene = make({ rulesWithoutDeck: true })
      scene.put(RULES, APPROVE_MAKE)
      const { hook, request } = yield* scene.session().ask(bash("make"))
      assert.deepStrictEqual([yield* Fiber.join(hook), request], [{ behavior: "allow" }, undefined])
      const receipt = scene.disk.get(`${STATE}/receipts.jsonl`).text
      assert.include(JSON.parse(receipt), { kind: "rule", outcome: "auto-approved" })
      assert.notInclude(receipt, "make")
    }),
  )

  it.effect.each([
    ["a call that the gate holds", { rulesWithoutDeck: true }, bash("git push --force origin main")],
    ["a call with a secret", { rulesWithoutDeck: true }, bash(`make ${TOKEN}`)],
    ["what only YOLO covers", { rulesWithoutDeck: true }, bash("ls")],
    ["everything if only the repository asks for it", {}, bash("make")],
  ])("leaves %s to the owner", ([, settings, call]) =>
    Effect.gen(function* () {
      const scene = make(settings)
      scene.put(RULES, APPROVE_MAKE)
      scene.put(`${World.PROJECT}/.watchdeck.json`, '{"rulesWithoutDeck": true}')
      yield* (yield* scene.inDeck(Approver.make)).yolo.set(true)
      const { hook, request } = yield* scene.session().ask(call)
      assert.isDefined(request)
      assert.isUndefined(hook.pollUnsafe())
    }),
  )
})

describe("cost", () => {
  const today = (scene) => Effect.map(scene.list, ({ costTodayUsd }) => costTodayUsd)

  it.effect("counts each rise once, through a clear, a kill, a fork and midnight", () =>
    Effect.gen(function* () {
      const scene = make()
      yield* TestClock.setTime(Time.midnight(5 * Time.DAY))
      const [first, cleared, fork] = ["a", "b", "c"].map((id) => scene.session(id))
      yield* first.observe(started())
      yield* Effect.forEach([1, 2, 1, 2], first.costs)
      yield* Effect.andThen(cleared.observe(started("clear")), cleared.costs(0.5))
      scene.processes.delete(first.pid)
      yield* Effect.andThen(fork.observe(started("fork")), Effect.forEach([2, 6], fork.costs))
      assert.strictEqual(yield* today(scene), 6.5)

      yield* TestClock.adjust("25 hours")
      assert.strictEqual(yield* today(scene), 0)
      yield* fork.costs(7)
      assert.strictEqual(yield* today(scene), 1)
      assert.deepStrictEqual((yield* scene.report()).costs, [{ project: "project", costUsd: 7.5 }])
    }),
  )

  it.effect("warns of the budget once a day, also without a history", () =>
    Effect.gen(function* () {
      const scene = make({ dailyBudgetUsd: "$2.50", historyDays: 0 })
      const [one, two] = ["one", "two"].map((id) => scene.session(id))
      yield* Effect.forEach([one, two], ({ observe }) => observe(started()))
      yield* one.costs(2)
      assert.isEmpty(yield* scene.sent)
      yield* Effect.all([two.costs(1), one.costs(5), two.costs(2)])
      const [alert, ...more] = yield* scene.sent
      assert.deepStrictEqual([alert.event, alert.session, more], ["budget", "two", []])
      assert.include(alert.text, "$3.00 today, and the budget is $2.50")
      assert.include(scene.disk.get(`${STATE}/notices.json`).text, "today's budget of $2.50")
      yield* Effect.andThen(TestClock.adjust("1 day"), one.costs(8))
      assert.lengthOf(yield* scene.sent, 1)
    }),
  )
})

describe("watchdeck history", () => {
  const NOW = 100 * Time.DAY + 5 * Time.HOUR

  it.each([
    ["24h", NOW - Time.DAY],
    ["1D 12H", NOW - 36 * Time.HOUR],
    ["1.5 hours", NOW - 90 * Time.MINUTE],
    ["9999w", 0],
    ["Today", Time.midnight(NOW)],
  ])("takes --since %s", (typed, time) => assert.strictEqual(HistoryView.parseSince(typed, NOW).success, time))

  it.each(["", "24", "-1h", "5ms", "2 months", "1h and more"])("refuses --since %j", (typed) =>
    assert.include(HistoryView.parseSince(typed, NOW).failure, "Give a span"),
  )

  it("prints the public fields, filters by kind, and refuses nonsense", () => {
    const box = Sandbox.make()
    box.cli(["hook"], { input: JSON.stringify(Sandbox.payload("SessionStart.startup", { cwd: box.project })) })
    const { events, ...costs } = JSON.parse(box.cli(["history", "--json"]).stdout)
    assert.deepStrictEqual(costs, { costUsd: 0, projects: [] })
    assert.hasAllKeys(events[0], ["time", "session", "kind", "summary", "project", "machine"])
    assert.match(box.cli(["history", "--kind", "approved"]).stdout, /^No events\.\n\nCost since .*: \$0\.00\n$/)
    const { status, stderr } = box.cli(["history", "--kind", "bogus"])
    assert.deepStrictEqual([status, stderr.includes("Allowed: started")], [2, true])
  })
})

it.effect("reads the files of format version 1", () =>
  Effect.gen(function* () {
    const [scene, folder] = [make(), join(Sandbox.ROOT, "test/fixtures/history-1")]
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) => it.isFile())) {
      const file = join(entry.parentPath, entry.name)
      scene.put(`${STATE}/${relative(folder, file)}`, readFileSync(file, "utf8"))
    }
    yield* TestClock.setTime(Date.parse("2026-03-02T12:30Z"))
    scene.processes.set(7, "1")
    const session = scene.session("one", { pid: 7, driver: "mod" })
    yield* session.observe({ _tag: "SubagentStopped", agent: "x" }, replied())
    yield* session.costs(1)
    assert.deepStrictEqual(yield* scene.summaries(...ANSWERS), [
      "Approved in the session: Bash: npm test",
      "Denied in the session: Bash: make",
    ])
    assert.deepInclude((yield* scene.report()).costs, { project: "shop", costUsd: 0.25 })
    assert.strictEqual((yield* scene.list).costTodayUsd, 1)
    assert.deepStrictEqual(
      (yield* scene.sent).map(({ text }) => text),
      ["shop was lost: main", "project has finished: Done."],
    )
  }),
)
