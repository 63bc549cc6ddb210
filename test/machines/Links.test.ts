/** The services over several machines, on links that are good, slow, cut or gone. */
import { readFileSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { TestClock } from "effect/testing"
import * as Answer from "../../src/domain/approvals/Answer.ts"
import * as Time from "../../src/domain/base/Time.ts"
import * as Framing from "../../src/domain/machines/Framing.ts"
import * as Mirror from "../../src/domain/machines/Mirror.ts"
import * as Operations from "../../src/domain/machines/Operations.ts"
import { Approver } from "../../src/programs/approvals/Approver.ts"
import * as CallRecords from "../../src/programs/machines/CallRecords.ts"
import * as Everywhere from "../../src/programs/machines/Everywhere.ts"
import * as Handlers from "../../src/programs/machines/Handlers.ts"
import { Conversations } from "../../src/programs/sessions/Conversations.ts"
import { History } from "../../src/programs/sessions/History.ts"
import { SessionError } from "../../src/programs/sessions/SessionError.ts"
import { Sessions } from "../../src/programs/sessions/Sessions.ts"
import { Steering } from "../../src/programs/steering/Steering.ts"
import { Launcher } from "../../src/programs/terminal/Launcher.ts"
import * as World from "../../src/services/test/World.ts"
import { after, CONFIG, DELIVERED, pass, request, row, run, START } from "./Scene.ts"

const test = (name: string, body, machines: Record<string, object> = { dev: {} }) =>
  it.effect(name, () => run(machines, body))

const waiting = (id: string, command = "make", changes = {}) =>
  row(id, { status: "waiting-permission", pending: [request(id, command, changes)] })
const ids = ({ list }) => list.rows.map(({ id }) => id)
const first = ({ list }) => list.rows[0].pending[0]
const allow = (pending) => Approver.use((approver) => approver.answer(pending, Answer.allow))
const failure = (work) => Effect.map(Effect.flip(work), ({ message }) => message)

/** Loses the first message of this kind, and cuts the connection. */
function cutAt(machine, direction: "toThere" | "toHere", kind: string, then = () => {}) {
  const lost = []
  machine[direction] = (text: string) => {
    if (lost.length > 0 || !text.includes(`"${kind}"`)) return text
    lost.push(text)
    machine.connections.at(-1).cut()
    then()
    return ""
  }
  return lost
}

describe("the list", () => {
  test("joins the machines by urgency, and keeps nothing that names a local thing", function* (scene) {
    const { here, dev, follow, seen } = scene
    const where = { pid: 1, engine: { pid: 1, start: null }, job: "j", transcript: "/etc/passwd", claudeFolder: "/" }
    yield* here.set([row("a")], { costTodayUsd: 1 })
    yield* dev.set([{ ...waiting("a", "make", { session: "other", waiter: 1 }), ...where, terminal: { TMUX: "/s" } }], {
      costTodayUsd: 2,
    })
    yield* follow
    assert.deepStrictEqual(ids(seen), ["a@dev", "a"])
    assert.deepInclude(seen.list, { costTodayUsd: 3, links: [{ machine: "dev", state: "connected", problem: null }] })
    assert.deepInclude(seen.list.rows[0], { pid: null, terminal: {}, transcript: null, pidSpace: "@dev" })
    assert.doesNotHaveAnyKeys(seen.list.rows[0], ["engine", "job", "claudeFolder"])
    assert.include(first(seen), { session: "a@dev", waiter: null })
  })

  test("starts no ssh for a list that is read once, or for a local call", function* ({ here, dev }) {
    yield* here.set([row("a")])
    assert.strictEqual(yield* (yield* Sessions).rescan, here.list)
    yield* (yield* Steering).interrupt("a")
    assert.deepStrictEqual([here.calls, dev.connections], [[["interrupt", "a"]], []])
  })

  test("sends only what has changed", function* ({ dev, follow, seen }) {
    yield* dev.set([row("a"), row("b"), row("c")])
    yield* follow
    const [{ sent }, before] = [dev.connections[0], seen.list.rows[0]]
    sent.length = 0
    yield* dev.set([row("a"), row("b"), row("c")])
    yield* dev.set([row("a"), row("b", { branch: "new" })])
    yield* pass()
    assert.lengthOf(sent, 1)
    assert.notInclude(sent[0], '"a"')
    assert.deepStrictEqual(ids(seen), ["a@dev", "b@dev"])
    assert.strictEqual(seen.list.rows[0], before)
    assert.strictEqual(seen.list.rows[1].branch, "new")
  })

  test("passes on fewer idle rescans as the remote rows grow", function* ({ here, dev, follow, seen }) {
    yield* Effect.andThen(dev.set(Array.from({ length: 400 }, (_, index) => row(`s${index}`))), follow)
    const rescan = (rows) => Effect.andThen(here.set(rows, {}, true), pass(4000))
    yield* rescan([])
    const before = seen.count
    for (let round = 0; round < 5; round++) yield* rescan([])
    assert.strictEqual(seen.count, before + 1)
    yield* rescan([row("new")])
    assert.include(ids(seen), "new")
  })

  test("keeps the queue short, and adds requests as others are answered", function* ({ dev, follow, seen }) {
    const rows = Array.from({ length: Mirror.MAX_QUEUE + 1 }, (_, n) => ({ ...waiting(`s${n}`), since: START + n }))
    const without = () => seen.list.rows.filter(({ pending }) => pending.length === 0).map(({ id }) => id)
    yield* Effect.andThen(dev.set(rows.toReversed()), follow)
    assert.deepStrictEqual(without(), [`s${Mirror.MAX_QUEUE}@dev`])
    yield* Effect.andThen(dev.set(rows.slice(1)), pass())
    assert.deepStrictEqual([without(), ids(seen).length], [[], Mirror.MAX_QUEUE])
  })

  test("slows down a machine that keeps changing many requests, and no other", function* (scene) {
    const { dev, gpu, configure, follow, seen } = scene
    configure({ dev: {}, gpu: {} })
    yield* follow
    yield* Effect.andThen(dev.set(Array.from({ length: 200 }, (_, n) => waiting(`s${n}`))), pass())
    yield* Effect.all([dev.set([row("a")]), gpu.set([row("b")]), pass()])
    assert.deepStrictEqual([ids(seen).length, ids(seen).at(-1)], [201, "b@gpu"])
    yield* pass(5000)
    assert.deepStrictEqual(ids(seen), ["a@dev", "b@gpu"])
  })

  test("counts the cost of a machine that is away until midnight", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([row("a")], { costTodayUsd: 2 }), follow)
    dev.refusal = "Connection refused"
    dev.connections[0].cut()
    yield* pass(60_000)
    assert.strictEqual(seen.list.costTodayUsd, 2)
    yield* TestClock.adjust(Time.DAY)
    yield* pass(60_000)
    assert.deepStrictEqual([seen.list.costTodayUsd, ids(seen)], [0, ["a@dev"]])
  })

  test("shifts times by the difference of the clocks, also when one is set", function* ({ dev, follow, seen }) {
    dev.aheadMs = 3_600_000
    yield* dev.set([waiting("a", "make", { askedAt: START + dev.aheadMs - 5000 })])
    yield* follow
    assert.closeTo(first(seen).askedAt, START - 5000, 200)
    dev.results.answer = { _tag: "AskAgain", lines: ["push\x1b[2J"], until: START + dev.aheadMs + 30_000 }
    const outcome = yield* after(200, allow(first(seen)))
    assert.closeTo(outcome.until, START + 30_000, 200)
    assert.deepStrictEqual(outcome.lines, ["push\\x1b[2J"])
    dev.aheadMs += 60_000
    yield* pass(8000)
    assert.closeTo(first(seen).askedAt, START - 65_000, 200)
  })

  test("follows the file, and shows a damaged one", function* ({ here, dev, gpu, configure, follow, seen }) {
    yield* Effect.all([dev.set([row("a")]), gpu.set([row("b")]), follow])
    const rescan = Effect.andThen(here.set([], {}, true), pass())
    configure({ gpu: {} })
    yield* rescan
    assert.deepStrictEqual([ids(seen), dev.connections[0].isServing], [["b@gpu"], false])
    here.write(`${CONFIG}/machines.json`, "{ broken")
    yield* rescan
    assert.deepStrictEqual(ids(seen), [])
    assert.match(seen.list.links[0].problem, /machines.json: is not valid JSON/)
  })
})

