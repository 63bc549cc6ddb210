/** The deck's loop, on the test layers of the services that feed it. */
import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as TestClock from "effect/testing/TestClock"
import * as Line from "../../src/domain/base/Line.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import * as Loop from "../../src/programs/deck/Loop.ts"
import { Machines } from "../../src/programs/machines/Machines.ts"
import { Conversations } from "../../src/programs/sessions/Conversations.ts"
import { History } from "../../src/programs/sessions/History.ts"
import { Screen } from "../../src/services/Screen.ts"
import * as World from "../../src/services/test/World.ts"
import * as Scene from "../deck/Scene.ts"
import * as TestLayers from "../support/TestLayers.ts"

it.effect("the deck draws each new list, and has the approver rule on its requests", () =>
  Effect.gen(function* () {
    const sessions = yield* TestLayers.sessions
    const approver = TestLayers.approver({ _tag: "Review", why: "the test says so" })
    let drawn = ""
    const screen = Layer.succeed(Screen, {
      draw: (lines) => Effect.sync(() => void (drawn = lines.map(Line.text).join("\n"))),
      next: Effect.never,
    })
    const conversations = Layer.mock(Conversations, { overview: () => Effect.never })
    const approved = {
      time: -1,
      session: "old",
      project: "web",
      kind: "approved",
      summary: "approved: Bash: make pages",
    }
    const history = Layer.succeed(History, { since: () => Effect.succeed({ events: [approved], costs: [] }) })
    const machines = Layer.mock(Machines, { lateResults: Stream.never })
    const size = { columns: 150, rows: 30 }
    const deck = Loop.run({ size, now: 0, home: World.HOME, cwd: World.PROJECT, isDemo: false, setup: Model.UNREAD })
    yield* Effect.forkScoped(
      Effect.provide(deck, [
        sessions.layer,
        approver.layer,
        screen,
        conversations,
        history,
        machines,
        World.make().layer,
      ]),
    )
    yield* TestClock.adjust(100)
    assert.notInclude(drawn, "billing")
    assert.include(drawn, "web approved: Bash: make pages")

    const request = Scene.request("billing", "make invoices")
    yield* sessions.set([Scene.waiting(request)])
    yield* TestClock.adjust(100)
    assert.include(drawn, "make invoices")
    assert.deepStrictEqual([approver.ruled, approver.answered], [[request.id], []])
  }),
)
