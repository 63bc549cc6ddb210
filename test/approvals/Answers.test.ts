import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Schema from "effect/Schema"
import * as TestClock from "effect/testing/TestClock"
import * as Answer from "../../src/domain/approvals/Answer.ts"
import * as Target from "../../src/domain/approvals/Target.ts"
import * as Request from "../../src/domain/sessions/Request.ts"
import * as Answering from "../../src/programs/approvals/Answering.ts"
import * as Approver from "../../src/programs/approvals/Approver.ts"
import * as Check from "../../src/programs/guard/Check.ts"
import * as Hold from "../../src/programs/guard/Hold.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Snapshots from "../../src/programs/snapshots/Snapshots.ts"
import { PROJECT } from "../../src/services/test/World.ts"
import * as Scene from "./Scene.ts"

const { bash, finish, question, STATE } = Scene
const test = (name, body) => it.effect(name, () => Effect.gen(body))
const reply = (scene, request, answer) => finish(scene.inDeck(Answering.byScript(request, answer)))
const token = () => ["ghp", "Zq7Lm2Xc9Vb4Nn8Kd1Rt6Yp3Ws5Hf0Jg2Ae7"].join("_")

describe("an answer", () => {
  test("is used once, also when the same call is asked again", function* () {
    const scene = Scene.make()
    const one = scene.session()
    const { request, decision } = yield* one.ask(bash("make"))
    assert.strictEqual((yield* reply(scene, request, Answer.allow))._tag, "Delivered")
    assert.deepStrictEqual(yield* decision, { behavior: "allow" })
    assert.strictEqual((yield* reply(scene, request, Answer.allow))._tag, "Gone")
    const again = yield* one.ask(bash("make"))
    assert.strictEqual((yield* reply(scene, request, Answer.allow))._tag, "Changed")
    assert.isUndefined(again.hook.pollUnsafe())
  })

  test("to one of several queued dialogs is not reported as certain", function* () {
    const scene = Scene.make()
    const one = scene.session()
    for (const [{ request }, isQueued] of [
      [yield* one.ask(bash("a")), true],
      [yield* one.ask(bash("b")), false],
    ])
      assert.include(yield* reply(scene, request, Answer.deny()), { _tag: "Delivered", isQueued })
  })

  test("that its hook does not take is taken back", function* () {
    const scene = Scene.make()
    const { request, hook } = yield* scene.session().ask(bash("make"))
    yield* Fiber.interrupt(hook)
    scene.put(`${STATE}/${Request.path(request)}`, JSON.stringify(request))
    assert.deepStrictEqual(yield* reply(scene, request, Answer.allow), { _tag: "Refused", why: "no-response" })
    assert.notInclude(scene.stored(), ".answer")
  })

  test("picks options of the unmasked question, though no stored file holds its token", function* () {
    const scene = Scene.make()
    const call = question("Keys", true)
    call.input.questions[0].options[1].label = token()
    const { request, decision } = yield* scene.session().ask(call)
    assert.strictEqual(request.fidelity, "masked")
    assert.notInclude(scene.stored(), token())
    for (const answer of [Answer.allow, ...[[], [[]], [[2]], [[0, 0]], [[0], [0]]].map(Answer.choose)])
      assert.deepStrictEqual(yield* reply(scene, request, answer), { _tag: "Refused", why: "needs-choices" })
    yield* reply(scene, request, Answer.choose([[1, 0]]))
    assert.deepStrictEqual((yield* decision).updatedInput, { ...call.input, answers: { "Which?": `A, ${token()}` } })
  })

  test("cannot approve what is too large to show, but can deny it, with its reason masked", function* () {
    const scene = Scene.make()
    const { request, decision } = yield* scene.session().ask(bash("x".repeat(Request.MAX_INPUT_BYTES)))
    assert.strictEqual((yield* reply(scene, request, Answer.allow)).why, "too-large")
    yield* reply(scene, request, Answer.deny(`Not with ${token()}`))
    const { message } = yield* decision
    assert.include(message, "Reason: Not with")
    assert.notInclude(message, token())
  })

  test("from a script never says yes to watchdeck's own question", function* () {
    const scene = Scene.make()
    const { request } = yield* scene.session().ask(question("watchdeck"))
    assert.strictEqual((yield* reply(scene, request, Answer.choose([[1]]))).why, "needs-a-person")
    assert.strictEqual((yield* reply(scene, request, Answer.deny()))._tag, "Delivered")
  })

  test("cannot approve a command in which a mask hides code", function* () {
    const scene = Scene.make()
    const [begin, end] = ["BEGIN", "END"].map((edge) => `# -----${edge} PRIVATE KEY-----`)
    const { request } = yield* scene.session().ask(bash([begin, "Zq7L".repeat(16), "make clean", end].join("\n")))
    assert.notInclude(request.input.command, "make clean")
    assert.strictEqual((yield* reply(scene, request, Answer.allow)).why, "obscured")
  })

  describe("to an outward call", () => {
    const held = Effect.gen(function* () {
      const scene = Scene.make()
      const publishes = (version) => scene.put(`${PROJECT}/package.json`, JSON.stringify({ name: "app", version }))
      publishes("1.0.0")
      const one = scene.session()
      yield* one.inside(
        Effect.flatMap(Check.rule(bash("npm publish")), (ruling) =>
          Effect.provide(Hold.leaveToHostDialog(bash("npm publish"), ruling), Snapshots.layerNone),
        ),
      )
      const asked = yield* one.ask(bash("npm publish"))
      const approver = yield* scene.inDeck(Approver.make)
      const yes = Effect.map(
        finish(scene.inDeck(approver.answer(asked.request, Answer.allow))),
        (it) => it.why ?? it._tag,
      )
      return { ...asked, publishes, yes }
    })

    test("needs two yeses within 30 seconds", function* () {
      const { request, hook, decision, yes } = yield* held
      assert.include(request.hold.lines.join(), "1.0.0")
      assert.strictEqual(yield* yes, "AskAgain")
      yield* TestClock.adjust(30_001)
      assert.deepStrictEqual([yield* yes, yield* yes, hook.pollUnsafe()], ["too-late", "AskAgain", undefined])
      assert.deepStrictEqual([yield* yes, yield* decision], ["Delivered", { behavior: "allow" }])
    })

    test("does not run it once the facts have changed", function* () {
      const { decision, publishes, yes } = yield* held
      yield* yes
      publishes("2.0.0")
      assert.deepStrictEqual([yield* yes, yield* yes, yield* yes], ["facts-changed", "AskAgain", "Delivered"])
      assert.include((yield* decision).message, "has changed since it was asked")
    })
  })

  test("from a script must name one session and one request", function* () {
    const scene = Scene.make()
    const [ab, abc] = [scene.session("ab"), scene.session("abc")]
    yield* ab.observe({ _tag: "Started" })
    yield* abc.ask(bash("one"))
    const { request } = yield* abc.ask(bash("two"))
    const list = yield* scene.list
    const miss = (...args) => Target.request(list, ...args).failure
    assert.include(miss("a").message, "Several sessions")
    assert.include(miss("").message, "No session")
    assert.include(miss("ab").message, "has no request waiting")
    assert.include(miss("abc").message, `${request.id}  Bash: two`)
    assert.include(miss("ab", request.id).message, "no longer waits")
    assert.deepStrictEqual(Target.request(list, "abc", request.id).success, request)
  })
})

