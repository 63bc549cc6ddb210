import { once } from "node:events"
import { readFileSync } from "node:fs"
import { createServer } from "node:http"
import { text } from "node:stream/consumers"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import { onTestFinished } from "vitest"
import * as AlertQueue from "../../src/domain/notify/AlertQueue.ts"
import * as Budget from "../../src/domain/notify/Budget.ts"
import * as SessionAlert from "../../src/domain/notify/SessionAlert.ts"
import * as Approver from "../../src/programs/approvals/Approver.ts"
import * as NotifyChecks from "../../src/programs/doctor/NotifyChecks.ts"
import * as CommandRunner from "../../src/programs/notify/CommandRunner.ts"
import * as Notify from "../../src/programs/notify/Notify.ts"
import * as NotifyCommand from "../../src/programs/notify/NotifyCommand.ts"
import * as OwnAlerts from "../../src/programs/notify/OwnAlerts.ts"
import * as LostSessions from "../../src/programs/sessions/LostSessions.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import { ProcessError } from "../../src/services/Processes.ts"
import { Screen } from "../../src/services/Screen.ts"
import * as World from "../../src/services/test/World.ts"
import * as Deck from "../deck/Scene.ts"
import { bash, finish, make, prompted, question, replied, RULES, started, TOKEN } from "../history/Scene.ts"
import * as Sandbox from "../support/Sandbox.ts"

const texts = (scene) => Effect.map(scene.sent, (alerts) => alerts.map((alert) => alert.text))
const lost = (id: string) => SessionAlert.of(Deck.row(id), "shop", "lost")
const fromDeck = (scene, ...alerts) =>
  scene.inDeck(Effect.provideService(Notify.send(alerts), Screen, { signal: () => Effect.void }))

describe("a request", () => {
  it.effect("is announced once and masked, after the grace period, however many decks see it", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      yield* session.observe(prompted())
      const { request } = yield* session.ask(bash(`deploy ${TOKEN}`))
      assert.isEmpty(yield* scene.sent)
      yield* TestClock.adjust(700)
      const alert = SessionAlert.of(yield* session.row, "project", "permission", request)
      yield* Effect.all([fromDeck(scene, alert), fromDeck(scene, alert)])
      const [sent, ...more] = yield* scene.sent
      assert.include(sent, { event: "permission", session: "one", request: request.id, machine: null })
      assert.match(sent.text, /^project needs permission: Bash: deploy \[/)
      assert.isEmpty(more)
    }),
  )

  it.effect("that a rule covers is announced only if no deck approves it, even a slow one", () =>
    Effect.gen(function* () {
      const scene = make()
      scene.put(RULES, "rules:\n  - { action: approve, tools: [Bash], pattern: make }\n")
      const [session, deck] = [scene.session(), yield* scene.inDeck(Approver.make)]
      yield* Effect.andThen(session.ask(bash("make")), TestClock.adjust(700))
      yield* Effect.forkChild(Effect.delay(Effect.flatMap(scene.list, deck.autoAnswer), 1500))
      assert.isEmpty(yield* scene.sent)
      yield* Effect.andThen(session.ask(bash("make all")), TestClock.adjust(700))
      assert.deepStrictEqual(yield* texts(scene), ["project needs permission: Bash: make all"])
    }),
  )
})

