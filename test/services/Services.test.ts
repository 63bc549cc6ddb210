import { assert, it } from "@effect/vitest"
import { Effect, Fiber, Layer, Schema } from "effect"
import { TestClock } from "effect/testing"
import * as GitFiles from "../../src/domain/base/GitFiles.ts"
import * as Path from "../../src/domain/base/Path.ts"
import * as SessionDocument from "../../src/domain/sessions/SessionDocument.ts"
import { Bridge } from "../../src/services/Bridge.ts"
import * as EngineSession from "../../src/services/engine/Session.ts"
import { Environment } from "../../src/services/Environment.ts"
import { FileError, Files } from "../../src/services/Files.ts"
import * as Session from "../../src/services/Session.ts"
import * as State from "../../src/services/State.ts"
import * as World from "../../src/services/test/World.ts"

const STATE = `${World.HOME}/.local/state/watchdeck`

/** The state folder of a world, over changed files. */
const stateOver = (world, change) =>
  Layer.effect(State.State, State.make).pipe(
    Layer.provide([Layer.effect(Files, Files.useSync(change)), Layer.effect(Environment, Environment)]),
    Layer.provide(world.layer),
  )

it.effect.each([0, 1, 2, 3, 5, 8])("of two who find a stale lock %i ms apart, one holds it at a time", (gapMs) =>
  Effect.gen(function* () {
    const world = World.make({ files: { [`${STATE}/thing.lock`]: "" } })
    const slow = (files) => ({
      ...files,
      stat: (path) => Effect.tap(files.stat(path), Effect.sleep(2)),
      create: (path, text) => Effect.tap(files.create(path, text), Effect.sleep(1)),
    })
    const steps = []
    const work = Effect.gen(function* () {
      steps.push("in")
      yield* Effect.sleep(100)
      steps.push("out")
    })
    const enter = State.State.use((state) => state.locked("thing", work))
    yield* TestClock.adjust("1 minute")
    const both = Effect.all([enter, Effect.delay(enter, gapMs)], { concurrency: 2 })
    const fiber = yield* Effect.forkChild(Effect.provide(both, stateOver(world, slow)))
    yield* TestClock.adjust("1 second")
    yield* Fiber.join(fiber)
    assert.deepStrictEqual(steps, ["in", "out", "in", "out"])
    assert.isEmpty([...world.disk.keys()])
  }),
)

it.effect("the engine writes one document on demand, and the others a moment later", () => {
  const world = World.make()
  const told = { id: "one", cwd: "/", project: "/", transcript: "", isIdle: true, isAttended: true }
  const documents = ["first", "second"].map((name) => SessionDocument.make(name, Schema.Struct({})))
  const written = () => documents.map(({ path }) => world.disk.has(`${STATE}/${path("one")}`))
  return Effect.gen(function* () {
    for (const document of documents) yield* Session.update(document, () => ({}))
    yield* (yield* Session.Session).flushOnly(documents[1])
    assert.deepStrictEqual(written(), [false, true])
    yield* TestClock.adjust(1000)
    assert.deepStrictEqual(written(), [true, true])
  }).pipe(Effect.provide(Layer.provide(EngineSession.layer(told), [world.layer, Layer.mock(Bridge, {})])))
})

it.effect("the engine reports a document that it could not write, and writes it when it can", () => {
  const world = World.make()
  let isFull = true
  const failing = (files) => ({
    ...files,
    create: (path, text) =>
      isFull && path.includes("first") ? new FileError({ path, reason: "no space" }) : files.create(path, text),
  })
  const told = { id: "one", cwd: "/", project: "/", transcript: "", isIdle: true, isAttended: true }
  return Effect.gen(function* () {
    const session = yield* Session.Session
    for (const name of ["first", "second"])
      yield* Session.update(SessionDocument.make(name, Schema.Struct({ name: Schema.String })), () => ({ name }))
    yield* session.flush
    assert.include(yield* session.fault, "no space")
    isFull = false
    yield* session.flush
    assert.isUndefined(yield* session.fault)
    assert.include(world.disk.get(`${STATE}/sessions/one/first.json`).text, "first")
  }).pipe(
    Effect.provide(
      EngineSession.layer(told).pipe(
        Layer.provide(stateOver(world, failing)),
        Layer.provide([world.layer, Layer.mock(Bridge, {})]),
      ),
    ),
  )
})

it("reads each kind of HEAD", () => {
  assert.deepStrictEqual(["ref: refs/heads/a/b\r\n", "0123abc\n", "ref: refs/heads/.invalid\n"].map(GitFiles.head), [
    { _tag: "Branch", name: "a/b" },
    { _tag: "Detached", commit: "0123abc" },
    { _tag: "Elsewhere" },
  ])
})

it.each([
  ["/a/b", "/a/b", "/a"],
  ["/a", "/a", "/"],
  ["/", "/", "/"],
  ["/a/.b/..c", "/a/.b/..c", "/a/.b"],
  ["/a/b/", "/a/b", "/a"],
  ["/a//b/.", "/a/b", "/a"],
  ["/a/b/..", "/a", "/"],
  ["c:\\a\\b", "C:/a/b", "C:/a"],
])("%s is %s, in %s", (path, normal, parent) =>
  assert.deepStrictEqual([Path.normalise(path), Path.parent(path)], [normal, parent]),
)
