import { assert, describe, it } from "@effect/vitest"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { TestClock } from "effect/testing"
import * as AutoHandoff from "../../src/domain/handoff/AutoHandoff.ts"
import * as AutoMode from "../../src/domain/handoff/AutoMode.ts"
import * as AutoHandoffRunner from "../../src/programs/handoff/AutoHandoffRunner.ts"
import * as AutoModes from "../../src/programs/handoff/AutoModes.ts"
import * as Briefs from "../../src/programs/handoff/Briefs.ts"
import * as SlashCommands from "../../src/programs/handoff/SlashCommands.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import { ModelError } from "../../src/services/ModelCalls.ts"
import * as World from "../../src/services/test/World.ts"
import * as Samples from "./Samples.ts"
import * as Scene from "./Scene.ts"

const use = (tokens: number, isDoubtful = false) => ({
  tokens,
  window: 200_000,
  percent: Math.round(tokens / 2000),
  level: tokens >= 156_000 ? "hard" : "calm",
  isDoubtful,
})

/** A session past the hard threshold, with a driver that the test plays. */
const fullSession = Effect.fnUntraced(function* (settings = {}, disk = new Map()) {
  const scene = Scene.make({ handoffAuto: true, ...settings }, disk)
  yield* TestClock.adjust("1 hour")
  const host = { session: yield* scene.open("%1"), isBusy: false, touchedAt: 0, isCounting: false, restores: true }
  const said: string[] = []
  const layerDriver = Layer.succeed(AutoHandoffRunner.HandoffDriver, {
    activity: Effect.sync(() => host),
    countdown: (line) => Effect.sync(() => void (host.isCounting = line !== undefined)),
    say: (line) => Effect.sync(() => void said.push(line)),
    switchOver: () =>
      Effect.gen(function* () {
        host.session.end()
        host.session = yield* scene.open("%1", { source: host.restores ? "clear" : "resume" })
      }),
  })
  const services = yield* Layer.build(Layer.provide(AutoHandoffRunner.layer, [layerDriver, Scene.layerFacts]))
  const { tick } = Context.get(services, AutoHandoffRunner.AutoHandoffRunner)
  const turn = (context) =>
    Effect.andThen(
      host.session.hear({ _tag: "Prompted", text: "go" }),
      host.session.run(OwnBeacon.update((beacon) => ({ ...beacon, context }))),
    )
  const pass = Effect.fnUntraced(function* (seconds: number, until = () => false) {
    for (let ms = 0; ms < seconds * 1000 && !until(); ms += AutoHandoff.TICK_MS) {
      yield* host.session.run(tick)
      yield* TestClock.adjust(AutoHandoff.TICK_MS)
    }
  })
  const times = (event: string) =>
    (scene.text(`${Scene.WORK}/log.jsonl`) ?? "")
      .split("\n")
      .filter((line) => line.includes(`"event":"${event}"`))
      .map((line) => (JSON.parse(line).at - 3_600_000) / 1000)
  yield* turn(use(160_000))
  return { ...scene, host, said, turn, pass, times }
})

const test = (name: string, body, settings = {}) =>
  it.effect(name, () => Effect.flatMap(fullSession(settings), (scene) => Effect.gen(() => body(scene))))

