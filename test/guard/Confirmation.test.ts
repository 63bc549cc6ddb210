import { assert, describe, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Schema from "effect/Schema"
import * as TestClock from "effect/testing/TestClock"
import * as Confirmation from "../../src/domain/guard/Confirmation.ts"
import * as Check from "../../src/programs/guard/Check.ts"
import * as Hold from "../../src/programs/guard/Hold.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Snapshots from "../../src/programs/snapshots/Snapshots.ts"
import { NoDialog } from "../../src/services/SessionUi.ts"
import * as World from "../../src/services/test/World.ts"
import * as StoredReceipts from "../support/StoredReceipts.ts"

const Delay = Schema.Union([
  Schema.Literals([0, 30_000, 30_001]),
  Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 45_000 })),
])
const runs = { arbitrary: { seed: 1, runs: 500 } }

describe("the machine", () => {
  const Step = Schema.Struct({
    what: Schema.Literals(["yes", "yes", "same", "same", "no", "other", "timeout", "fault"]),
    delay: Delay,
    isBack: Schema.Boolean,
  })
  const inputOf = (what: string, at: number) =>
    ({
      yes: { _tag: "Answered", isYes: true, at },
      no: { _tag: "Answered", isYes: false, at },
      same: { _tag: "Measured", facts: "a" },
      other: { _tag: "Measured", facts: "b" },
      timeout: { _tag: "TimedOut" },
      fault: { _tag: "DialogFailed" },
    })[what]

  // A random sequence rarely gets far, so each starts with a part of the one that confirms.
  const HAPPY = ["yes", "same", "yes", "same"]
  it.prop(
    "confirms after two yeses in the window about unchanged facts, and after nothing else",
    { lead: Schema.Array(Delay).check(Schema.isMaxLength(4)), tail: Schema.Array(Step) },
    ({ lead, tail }) => {
      let now = 0
      const steps = [...lead.map((delay, index) => ({ what: HAPPY[index], delay, isBack: false })), ...tail]
      const timed = steps.map(({ what, delay, isBack }) => ({ what, at: (now += isBack ? -delay : delay) }))
      const end = timed.reduce(
        (state, { what, at }) => Confirmation.step(state, inputOf(what, at)),
        Confirmation.begin("a"),
      )
      const gap = timed[2]?.at - timed[0]?.at
      const deserves = HAPPY.every((what, index) => timed[index]?.what === what) && gap >= 0 && gap <= 30_000
      return (end._tag === "Settled" && end.outcome === "confirmed") === deserves
    },
    runs,
  )
})

describe("a held call", () => {
  const call = { id: "t1", tool: "Bash", input: { command: "git push origin main" }, agent: undefined }
  const Reply = Schema.Struct({
    what: Schema.Literals(["yes", "yes", "yes", "yes", "cancel", "dismiss", "fault", "silence"]),
    delay: Delay,
  })

  /** Plays the owner, and gives the call's fate with the times of the yeses. */
  const attempt = Effect.fnUntraced(function* (replies, calls = 1) {
    const yeses: number[] = []
    const questions = []
    const ask = Effect.fnUntraced(function* (question) {
      const { what, delay } = replies[questions.push(question) - 1] ?? { what: "cancel", delay: 0 }
      yield* Effect.sleep(what === "silence" && questions.length > 1 ? Infinity : delay)
      if (what === "fault") return yield* new NoDialog({ reason: "none" })
      if (what === "yes") yeses.push(yield* Clock.currentTimeMillis)
      return { yes: 1, cancel: 0 }[what]
    })
    const once = Effect.flatMap(Check.rule(call), (ruling) => Hold.decide(call, ruling))
    const fiber = yield* Effect.all([
      OwnBeacon.observe({ _tag: "Tick" }),
      Effect.replicateEffect(once, calls),
      StoredReceipts.read,
      OwnBeacon.read,
    ]).pipe(Effect.provide([World.make({ ask }).layer, Snapshots.layerNone]), Effect.forkChild)
    yield* TestClock.adjust("10 minutes")
    const [, decisions, { receipts }, beacon] = yield* Fiber.join(fiber)
    const refusals = decisions.map((decision) => (decision._tag === "Run" ? undefined : decision.reason))
    return { refusals, outcomes: receipts.map(({ outcome }) => outcome), yeses, questions, beacon }
  })

  it.effect.prop(
    "runs only after two yeses within 30 seconds, and always leaves one receipt",
    { replies: Schema.Tuple([Reply, Reply]) },
    ({ replies }) =>
      Effect.map(attempt(replies), ({ refusals, outcomes, yeses }) => {
        const deserves = yeses.length === 2 && yeses[1] - yeses[0] <= 30_000
        assert.strictEqual(refusals[0] === undefined, deserves)
        assert.deepStrictEqual(
          outcomes.map((outcome) => outcome === "confirmed"),
          [deserves],
        )
      }),
    runs,
  )

  const yes = { what: "yes", delay: 0 }

  it.effect.each([
    [[{ what: "cancel", delay: 0 }], "declined", "did not confirm"],
    [[yes, { what: "dismiss", delay: 0 }], "declined", "did not confirm"],
    [[yes, { what: "silence", delay: 0 }], "expired", "within 30 seconds"],
    [[{ what: "fault", delay: 0 }], "error", "a fault and not the owner's decision"],
  ])("tells the model why it did not run: %j", ([replies, outcome, text]) =>
    Effect.map(attempt(replies), ({ refusals, outcomes, beacon }) => {
      assert.deepStrictEqual(outcomes, [outcome])
      assert.strictEqual(beacon.refusal?.why, outcome === "error" ? undefined : outcome)
      assert.include(refusals[0], text)
    }),
  )

  it.effect("is asked about afresh when it comes again, with cancel as the first option", () =>
    Effect.map(attempt([yes, { what: "yes", delay: 30_000 }], 2), ({ outcomes, questions }) => {
      assert.deepStrictEqual(outcomes, ["confirmed", "declined"])
      assert.deepStrictEqual(
        questions.map(({ options }) => options[0].label),
        ["Cancel", "Cancel", "Cancel"],
      )
    }),
  )
})
