import { readFileSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/testing/TestClock"
import * as Time from "../../src/domain/base/Time.ts"
import * as Prompt from "../../src/domain/steering/Prompt.ts"
import * as Reasons from "../../src/domain/steering/Reasons.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as HookDelivery from "../../src/programs/steering/HookDelivery.ts"
import * as Orders from "../../src/programs/steering/Orders.ts"
import * as SteeringEvents from "../../src/programs/steering/SteeringEvents.ts"
import * as World from "../../src/services/test/World.ts"
import * as Sandbox from "../support/Sandbox.ts"
import * as Scene from "./Scene.ts"

const { finish, pass, prompt } = Scene
const TOKEN = `ghp_${"a1B2c3".repeat(6)}`
const refusal = (work) => Effect.map(finish(Effect.flip(work)), ({ message }) => message)

const working = Effect.gen(function* () {
  const scene = yield* Scene.make()
  const session = yield* scene.launch("one")
  session.type()
  yield* pass(300)
  return { ...scene, session, texts: () => scene.read.map(({ text }) => text) }
})

describe("with the mod", () => {
  it.effect("keeps the order of queued prompts through restarts, and gives each its own masked reply", () =>
    Effect.gen(function* () {
      const { steering, session, texts, stored } = yield* working
      for (const number of [3, 1, 2])
        assert.strictEqual(yield* finish(steering.send("one", prompt(number, `task ${number}`))), "queued")
      for (const reply of ["typed", "for 3", `for 1 ${TOKEN}`, "for 2"]) {
        yield* session.stopEngine
        session.endTurn("answered", reply)
        yield* Effect.andThen(session.restartEngine, pass(600))
      }
      assert.deepStrictEqual(texts(), ["task 3", "task 1", "task 2"])
      assert.isNull(yield* finish(steering.awaitStart("one", prompt(3, "").id)))
      assert.strictEqual(yield* finish(steering.awaitReply("one", prompt(3, "").id)), "for 3")
      assert.match(yield* finish(steering.awaitReply("one", prompt(1, "").id)), /^for 1 \[/)
      assert.notMatch(stored().join(), /task|a1B2c3/)
      assert.strictEqual(yield* finish(steering.send("one", prompt(3, "task 3"))), "started")
      assert.lengthOf(texts(), 3)
    }),
  )

  it.effect("returns a queued prompt on /clear, masked, and says where it is", () =>
    Effect.gen(function* () {
      const { steering, session, texts, stored, disk } = yield* working
      yield* finish(steering.send("one", prompt(1, `use ${TOKEN}`)))
      yield* finish(steering.send("one", prompt(2, "hurry", true)))
      session.switchTo("two")
      session.endTurn()
      yield* pass(1000)
      assert.match(yield* finish(steering.awaitStart("one", prompt(1, "").id)), /cleared/)
      assert.match(yield* refusal(steering.awaitReply("one", prompt(1, "").id)), /cleared.*kept in ~.*one\/0+1\.txt/)
      assert.deepStrictEqual([texts(), stored(".txt").length], [[], 2])
      assert.notInclude(stored().join(), TOKEN)
      assert.include(disk.get(`${Scene.STEERING}/../notices.json`.replace("/steering/..", "")).text, "not delivered")
    }),
  )

  it.effect.each([
    ["failed", "The turn failed: overloaded"],
    ["interrupted", Reasons.INTERRUPTED],
    ["killed", Reasons.DIED],
  ])("tells a waiting sender of a turn that is %s", ([outcome, reason]) =>
    Effect.gen(function* () {
      const { steering, session } = yield* working
      session.endTurn()
      assert.strictEqual(yield* finish(steering.send("one", prompt(1, "go"))), "started")
      const waiting = yield* Effect.forkChild(steering.awaitReply("one", prompt(1, "").id))
      yield* outcome === "killed" ? session.kill : Effect.sync(() => session.endTurn(outcome, "overloaded"))
      assert.strictEqual(yield* refusal(Fiber.join(waiting)), reason)
    }),
  )

  it.effect("withdraws a prompt that no engine accepts, so that it does not arrive later", () =>
    Effect.gen(function* () {
      const { steering, session, texts } = yield* working
      yield* session.stopEngine
      assert.strictEqual(yield* refusal(steering.send("one", prompt(1, "late"))), Reasons.SILENT)
      session.endTurn()
      yield* Effect.andThen(session.restartEngine, pass(3000))
      assert.isEmpty(texts())
    }),
  )

  it.effect("waits for the engine of a session that is slow to start", () =>
    Effect.gen(function* () {
      const { steering, launch, disk, processes, read } = yield* Scene.make()
      processes.set(101, "1")
      const host = { pid: 101, sessionId: "slow", cwd: "/", startedAt: 0, status: "idle" }
      disk.set(`${World.HOME}/.claude/sessions/101.json`, { text: JSON.stringify(host), mtimeMs: 0 })
      const sending = yield* Effect.forkChild(steering.send("slow", prompt(1, "hello")))
      yield* Effect.andThen(pass(6000), launch("slow"))
      assert.strictEqual(yield* finish(Fiber.join(sending)), "started")
      assert.deepStrictEqual(read, [{ text: "hello", pid: 101, conversation: "slow" }])
    }),
  )

  it.effect("says why a session cannot take a prompt", () =>
    Effect.gen(function* () {
      const { steering, session, launch, disk, texts } = yield* working
      const why = (id: string, text = "hello") => refusal(steering.send(id, prompt(1, text)))
      assert.include(yield* why("one", " \n"), "empty")
      assert.include(yield* why("one", " /clear"), "slash")
      assert.strictEqual(yield* why("one", "é".repeat(Prompt.MAX_BYTES / 2 + 1)), Prompt.TOO_LARGE)
      assert.include(yield* why("../one"), "not the id")
      assert.strictEqual(yield* why("absent"), Reasons.GONE)
      yield* launch("script", { isAttended: false })
      assert.include(yield* why("script"), "headless")
      yield* (yield* launch("old")).stopEngine
      disk.delete([...disk.keys()].find((path) => path.endsWith("old/steering.json")))
      assert.strictEqual(yield* why("old"), Reasons.OLDER)
      session.endTurn()
      session.host.refusal = "the session was stopped and nobody has sent input since"
      assert.match(yield* why("one"), /stopped with Esc.*kept in/)
      assert.isEmpty(texts())
    }),
  )

  it.effect("interrupts only the running turn, and neither hands off nor ends over work or a draft", () =>
    Effect.gen(function* () {
      const { steering, session } = yield* working
      assert.strictEqual(yield* refusal(steering.handOff("one")), Reasons.WORKING)
      session.host.draft = "half"
      assert.strictEqual(yield* refusal(steering.end("one")), Reasons.DRAFT)
      assert.isDefined(session.host.turn)
      yield* finish(Effect.andThen(steering.interrupt("one"), steering.interrupt("one")))
      assert.isUndefined(session.host.turn)
      session.host.draft = ""
      session.type()
      yield* finish(steering.end("one"))
      assert.deepInclude(session.host, { turn: undefined, hasExited: true })
    }),
  )
})

it.effect("classic hooks pass each prompt on once, and return what they cannot", () =>
  Effect.gen(function* () {
    const { steering, disk, processes, stored } = yield* Scene.make()
    processes.set(7, "1")
    const world = World.make({
      disk,
      processes,
      variables: { CLAUDE_PID: "7" },
      identity: { id: "one", driver: "classic" },
    })
    const hook = (event) =>
      Effect.all([OwnBeacon.observe(event), SteeringEvents.observe(event), HookDelivery.deliver(event)]).pipe(
        Effect.provide(world.layer, { local: true }),
        Effect.map((results) => results[2]),
        finish,
      )
    const [prompted, stopped] = [
      { _tag: "Prompted", text: "" },
      { _tag: "TurnEnded", outcome: "answered", reply: "ok" },
    ]
    const called = (agent?: string) => ({ _tag: "ToolEnded", call: { id: "1", tool: "Read", agent }, isFailure: false })

    yield* hook(prompted)
    assert.include(yield* refusal(steering.interrupt("one")), "classic hooks")
    assert.include(yield* refusal(steering.send("one", prompt(9, "x".repeat(8001)))), "at most 8000")
    yield* finish(
      Effect.andThen(steering.send("one", prompt(1, "later")), steering.send("one", prompt(2, "now", true))),
    )
    yield* hook(called("subagent"))
    assert.isEmpty(world.told)
    yield* Effect.andThen(hook(called()), hook(called()))
    yield* finish(steering.send("one", prompt(4, "Skip the docs.", true)))
    yield* hook(called())
    assert.strictEqual((yield* Effect.provide(OwnBeacon.read, world.layer)).task, "Skip the docs.")
    const history = [...world.disk].filter(([path]) => path.endsWith(".events.jsonl"))
    assert.match(JSON.stringify(history), /prompt\W+summary\W+Skip the docs/)
    assert.deepStrictEqual([yield* hook(stopped), yield* hook(stopped)], ["later", undefined])
    assert.deepStrictEqual(
      world.told.map((text) => text.split("\n").at(-1)),
      ["now", "Skip the docs.", "later"],
    )
    assert.strictEqual(yield* refusal(steering.send("one", prompt(3, "idle"))), Reasons.CLASSIC_IDLE)

    const passed = []
    for (let number = 10; number < 18; number++) {
      yield* Effect.andThen(hook(prompted), finish(steering.send("one", prompt(number, `${number}`))))
      passed.push(yield* hook(stopped))
    }
    assert.deepStrictEqual([passed.at(-2), passed.at(-1), stored(".txt")], ["16", undefined, ["17"]])

    yield* Effect.andThen(hook(prompted), finish(steering.send("one", prompt(20, TOKEN))))
    processes.delete(7)
    yield* hook({ _tag: "Started", source: "startup" })
    assert.notInclude(stored().join(), TOKEN)
    assert.strictEqual(yield* refusal(steering.send("one", prompt(21, "too late"))), Reasons.LOST)
  }),
)

it.effect("reads a stored order, returns it once its session is gone, and removes it later", () =>
  Effect.gen(function* () {
    const { disk, stored, outside } = yield* Scene.make()
    const text = readFileSync(`${Sandbox.ROOT}/test/fixtures/steering-1/9c41d07be2aa.json`, "utf8")
    disk.set(`${Scene.STEERING}/${JSON.parse(text).session}/9c41d07be2aa.json`, { text, mtimeMs: 0 })
    const tidyAfter = (ms: number) => Effect.andThen(TestClock.adjust(ms), Effect.provide(Orders.tidy, outside))
    yield* Effect.andThen(tidyAfter(0), tidyAfter(2 * Time.DAY))
    assert.deepStrictEqual(stored(), ["Now fix the two failing tests."])
    yield* tidyAfter(6 * Time.DAY)
    assert.isEmpty(stored())
  }),
)

it("the command prints back a prompt that it did not send", () => {
  const box = Sandbox.make()
  const { status, stderr } = box.cli(["send", "3f2a", "-"], { input: "One line,\r\nand another.\r\n" })
  assert.strictEqual(status, 1)
  assert.match(stderr, /No session[^]*not sent:\nOne line,\nand another\.\n$/)
  assert.include(box.cli(["send", "3f2a", "-"]), { status: 2, stderr: "watchdeck: The prompt is empty.\n" })
})