describe("calls", () => {
  it("has a handler for each operation", () =>
    assert.sameMembers(
      [...Handlers.all.keys()],
      Object.values(Operations).map(({ name }) => name),
    ))

  test("go to the session's own machine", function* ({ here, dev }) {
    const [read, steer, launch] = [yield* Conversations, yield* Steering, yield* Launcher]
    const prompt = { id: "0123456789ab", text: "Go on.", isNow: false }
    const task = { prompt: "Hi", inWorktree: false }
    const results = yield* after(
      1000,
      Effect.all([
        launch.suggest("dev:~/s"),
        launch.start({ ...task, folder: "dev:~/shop" }),
        launch.resume("a@dev"),
        steer.send("a@dev", prompt),
        steer.awaitStart("a@dev", prompt.id),
        steer.awaitReply("a@dev", prompt.id),
        steer.undo("a@dev", "s1"),
        read.page("a@dev", "p"),
        ...[steer.interrupt, steer.handOff, steer.end, steer.previewUndo].map((call) => call("a@dev")),
        ...[read.overview, read.diff, read.markRead, launch.dismiss].map((call) => call("a@dev")),
      ]),
    )
    const opened = "a new tmux window on dev"
    assert.deepStrictEqual(results.slice(0, 7), [
      ["dev:~/shop"],
      opened,
      opened,
      "started",
      null,
      "Done.",
      "Done. (on dev)",
    ])
    assert.deepStrictEqual(dev.calls, [
      ["suggest", "~/s"],
      ["start", { ...task, folder: "~/shop" }],
      ["resume", "a"],
      ["send", "a", prompt],
      ["awaitStart", "a", prompt.id],
      ["awaitReply", "a", prompt.id],
      ["undo", "a", "s1"],
      ["page", "a", "p"],
      ..."interrupt handOff end previewUndo overview diff markRead dismiss".split(" ").map((name) => [name, "a"]),
    ])
    assert.deepStrictEqual(here.calls, [])
    assert.deepStrictEqual(yield* launch.suggest("d"), ["~/shop", "dev:"])
  })

  test("give errors and history as text of that machine", function* ({ dev, follow }) {
    yield* follow
    dev.results.interrupt = Effect.fail(new SessionError({ message: "Gone\x1b]0;title\x07\nfor good." }))
    assert.strictEqual(yield* after(200, failure((yield* Steering).interrupt("a@dev"))), "dev: Gone for good.")
    const event = { time: 5, session: "a@gpu", project: "shop", kind: "turn", summary: "\x1b[2JDone" }
    dev.results.since = { events: [event], costs: [{ project: "shop", costUsd: -5 }] }
    assert.deepStrictEqual(yield* after(200, (yield* History).since(0)), {
      events: [{ ...event, session: "agpu@dev", project: "dev:shop", summary: "Done" }],
      costs: [{ project: "dev:shop", costUsd: 0 }],
    })
  })

  test("answer the other machine's own copy of a request, and only that one", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([waiting("a")]), follow)
    assert.deepStrictEqual(yield* after(200, allow({ ...first(seen), sha256: "other" })), { _tag: "Changed" })
    assert.deepStrictEqual(yield* after(200, allow({ ...first(seen), input: { command: "ls" } })), DELIVERED)
    assert.deepStrictEqual(dev.calls, [["answer", dev.list.rows[0].pending[0], Answer.allow]])
  })

  test("refuse a script's yes to watchdeck's own question on both sides", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([waiting("a", "git push", { hold: { lines: [], fingerprint: null } })]), follow)
    for (const pending of [first(seen), { ...first(seen), hold: null }]) {
      const outcome = yield* after(200, Everywhere.answerByScript(pending, Answer.allow))
      assert.deepStrictEqual(outcome, { _tag: "Refused", why: "needs-a-person" })
    }
  })

  test("jump over ssh -t, and never with an id that is an option", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([row("-h"), row("a")]), follow)
    const { attach } = yield* Everywhere.jump(seen.list.rows[1], seen.list)
    assert.deepStrictEqual([attach[0], attach[1], attach.at(-2)], ["ssh", "-t", "dev"])
    assert.match(attach.at(-1), /exec watchdeck jump --attach a'$/)
    assert.include(yield* failure(Everywhere.jump(seen.list.rows[0], seen.list)), "cannot be named")
  })
})