describe("a turn", () => {
  it.effect("is announced at its real end, if it was long", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      yield* session.observe(prompted(), replied("Short."))
      yield* TestClock.adjust("5 seconds")
      yield* session.observe(prompted(), { _tag: "SubagentStarted", agent: "a" })
      yield* Effect.andThen(TestClock.adjust("2 minutes"), session.observe(replied("It runs in the background.")))
      yield* session.observe({ _tag: "SubagentStopped", agent: "a" })
      assert.isEmpty(yield* scene.sent)
      yield* session.observe(prompted("<task-notification>…"), replied("Merge it?"), { _tag: "Tick" })
      yield* fromDeck(scene, SessionAlert.of(yield* session.row, "project", "finished"))
      assert.deepStrictEqual(yield* texts(scene), ["project has finished: Merge it?"])
    }),
  )

  it.effect.each([
    [replied("First."), ["project has finished: Second."]],
    [
      { _tag: "TurnEnded", outcome: "failed", failure: "529" },
      ["project failed: 529", "project has finished: Second."],
    ],
  ])("finishes once if a quick queued prompt follows, and keeps a failure (%#)", ([first, expected]) =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      yield* Effect.andThen(session.observe(prompted()), TestClock.adjust("2 minutes"))
      yield* Effect.andThen(session.observe(first, prompted()), TestClock.adjust(200))
      yield* session.observe(replied("Second."))
      assert.deepStrictEqual(yield* texts(scene), expected)
    }),
  )

  it.effect("is not finished if a queued prompt follows, if the owner stops it, or if it was killed", () =>
    Effect.gen(function* () {
      const scene = make()
      const session = scene.session()
      const later = (...events) => Effect.andThen(TestClock.adjust("2 minutes"), session.observe(...events))
      yield* Effect.andThen(later(prompted()), later(replied(), prompted()))
      assert.isEmpty(yield* scene.sent)
      yield* later({ _tag: "TurnEnded", outcome: "interrupted" })
      yield* Effect.andThen(later(prompted()), later({ _tag: "ToolRefused", call: bash("a") }, replied("")))
      yield* later(prompted(), { _tag: "SubagentStarted", agent: "a" }, replied())
      yield* later(started("resume"), { _tag: "SubagentStopped", agent: "a" })
      yield* later({ _tag: "Tick" })
      assert.isEmpty(yield* scene.sent)
    }),
  )
})

it.effect.each([
  [{}, ["failed", "finished", "question"]],
  [{ notifyFailed: false }, ["finished", "question"]],
  [{ notifyFinished: false, notifyWaiting: false }, ["failed"]],
  [{ longTurnSeconds: 600 }, ["failed", "question"]],
  [{ notifyCommand: null }, []],
])("follows the settings %j, and no repository", ([settings, events]) =>
  Effect.gen(function* () {
    const scene = make(settings)
    scene.put(`${World.PROJECT}/.watchdeck.json`, '{"notifyCommand": ["/bin/other"]}')
    const session = scene.session()
    for (const end of [{ _tag: "TurnEnded", outcome: "failed" }, replied()]) {
      yield* Effect.andThen(session.observe(prompted()), TestClock.adjust("2 minutes"))
      yield* Effect.andThen(session.observe(end), TestClock.adjust("5 seconds"))
    }
    yield* Effect.andThen(session.ask(question()), TestClock.adjust(700))
    assert.deepStrictEqual(
      (yield* scene.sent).map(({ event }) => event),
      events,
    )
  }),
)

it.effect.each([
  ["other", ["project was lost: Fix it."]],
  ["prompt_input_exit", []],
])("a session that ends with the reason %s announces a loss once, with or without a deck", ([reason, expected]) =>
  Effect.gen(function* () {
    const scene = make()
    const session = scene.session()
    yield* session.observe(prompted())
    yield* session.inside(Effect.andThen(LostSessions.afterEnd(reason), OwnAlerts.ofLoss))
    assert.deepStrictEqual(yield* texts(scene), expected)
    const { rows } = yield* scene.inDeck(Sessions.snapshotWithLost)
    yield* fromDeck(scene, ...rows.map((row) => SessionAlert.of(row, "project", "lost")))
    assert.isEmpty(yield* scene.sent)
  }),
)

describe("a deck", () => {
  it.effect("announces once what only it sees", () =>
    Effect.gen(function* () {
      const scene = make()
      scene.put(`${World.HOME}/.local/state/watchdeck/beacons/old.json`, "{}")
      const alerts = [
        lost("gone"),
        SessionAlert.of(Deck.row("old"), "old", "failed"),
        SessionAlert.of(Deck.row("ended"), "ended", "failed"),
        SessionAlert.of(Deck.row("bare", { driver: "unguarded" }), "bare", "question"),
        SessionAlert.of(Deck.row("far@box"), "far", "permission", Deck.request("far@box", "make")),
      ]
      yield* Effect.andThen(fromDeck(scene, ...alerts), fromDeck(scene, ...alerts))
      assert.deepStrictEqual(
        (yield* scene.sent).map(({ event, session, machine }) => `${event} ${session} ${machine}`),
        ["lost gone null", "failed old null", "question bare null", "permission far box"],
      )
    }),
  )

  it("alerts as the budget is passed, and not for one that was passed before it opened", () => {
    const passes = (before, after) => Budget.passedBetween({ costTodayUsd: before }, { costTodayUsd: after }, 5, 0)
    assert.deepStrictEqual(
      [passes(4, 6), passes(4, 5), passes(6, 7), passes(undefined, 7)].map(({ length }) => length),
      [1, 0, 0, 0],
    )
  })
})

