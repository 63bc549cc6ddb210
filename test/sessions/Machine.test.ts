/** Sessions are recognised whatever the machine is called, and whichever folder Claude Code keeps its files in. */
import { mkdirSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import * as Liveness from "../../src/domain/base/Liveness.ts"
import * as SyncLock from "../../src/programs/memory/SyncLock.ts"
import * as SyncState from "../../src/programs/memory/SyncState.ts"
import * as Beacons from "../../src/programs/sessions/Beacons.ts"
import * as GatherStatus from "../../src/programs/status-line/GatherStatus.ts"
import * as ProcessTable from "../../src/services/node/ProcessTable.ts"
import * as Session from "../../src/services/Session.ts"
import { State } from "../../src/services/State.ts"
import { HOME } from "../../src/services/test/World.ts"
import * as Scene from "../approvals/Scene.ts"
import * as Sandbox from "../support/Sandbox.ts"

const test = (name, body) => it.effect(name, () => Effect.gen(body))
const prompted = { _tag: "Prompted", text: "go" }
const renamed = { name: "billing", nameSource: "user" }
const BEACON = `${Scene.STATE}/beacons/one.json`
const stored = (scene) => JSON.parse(scene.disk.get(BEACON).text)
const rewrite = (scene, changes) => scene.put(BEACON, JSON.stringify({ ...stored(scene), ...changes }))

describe("the machine's identity", () => {
  it("does not depend on the host name, but on the id and the pid namespace", () => {
    const here = Liveness.machine("office", "a1", "pid:[1]")
    assert.isTrue(Liveness.isHere(here, Liveness.machine("cafe", "a1", "pid:[1]").pidSpace))
    assert.isFalse(Liveness.isHere(here, Liveness.machine("office", "b2", "pid:[1]").pidSpace))
    assert.isFalse(Liveness.isHere(here, Liveness.machine("office", "a1", "pid:[2]").pidSpace))
    assert.isTrue(Liveness.isHere(here, "office pid:[1]"))
    assert.strictEqual(Liveness.machine("office", undefined, "pid:[1]").pidSpace, "office pid:[1]")
  })

  it("on macOS and Windows comes from the home folder, whatever changes in it", () => {
    const box = Sandbox.make()
    const before = ProcessTable.folderId(box.home)
    mkdirSync(`${box.home}/new`)
    assert.strictEqual(ProcessTable.folderId(box.home), before)
    assert.notStrictEqual(ProcessTable.folderId(box.project), before)
  })

  test("an older version's beacon, which has the host name, is of this machine", function* () {
    const scene = Scene.make()
    const one = scene.session()
    yield* one.observe(prompted)
    const { pidSpace } = stored(scene)
    rewrite(scene, { pidSpace: "old devbox" })
    yield* one.host("busy", renamed)
    yield* TestClock.adjust("1 hour")
    assert.deepInclude(yield* one.row, { pidSpace, status: "working", name: { text: "billing", isChosen: true } })
    assert.include((yield* scene.inDeck(Beacons.take)).beacons[0], { pidSpace, status: "working" })
    const second = scene.session()
    assert.strictEqual((yield* second.inside(Session.identity)).id, `one_pid${second.pid}`)
    scene.processes.delete(one.pid)
    assert.isUndefined(yield* one.row)
  })

  test("an older version's sync lock is free once its process is dead", function* () {
    const scene = Scene.make()
    const { running } = yield* scene.inDeck(SyncState.paths)
    const holder = { pid: 7, processStart: "1", pidSpace: "old devbox", at: 0 }
    yield* scene.inDeck(State.use((state) => state.save(running, holder)))
    scene.processes.set(7, "1")
    assert.isTrue(yield* scene.inDeck(SyncLock.isHeld))
    scene.processes.delete(7)
    assert.isFalse(yield* scene.inDeck(SyncLock.isHeld))
  })

  test("a running session replaces the host name in its beacon", function* () {
    const scene = Scene.make()
    const one = scene.session()
    yield* one.observe(prompted)
    const { pidSpace } = stored(scene)
    rewrite(scene, { pidSpace: "an earlier name" })
    yield* one.observe(prompted)
    assert.strictEqual(stored(scene).pidSpace, pidSpace)
  })
})

describe("a session under another CLAUDE_CONFIG_DIR", () => {
  const WORK = `${HOME}/work`
  const started = Effect.gen(function* () {
    const scene = Scene.make()
    const one = scene.session("one", { variables: { CLAUDE_CONFIG_DIR: WORK } })
    yield* one.observe(prompted)
    yield* TestClock.adjust(1000)
    yield* one.host("idle", renamed)
    return { scene, one }
  })

  test("has its name and status, and not those of a stale file with its pid", function* () {
    const { scene, one } = yield* started
    yield* scene.session("stale", { pid: one.pid }).host("busy", { name: "stale", procStart: null })
    const { rows } = yield* scene.list
    assert.deepStrictEqual(
      rows.map(({ status, name }) => [status, name.text]),
      [["idle", "billing"]],
    )
  })

  test("is found by its transcript if an older version wrote the beacon", function* () {
    const { scene, one } = yield* started
    rewrite(scene, { claudeFolder: undefined, transcript: `${WORK}/projects/-home-dev-project/one.jsonl` })
    assert.strictEqual((yield* one.row).name.text, "billing")
  })

  test("has its name in the other sessions' band", function* () {
    const { scene, one } = yield* started
    yield* one.observe({ _tag: "Waiting", on: "permission" })
    assert.include(JSON.stringify(yield* scene.session("two").inside(GatherStatus.findPeers("two"))), "billing")
  })

  test("has its folder watched for as long as it runs or is lost", function* () {
    const scene = Scene.make()
    const sessions = yield* scene.follow
    const one = scene.session("one", { variables: { CLAUDE_CONFIG_DIR: WORK } })
    yield* one.observe(prompted)
    sessions.report(BEACON)
    assert.strictEqual((yield* sessions.latest).list.rows[0].status, "working")
    yield* one.host("idle")
    sessions.report(`${WORK}/sessions/${one.pid}.json`)
    assert.strictEqual((yield* sessions.latest).list.rows[0].status, "idle")
    scene.processes.delete(one.pid)
    yield* TestClock.adjust("9 seconds")
    assert.include([...sessions.watched.keys()], `${WORK}/sessions`)
    scene.disk.delete(`${Scene.STATE}/lost/one.json`)
    yield* TestClock.adjust("9 seconds")
    assert.notInclude([...sessions.watched.keys()], `${WORK}/sessions`)
  })
})

it.each([
  ["S", 0x400000, "Alive"],
  ["Z", 0x400004, "Dead"],
  ["R", 0x40040c, "Dead"],
])("a process in the state %s with the flags %i is %s", (state, flags, expected) =>
  assert.strictEqual(
    Liveness.fromProcStat(`7 (a (b) c) ${state} 1 7 7 0 -1 ${flags} ${"0 ".repeat(12)}99 0`)._tag,
    expected,
  ),
)