describe("rules and YOLO", () => {
  const rulings = Effect.fnUntraced(function* (seen) {
    const ruled = yield* after(1000, (yield* Approver).autoAnswer(seen.list))
    return Object.fromEntries(ruled.map(({ request, ruling }) => [request.session, ruling.why ?? ruling._tag]))
  })
  const rule = (action: string, pattern: string) =>
    `rules:\n  - tools: [Bash]\n    action: ${action}\n    pattern: ${pattern}\n`

  test(
    "reach only a machine that is switched on, under its own deny rules",
    function* ({ here, dev, gpu, follow, seen }) {
      here.write(`${CONFIG}/rules.yaml`, rule("approve", "make"))
      dev.write(`${CONFIG}/rules.yaml`, rule("deny", "clean"))
      yield* dev.set([waiting("a"), waiting("b", "make clean"), waiting("c", "ls")])
      yield* Effect.andThen(gpu.set([waiting("d")]), follow)
      const denied = "the deny rule in line 2"
      assert.deepStrictEqual(yield* rulings(seen), {
        "a@dev": "ByRule",
        "b@dev": denied,
        "c@dev": "Unmatched",
        "d@gpu": "Unmatched",
      })
      assert.deepStrictEqual(yield* rulings(seen), {})
      yield* (yield* Approver).yolo.set(true)
      assert.include(yield* rulings(seen), { "b@dev": denied, "c@dev": "ByYolo", "d@gpu": "YOLO is off for gpu" })
      assert.deepStrictEqual([gpu.calls, gpu.isYolo, here.calls], [[], false, []])
    },
    { dev: { autoApprove: true }, gpu: {} },
  )

  test(
    "are not sent again after a cut, when YOLO may be off",
    function* ({ dev, follow, seen }) {
      yield* Effect.andThen(dev.set([waiting("a")]), follow)
      yield* (yield* Approver).yolo.set(true)
      cutAt(dev, "toThere", "Call")
      assert.deepStrictEqual(yield* rulings(seen), { "a@dev": "The connection to dev broke." })
      yield* pass(2000)
      assert.deepStrictEqual([seen.list.links[0].state, dev.calls, dev.isYolo], ["connected", [], false])
    },
    { dev: { autoApprove: true } },
  )

  test(
    "do not keep a request from being shown while its machine is slow",
    function* ({ dev, follow, seen }) {
      yield* Effect.andThen(dev.set([waiting("a")]), follow)
      dev.toThere = () => ""
      assert.deepStrictEqual(yield* rulings(seen), { "a@dev": "Unmatched" })
    },
    { dev: { autoApprove: true } },
  )
})