describe("the automatic handoff", () => {
  test("captures at the third tick, counts down, switches and is acknowledged", function* ({ pass, times, host }) {
    yield* pass(30)
    assert.deepStrictEqual([times("capture"), times("switch"), times("succeed")], [[4], [20], [22]])
    assert.match(host.session.told[0], /Ship the parser[^]*## Verification/)
  })

  test(
    "is opt-in",
    function* ({ pass, model }) {
      yield* pass(60)
      assert.strictEqual(model.calls, 0)
    },
    { handoffAuto: false },
  )

  test("tokens exceed the reported window → no restart on that reading", function* ({ pass, turn, model }) {
    yield* turn(use(300_000, true))
    yield* pass(60)
    assert.strictEqual(model.calls, 0)
  })

  test("waits for a turn, a subagent and a transcript write", function* ({ pass, host, times, disk }) {
    host.isBusy = true
    yield* pass(20)
    host.isBusy = false
    yield* host.session.hear({ _tag: "SubagentStarted", agent: "a" })
    yield* pass(20)
    yield* host.session.hear({ _tag: "SubagentStopped", agent: "a" })
    disk.set(`/t/${host.session.pid}.jsonl`, { text: "", mtimeMs: 3_639_000 })
    yield* pass(10)
    assert.deepStrictEqual(times("capture"), [42])
  })

  test("a turn after the capture forces a new one", function* ({ pass, host, turn, model }) {
    yield* pass(60, () => host.isCounting)
    model.write = Effect.succeed(Samples.draft("THE LATER GOAL"))
    yield* turn(use(161_000))
    yield* pass(60)
    assert.include(host.session.told[0], "THE LATER GOAL")
  })

  test("a touch cancels the countdown for ten minutes", function* ({ pass, host, times, said }) {
    yield* pass(60, () => host.isCounting)
    host.touchedAt = 3_611_000
    yield* pass(600)
    assert.deepStrictEqual([times("switch"), host.isCounting], [[], false])
    assert.match(said.join(), /cancelled/)
    yield* pass(30)
    assert.lengthOf(times("switch"), 1)
  })

  test("a bypass holds it until it expires or is ended", function* ({ pass, host, times, turn }) {
    yield* host.session.run(SlashCommands.bypass("2m"))
    yield* pass(150)
    assert.deepStrictEqual(times("capture"), [124])
    yield* turn(use(10_000))
    yield* pass(2)
    yield* turn(use(160_000))
    yield* host.session.run(SlashCommands.bypass("2h"))
    yield* pass(60)
    assert.include(yield* host.session.run(SlashCommands.bypass("off")), "has ended")
    assert.include(yield* host.session.run(SlashCommands.bypass("off")), "No bypass is active")
    yield* pass(10)
    assert.deepStrictEqual(times("capture"), [124, 216])
  })

  test("a verifier that hangs does not stall it", function* ({ pass, times, model }) {
    model.verify = Effect.never
    yield* pass(40)
    assert.lengthOf(times("succeed"), 1)
  })

  test("facts alone end nothing: it waits 90 s, then 180 s, then gives up", function* ({
    pass,
    times,
    model,
    host,
    open,
  }) {
    const { write } = model
    model.write = new ModelError({ reason: "failed", message: "overloaded" })
    yield* pass(900)
    assert.deepStrictEqual([times("capture"), times("fail"), times("switch")], [[4, 100, 286], [6, 102, 288], []])
    assert.match((yield* open("%2")).toasts.join(), /overloaded.*Use \/handoff.*handoff auto on/)
    assert.isEmpty((yield* open("%2")).toasts)

    model.write = write
    yield* host.session.run(
      Effect.flatMap(Briefs.of(World.PROJECT), (it) => AutoModes.change(it, () => AutoMode.switchTo(true))),
    )
    yield* pass(30)
    assert.lengthOf(times("succeed"), 1)
  })

  test("a successor that does not take the brief is a failure, and the brief waits on", function* ({
    pass,
    host,
    said,
    restored,
  }) {
    host.restores = false
    yield* pass(90)
    assert.match(said.join(), /did not receive the brief/)
    assert.include(yield* restored("%1"), "Ship the parser")
  })

  test("a session that starts above the threshold does not loop", function* ({ pass, times, turn }) {
    yield* pass(30)
    for (const tokens of [160_000, 190_000, 150_000, 160_000]) {
      yield* turn(use(tokens))
      yield* pass(60)
    }
    assert.lengthOf(times("capture"), 1)
  })

  /** Keeps the disk as it was after each write, which is what a kill there would leave. */
  class RecordingDisk extends Map {
    frames = []
    set(path, file) {
      super.set(path, file)
      this.frames.push(new Map([...this].filter(([name]) => !name.endsWith(".lock"))))
      return this
    }
  }

  it.effect("a kill at any write loses no brief and tears none", () =>
    Effect.gen(function* () {
      const disk = new RecordingDisk()
      const { host, pass, model } = yield* fullSession({}, disk)
      const earlier = yield* host.session.save("EARLIER")
      model.write = Effect.succeed(Samples.draft("LATER"))
      disk.frames = []
      yield* pass(30)

      const outcomes = new Set<string>()
      for (const frame of disk.frames) {
        for (const [path, { text }] of frame)
          if (path.endsWith(".md")) assert.match(text, /^<!-- watchdeck [^]*Branch `main`[^]*\n$/)
        assert.include(frame.get(earlier.path).text, "EARLIER")
        const isTaken = [...frame.keys()].some((path) => path.endsWith("ack.json"))
        const told = yield* Scene.make({}, frame).restored("%1")
        outcomes.add(isTaken ? "taken" : (/LATER|EARLIER|Only its facts/.exec(told)?.[0] ?? "lost"))
      }
      assert.deepStrictEqual([...outcomes], ["EARLIER", "Only its facts", "LATER", "taken"])
    }),
  )
})