describe("a bad command", () => {
  const files = (program: string) => ({
    [`${World.HOME}/.config/watchdeck/config.json`]: JSON.stringify({ notifyCommand: [program] }),
  })

  it.effect("cannot pile up, and a killed runner is replaced", () =>
    Effect.gen(function* () {
      const world = World.make({ files: files("/bin/page") })
      const announce = (id: string) => Effect.provide(NotifyCommand.announce(lost(id)), world.layer)
      for (let id = 0; id <= AlertQueue.MOST_WAITING; id++) yield* announce(`s${id}`)
      assert.lengthOf(world.detached, AlertQueue.MOST_RUNNERS)
      assert.match(world.logged.join(), /^notifyCommand is too slow, [^,]*$/)
      yield* Effect.andThen(TestClock.adjust("3 minutes"), announce("late"))
      assert.lengthOf(world.detached, AlertQueue.MOST_RUNNERS + 1)
    }),
  )

  it.effect.each([
    ["page", undefined, "page is not installed"],
    ["/bin/page", () => new ProcessError({ program: "page", reason: "took too long" }), "took too long"],
    ["/bin/page", () => Effect.succeed({ exitCode: 7, stdout: "", stderr: "no route" }), "no route"],
  ])("is logged with its cause, and not tried again (%#)", ([program, run, cause]) =>
    Effect.gen(function* () {
      const world = World.make({ files: files(program), run })
      const work = Effect.all([NotifyCommand.announce(lost("a")), CommandRunner.run("x"), CommandRunner.run("y")])
      yield* finish(Effect.provide(work, world.layer))
      assert.lengthOf(world.logged, 1)
      assert.include(world.logged[0], cause)
    }),
  )

  it.effect("is found by doctor", () =>
    Effect.gen(function* () {
      const check = (more: object) =>
        Effect.provide(NotifyChecks.command, World.make({ files: { ...files("~/page"), ...more } }).layer)
      assert.match(JSON.stringify(yield* check({})), /"red".*~\/page/)
      assert.match(JSON.stringify(yield* check({ [`${World.HOME}/page`]: "" })), /"green"/)
    }),
  )
})

it("sends the manual's example to a server, and refuses it as one string", async () => {
  const server = createServer().listen(0, "127.0.0.1")
  onTestFinished(() => void server.close())
  await once(server, "listening")
  const [example] = /^\{ "notifyCommand".*/m.exec(readFileSync(`${Sandbox.ROOT}/docs/notifications.md`, "utf8"))
  const { notifyCommand } = JSON.parse(example.replace("https://ntfy.sh", `http://127.0.0.1:${server.address().port}`))
  assert.include(notifyCommand.at(-1), "127.0.0.1")

  const box = Sandbox.make()
  const refused = box.cli(["config", "set", "notifyCommand", notifyCommand.join(" ")])
  assert.deepStrictEqual([refused.status, refused.stderr.includes("a list of a program")], [2, true])
  assert.strictEqual(box.cli(["config", "set", "notifyCommand", JSON.stringify(notifyCommand)]).status, 0)
  const hook = (hook_event_name: string, more: object) =>
    box.cli(["hook"], { input: JSON.stringify({ hook_event_name, session_id: "one", cwd: box.project, ...more }) })
  hook("UserPromptSubmit", { prompt: "Fix it." })
  hook("StopFailure", { last_assistant_message: "API Error: 529" })

  const [request, response] = await once(server, "request")
  const body = JSON.parse(await text(request))
  response.end()
  assert.deepStrictEqual([request.url, request.headers.message], ["/YOUR-TOPIC", "{{.text}}"])
  assert.include(body, { event: "failed", session: "one", text: "project failed: API Error: 529" })
})