describe("a bad link", () => {
  test("makes rows stale, which take no answers, and comes back", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([waiting("a")]), follow)
    Object.assign(dev, { toHere: () => "", toThere: () => "", staysOpen: true })
    yield* pass(18_000)
    assert.closeTo(seen.list.rows[0].staleSince, START, 200)
    assert.include(seen.list.links[0], { state: "lost", problem: "It has stopped answering." })
    assert.match((yield* allow(first(seen))).why, /dev is not connected, so nothing was sent/)
    Object.assign(dev, { toHere: (text) => text, toThere: (text) => text })
    yield* pass(50_000)
    assert.deepStrictEqual([seen.list.rows[0].staleSince, seen.list.links[0].state], [undefined, "connected"])
    assert.deepStrictEqual([dev.calls, dev.connections[0].isServing], [[], false])
  })

  test("gives a connection one ping after this machine has slept", function* ({ dev, follow, seen }) {
    yield* follow
    dev.toHere = () => ""
    // The test clock wakes each timer at its own time, so the sleep is a jump in the time that it reports.
    const clock = yield* Clock.clockWith(Effect.succeed)
    clock.currentTimeMillis = Effect.sync(() => clock.currentTimeMillisUnsafe() + 3_600_000)
    yield* pass(11_000)
    assert.strictEqual(seen.list.links[0].problem, "It has stopped answering.")
  })

  test("backs off up to half a minute, and tries at once on a reload", function* ({ dev, follow, seen }) {
    dev.refusal = "ssh: connect to host dev port 22: Connection refused"
    yield* Effect.andThen(follow, pass(200_000))
    const pauses = dev.connections.slice(1).map(({ at }, index) => at - dev.connections[index].at)
    assert.isBelow(pauses[0], 3000)
    assert.closeTo(pauses.at(-1), 24_000, 10_000)
    assert.isAtMost(seen.count, 2)
    dev.refusal = undefined
    yield* Effect.andThen((yield* Sessions).reload, pass())
    assert.strictEqual(seen.list.links[0].state, "connected")
  })

  test("says that an answer was applied, if only its reply was lost", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([waiting("a")]), follow)
    cutAt(dev, "toHere", "Replied")
    assert.deepStrictEqual(yield* after(2000, allow(first(seen))), DELIVERED)
    assert.deepStrictEqual([dev.calls.length, dev.connections.length], [1, 2])
  })

  test("says that it was not applied, and then ignores it if it still arrives", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([waiting("a")]), follow)
    dev.staysOpen = true
    const lost = cutAt(dev, "toThere", "Call")
    const outcome = yield* after(2000, allow(first(seen)))
    assert.strictEqual(outcome._tag, "NotApplied")
    assert.include(outcome.why, "the answer was not applied")
    dev.connections[0].deliver(lost[0])
    yield* pass()
    assert.include(dev.connections[0].sent.at(-1), "Withdrawn")
    assert.deepStrictEqual(dev.calls, [])
  })

  test("finishes a prompt that is under way when the input ends", function* ({ dev, follow }) {
    yield* follow
    dev.results.send = Effect.delay(
      Effect.suspend(() => (dev.calls.push(["finished"]), Effect.succeed("queued"))),
      2000,
    )
    const sending = (yield* Steering).send("a@dev", { id: "0123456789ab", text: "Go on.", isNow: false })
    const cut = Effect.delay(Effect.sync(dev.connections[0].cut), 500)
    assert.strictEqual((yield* after(4000, Effect.all([sending, cut], { concurrency: 2 })))[0], "queued")
    assert.deepStrictEqual(
      dev.calls.map(([name]) => name),
      ["send", "finished"],
    )
  })

  test("says that it is not known yet, and tells later", function* ({ dev, follow, seen }) {
    yield* Effect.andThen(dev.set([waiting("a")]), follow)
    cutAt(dev, "toHere", "Replied", () => (dev.refusal = "Network is unreachable"))
    const outcome = yield* after(16_000, allow(first(seen)))
    assert.strictEqual(outcome._tag, "Uncertain")
    assert.include(outcome.why, "not known yet")
    dev.refusal = undefined
    const told = yield* after(40_000, Stream.runCollect(Stream.take(Everywhere.lateResults, 1)))
    assert.deepStrictEqual([told, dev.calls.length], [["dev is back: the answer that was cut off was applied."], 1])
  })

  test("asks again for what only reads", function* ({ dev, follow }) {
    yield* follow
    cutAt(dev, "toHere", "Replied")
    assert.strictEqual(yield* after(2000, (yield* Steering).awaitReply("a@dev", "0123456789ab")), "Done.")
  })

  it.effect("reads a stored record of a call", () => {
    const text = readFileSync(`${import.meta.dirname}/../fixtures/machines-1/remote-call.json`, "utf8")
    const { layer } = World.make({ files: { [`${World.HOME}/.local/state/watchdeck/remote-calls/abc.json`]: text } })
    return Effect.map(Effect.provide(CallRecords.settle("abc"), layer), (reply) =>
      assert.deepStrictEqual(reply, { _tag: "Done", value: DELIVERED }),
    )
  })
})