describe("keys, for a subagent's dialog", () => {
  const open = Effect.fnUntraced(function* (pane = "7 /dev/pts/4 0 0") {
    const sent = []
    const run = ([, , , , verb, ...args]) =>
      Effect.gen(function* () {
        if (verb === "send-keys") sent.push(args.join(" "))
        if (verb === "send-keys") yield* one.host("busy")
        return { exitCode: 0, stdout: pane, stderr: "" }
      })
    const scene = Scene.make({ run })
    const one = scene.session()
    const { request, decision } = yield* one.ask(bash("make", "agent"))
    assert.isUndefined(yield* decision)
    yield* one.inside(
      OwnBeacon.update((beacon) => ({ ...beacon, terminal: { ...beacon.terminal, tty: "/dev/pts/4" } })),
    )
    yield* one.host("waiting", { waitingFor: "permission prompt" })
    return { one, sent, answer: (answer) => Effect.map(reply(scene, request, answer), (it) => it.why ?? it._tag) }
  })

  test("are 1 to approve and Escape to deny, sent once", function* () {
    for (const [given, key] of [
      [Answer.allow, "1"],
      [Answer.deny("no"), "Escape"],
    ] as const) {
      const { sent, answer } = yield* open()
      assert.deepStrictEqual(
        [yield* answer(given), yield* answer(given), sent],
        ["Delivered", "Gone", [`-t %3 ${key}`]],
      )
    }
  })

  test("are not sent to a pane that is gone, another server's, scrolled back or synchronised", function* () {
    for (const pane of ["", "8 /dev/pts/4 0 0", "7 /dev/pts/5 0 0", "7 /dev/pts/4 1 0", "7 /dev/pts/4 0 1"]) {
      const { sent, answer } = yield* open(pane)
      assert.deepStrictEqual([yield* answer(Answer.allow), sent], ["no-pane", []])
    }
  })

  test("are not sent while another dialog may be in front, nor once the dialog has closed", function* () {
    const { one, sent, answer } = yield* open()
    yield* one.ask(bash("other"))
    assert.strictEqual(yield* answer(Answer.allow), "unsure-dialog")
    yield* one.host("busy")
    assert.strictEqual(yield* answer(Answer.allow), "Gone")
    assert.isEmpty(sent)
  })
})

