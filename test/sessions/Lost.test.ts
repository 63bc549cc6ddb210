import { readFileSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import * as Target from "../../src/domain/approvals/Target.ts"
import * as Presence from "../../src/domain/sessions/Presence.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Beacons from "../../src/programs/sessions/Beacons.ts"
import * as Cleanup from "../../src/programs/sessions/Cleanup.ts"
import * as Edits from "../../src/programs/sessions/Edits.ts"
import * as Features from "../../src/programs/sessions/Features.ts"
import * as LostSessions from "../../src/programs/sessions/LostSessions.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import { Files } from "../../src/services/Files.ts"
import { State } from "../../src/services/State.ts"
import * as World from "../../src/services/test/World.ts"
import * as Scene from "../approvals/Scene.ts"

const test = (name, body) => it.effect(name, () => Effect.gen(body))
const prompted = { _tag: "Prompted", text: "go" }
const RECORD = `${Scene.STATE}/lost/one.json`
const EDITS = `${Scene.STATE}/sessions/one/edits.json`
const fixture = (path: string) => readFileSync(`${import.meta.dirname}/../fixtures/lost-1/${path}`, "utf8")

const all = (scene) => scene.inDeck(Sessions.snapshotWithLost)
const statuses = (scene) => Effect.map(all(scene), ({ rows }) => rows.map(({ id, status }) => `${id} ${status}`))
const end = (session, reason: string) =>
  session.inside(Features.observe({ _tag: "Ended", reason }, { beacon: OwnBeacon.observe }))

const working = Effect.fnUntraced(function* (options = {}) {
  const scene = Scene.make()
  const one = scene.session("one", options)
  yield* one.observe(prompted)
  yield* one.inside(Edits.record(["/a"], 0))
  return { scene, one }
})

const killed = Effect.tap(working(), ({ scene, one }) => (scene.processes.delete(one.pid), all(scene)))

describe("a session that ends", () => {
  test("with its terminal does not show the dialog that was open as declined", function* () {
    const { scene, one } = yield* working()
    yield* one.inside(OwnBeacon.refuse({ tool: "Bash", input: { command: "make" } }, "declined"))
    yield* end(one, "other")
    const [row] = (yield* all(scene)).rows
    assert.deepStrictEqual([row.status, row.refusal], ["lost", undefined])
  })

  it.effect.each([
    ["other", ["one lost"]],
    ["prompt_input_exit", []],
    ["clear", []],
    ["resume", []],
    ["logout", []],
    ["unload", []],
  ])("for the reason %s leaves %j", ([reason, expected]) =>
    Effect.gen(function* () {
      const { scene, one } = yield* working()
      yield* end(one, reason)
      assert.deepStrictEqual(yield* statuses(scene), expected)
      assert.strictEqual(scene.disk.has(EDITS), expected.length > 0)
    }),
  )

  test("stays lost while its process shuts down, and when the end is reported twice", function* () {
    const { scene, one } = yield* working()
    yield* one.host("idle")
    yield* end(one, "other")
    const record = scene.disk.get(RECORD).text
    yield* TestClock.adjust(500)
    yield* end(one, "other")
    assert.deepStrictEqual(yield* statuses(scene), ["one lost"])
    assert.strictEqual(scene.disk.get(RECORD).text, record)
    assert.isTrue(scene.disk.has(EDITS))
  })

  test("is not lost if its terminal closes before the first prompt", function* () {
    const scene = Scene.make()
    yield* end(scene.session(), "other")
    assert.isEmpty(yield* statuses(scene))
  })

  it.effect.each([true, false])("is not lost if watchdeck ended it (the hook runs: %s)", (hookRuns) =>
    Effect.gen(function* () {
      const { scene, one } = yield* working()
      yield* scene.inDeck(LostSessions.intendEnd({ id: "one", pid: one.pid }))
      if (hookRuns) yield* end(one, "other")
      scene.processes.delete(one.pid)
      assert.isEmpty(yield* statuses(scene))
    }),
  )

  it.effect.each([
    ["ends by itself in a turn", { isDone: false, isDead: false }, []],
    ["dies after its turn", { isDone: true, isDead: true }, []],
    ["is killed in its turn", { isDone: false, isDead: true }, ["one lost"]],
  ])("as a -p run that %s", ([, { isDone, isDead }, expected]) =>
    Effect.gen(function* () {
      const { scene, one } = yield* working({ isAttended: false })
      if (isDone) yield* one.observe({ _tag: "TurnEnded", outcome: "answered" })
      if (isDead) scene.processes.delete(one.pid)
      yield* end(one, "other")
      assert.deepStrictEqual(yield* statuses(scene), expected)
    }),
  )
})

describe("a killed session", () => {
  it.effect.each([
    ["a status line", (scene) => scene.inDeck(Beacons.take)],
    ["ls", (scene) => scene.list],
    ["another session's sweep", (scene) => scene.session("two").inside(Beacons.sweep)],
  ])("is kept when %s notices it first", ([, notice]) =>
    Effect.gen(function* () {
      const { scene, one } = yield* working()
      yield* one.ask(Scene.bash("ls"))
      scene.processes.delete(one.pid)
      yield* notice(scene)
      assert.isTrue(scene.disk.has(RECORD))
      yield* TestClock.adjust("6 days")
      assert.deepInclude((yield* all(scene)).rows[0], { status: "lost", pid: null, terminal: {}, pending: [] })
      assert.isEmpty((yield* scene.list).rows)
      assert.isTrue(scene.disk.has(EDITS))
    }),
  )

  test("becomes lost once, however many notice it", function* () {
    const { scene, one } = yield* working()
    const beacon = yield* one.inside(OwnBeacon.read)
    let saves = 0
    const counted = Effect.updateService(LostSessions.afterDeath(beacon), State, (state) => ({
      ...state,
      save: (path, document) =>
        Effect.delay(
          Effect.suspend(() => (saves++, state.save(path, document))),
          20,
        ),
    }))
    yield* Scene.finish(scene.inDeck(Effect.all([counted, counted, counted], { concurrency: 3 })))
    assert.strictEqual(saves, 1)
  })

  test("is removed after a week", function* () {
    const { scene } = yield* killed
    yield* TestClock.adjust("8 days")
    yield* scene.inDeck(Cleanup.leftovers)
    assert.isEmpty([...scene.disk.keys()])
  })

  it.effect.each([
    ["with watchdeck", (again) => again.observe(prompted)],
    ["without watchdeck", (again) => again.host("busy")],
  ])("is no longer lost when it runs again %s", ([, start]) =>
    Effect.gen(function* () {
      const { scene } = yield* killed
      yield* start(scene.session())
      assert.deepStrictEqual(yield* statuses(scene), ["one working"])
      assert.isFalse(scene.disk.has(RECORD))
    }),
  )

  test("is no longer lost if it ran again and was ended while nobody looked", function* () {
    const { scene } = yield* killed
    yield* end(scene.session(), "prompt_input_exit")
    assert.isEmpty(yield* statuses(scene))
  })

  test("is no longer lost once its transcript grows", function* () {
    const scene = Scene.make()
    scene.put(RECORD, JSON.stringify({ ...JSON.parse(fixture("lost/one.json")), since: 0, transcript: "/t.jsonl" }))
    assert.deepStrictEqual(yield* statuses(scene), ["one lost"])
    yield* TestClock.adjust("1 hour")
    yield* scene.inDeck(Files.use((files) => files.append("/t.jsonl", "{}")))
    assert.isEmpty(yield* statuses(scene))
  })

  test("reaches an open deck through the watched folder", function* () {
    const { scene, one } = yield* working()
    const sessions = yield* scene.follow
    yield* end(one, "other")
    sessions.report(RECORD)
    const { list, isRescan } = yield* sessions.latest
    assert.deepStrictEqual([list.rows.map(({ status }) => status), isRescan], [["lost"], false])
  })

  test("stays on an open deck's list if the end of its record is reported before its new process", function* () {
    const { scene } = yield* killed
    const sessions = yield* scene.follow
    sessions.report(RECORD)
    assert.strictEqual((yield* sessions.latest).list.rows[0].status, "lost")
    yield* scene.session().host("idle")
    yield* scene.inDeck(LostSessions.forget("one"))
    sessions.report(RECORD)
    const { list } = yield* sessions.latest
    assert.deepStrictEqual(
      list.rows.map(({ id, status }) => `${id} ${status}`),
      ["one idle"],
    )
  })

  test("is listed once when it is reopened before an open deck has checked its processes again", function* () {
    const { scene, one } = yield* working()
    yield* one.host("busy")
    const sessions = yield* scene.follow
    const pidsAfter = Effect.fnUntraced(function* (...paths: string[]) {
      for (const path of paths) sessions.report(path)
      return (yield* sessions.latest).list.rows.map(({ pid }) => pid)
    })
    const [beacon, fileOf] = [
      `${Scene.STATE}/beacons/one.json`,
      ({ pid }) => `${World.HOME}/.claude/sessions/${pid}.json`,
    ]
    assert.deepStrictEqual(yield* pidsAfter(beacon, fileOf(one)), [one.pid])
    yield* end(one, "other")
    assert.deepStrictEqual(yield* pidsAfter(beacon, RECORD), [null])
    scene.processes.delete(one.pid)
    const again = scene.session()
    yield* again.host("idle")
    assert.deepStrictEqual(yield* pidsAfter(fileOf(again)), [again.pid])
  })

  test("takes neither the name nor the prefix of a running one", function* () {
    const { scene } = yield* killed
    yield* scene.session("other").observe(prompted)
    const list = yield* all(scene)
    assert.deepStrictEqual(list.rows.map(SessionList.namesAmong(list.rows)), ["project", "project-one"])
    assert.strictEqual(Target.session(list, "o").success.id, "other")
    assert.strictEqual(Target.lost(list, "o").success.id, "one")
    assert.include(Target.lost(list, "other").failure.message, "is running, not lost")
    assert.include(Target.request(list, "one", undefined).failure.message, "watchdeck resume one")
  })
})

it.each([
  ["a container that may still run", "id:a pid:[2]", { updatedAt: 2000 }, "unknown"],
  ["a container from before the boot", "id:a pid:[2]", { updatedAt: 500 }, undefined],
  ["another machine", "id:b pid:[1]", { updatedAt: 500 }, "unknown"],
  ["an engine that has gone silent", "id:b pid:[1]", { updatedAt: 2000, engine: { pid: 8, start: null } }, undefined],
])("judges a beacon from %s", (_, pidSpace, more, status) => {
  const here = { now: 600_000, bootedAt: 1000, pidSpace: "id:a pid:[1]", processes: new Map() }
  assert.strictEqual(Presence.assess({ pid: 7, status: "idle", pidSpace, ...more }, here)?.status, status)
})