describe("what the other side sends", () => {
  const changed = (rows) =>
    Framing.encode({ _tag: "Changed", rows, removed: [], skipped: 0, costTodayUsd: 0, isLast: true })

  test("may have noise, and messages and fields of a later version", function* ({ dev, follow, seen }) {
    dev.toHere = (text) =>
      `\0\xff{"_tag":"Hello"}\n@watch no newline${text.replace('{"_tag"', '{"more":[1],"_tag"')}${Framing.encode({ _tag: "Later" })}`
    yield* Effect.andThen(dev.set([row("a", { later: true }), row("b", { status: "later" })]), follow)
    assert.deepStrictEqual([ids(seen), seen.list.skipped], [["a@dev"], 1])
  })

  test("says which side to update", function* ({ dev, follow, seen }) {
    yield* follow
    dev.toThere = (text) => text.replace('"diff"', '"later"')
    assert.include(yield* after(200, failure((yield* Conversations).diff("a@dev"))), "9.9.9 on dev cannot do this")
    for (const [hello, advice] of [
      ['"protocol":3,"oldest":2', "Update watchdeck on this machine."],
      ['"protocol":0,"oldest":0', "Update watchdeck on dev."],
    ]) {
      dev.toHere = (text) => text.replace('"protocol":1,"oldest":1', hello)
      dev.connections.at(-1).cut()
      yield* Effect.andThen(pass(), Effect.andThen((yield* Sessions).reload, pass()))
      assert.include(seen.list.links[0].problem, advice)
    }
  })

  test("cannot name another machine, exceed a limit, or call this one", function* ({ here, dev, follow, seen }) {
    yield* Effect.andThen(here.set([waiting("local")]), follow)
    const { inject } = dev.connections[0]
    const deep = JSON.parse(`${"[".repeat(100)}${"]".repeat(100)}`)
    const rows = [row("long", { branch: "x".repeat(20_000) }), waiting("deep", "", { input: deep }), row("fine")]
    inject(changed([...rows.map((each) => [each.id, each]), ["x", row("x@gpu")]]))
    const { id, sha256 } = here.list.rows[0].pending[0]
    const input = { session: "local", request: id, sha256, answer: Answer.allow }
    inject(Framing.encode({ _tag: "Call", id: "a", operation: "answer", input }))
    yield* pass()
    assert.deepStrictEqual([ids(seen), seen.list.skipped, here.calls], [["local", "fine@dev"], 3, []])

    inject(changed(Array.from({ length: 2001 }, (_, index) => [`s${index}`, null])))
    yield* pass()
    assert.strictEqual(seen.list.links[0].problem, "It sent more than watchdeck accepts.")
  })

  test("is read no faster than 250 messages a second if each changes a row", function* ({ dev, follow, seen }) {
    yield* follow
    for (let count = 1; count <= 3000; count++)
      dev.connections[0].inject(changed([["a", row("a", { toolCount: count })]]))
    yield* pass(1000)
    assert.closeTo(seen.list.rows[0].toolCount, 700, 150)
  })
})