const Step = Schema.Struct({
  does: Schema.Literals(["ask", "ask", "answer", "answer", "abandon", "misdeliver", "local", "restart", "wait"]),
  pick: Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 59 })),
})

let applied = 0

describe("no order of requests, answers and restarts", () => {
  it.effect.prop(
    "applies an answer to another request, or twice",
    { steps: Schema.Array(Step).check(Schema.isMinLength(12), Schema.isMaxLength(30)) },
    ({ steps }) =>
      Effect.gen(function* () {
        const scene = Scene.make()
        const sessions = [scene.session("a"), scene.session("b")]
        const asked = []
        const sent = []
        for (const [serial, { does, pick }] of steps.entries()) {
          const which = pick % 2
          // Few distinct calls, so that equal ones meet often.
          const call = bash(pick % 3 === 0 ? "make" : "make clean")
          const { request } = asked.at(-1 - (pick % Math.min(4, asked.length))) ?? {}
          const reason = `${request?.id}/${serial}`
          const envelope = request && JSON.stringify(Answer.seal(request, Answer.deny(reason)))
          if (does === "ask") asked.push(yield* sessions[which].ask(call))
          if (does === "answer" && request)
            sent.push([reason, yield* Effect.forkChild(scene.inDeck(Answering.deliver(request, Answer.deny(reason))))])
          // A deck that was killed after it had stored its answer, and an answer that lands under another name.
          if (does === "abandon" && request && !scene.disk.has(`${STATE}/${Request.answerPath(request)}.lock`))
            scene.put(`${STATE}/${Request.answerPath(request)}`, envelope)
          if (does === "misdeliver" && request)
            for (const other of asked.filter((each) => each.request.id !== request.id))
              if (!scene.disk.has(`${STATE}/${Request.answerPath(other.request)}.lock`))
                scene.put(`${STATE}/${Request.answerPath(other.request)}`, envelope)
          if (does === "local") yield* sessions[which].observe({ _tag: "ToolEnded", call })
          // The same session id in a new process, while the old one's hooks may live on.
          if (does === "restart") sessions[which] = scene.session("ab"[which])
          if (does === "wait") yield* TestClock.adjust(pick * 5)
        }
        const outcomes = yield* finish(Effect.forEach(sent, ([, sender]) => Fiber.join(sender)))
        yield* TestClock.adjust(600)

        const used = asked.flatMap(({ request, hook }) => {
          const reason = hook.pollUnsafe()?.value?.message.split("Reason: ")[1]
          if (reason !== undefined) assert.strictEqual(reason.split("/")[0], request.id)
          return reason ?? []
        })
        assert.strictEqual(new Set(asked.map(({ request }) => request.id)).size, asked.length)
        for (const [index, [reason]] of sent.entries())
          assert.strictEqual(outcomes[index]._tag === "Delivered", used.includes(reason))
        applied += used.length
      }),
    { arbitrary: { seed: 5, runs: 150 } },
  )

  it("is shown by runs in which answers do arrive", () => assert.isAbove(applied, 50))
})
