import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Result from "effect/Result"
import { hostId } from "../../src/domain/claude/Identity.ts"
import { MAY_HAVE_ARRIVED } from "../../src/domain/steering/Reasons.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as Orders from "../../src/programs/steering/Orders.ts"
import { seeded } from "../support/Seeded.ts"
import * as Scene from "./Scene.ts"

const RUNS = Number(process.env.RUNS ?? 25)
const STEPS = 40

const play = Effect.fnUntraced(function* (seed: number) {
  const { below, pick } = seeded(seed)
  const { launch, steering, read, stored, outside } = yield* Scene.make(() => pick([0, 1, 5, 40]))
  const all = [yield* launch("a"), yield* launch("b")]
  const living = () => all.filter((it) => it.isAlive())
  const rows = Effect.map(Effect.provide(Sessions.snapshot, outside), (list) => list.rows)
  const sent = []
  const attempts = []
  const send = (one) =>
    Effect.map(Effect.forkChild(Effect.result(steering.send(one.session, one.prompt))), (fiber) =>
      attempts.push({ ...one, fiber }),
    )
  const sendNew = Effect.fnUntraced(function* (isNow: boolean) {
    const row = pick(yield* rows)
    if (row === undefined) return
    sent.push({ session: row.id, pid: row.pid, prompt: Scene.prompt(sent.length, `prompt ${sent.length}`, isNow) })
    yield* send(sent.at(-1))
  })
  const open = (conversation: string) => Effect.map(launch(conversation), (it) => all.push(it))
  const steps = [
    ...Array(5).fill(() => sendNew(false)),
    ...Array(3).fill(() => sendNew(true)),
    ...Array(2).fill(() => sent.length > 0 && send(pick(sent))),
    ...Array(4).fill((one) => one.endTurn()),
    ...Array(3).fill((one) => one.call()),
    ...Array(3).fill((one) => one.restartEngine),
    (one) => one.type(),
    (one) => one.endTurn("interrupted"),
    (one) => one.switchTo(`cleared-${below(1e9)}`),
    (one) => one.switchTo(pick(["a", "b"].filter((it) => it !== one.host.conversation))),
    (one) => one.reload,
    (one) => (below(2) ? Effect.andThen(one.kill, open(one.host.conversation)) : open(one.host.conversation)),
  ]

  for (let step = 0; step < STEPS; step++) {
    const work = pick(steps)(pick(living()))
    if (Effect.isEffect(work)) yield* work
    yield* Scene.pass(pick([1, 10, 40, 150, 320, 500]))
  }
  const isOpen = () => stored(".json").some((text) => /"(Sent|Queued|Offered)"/.test(text))
  for (let round = 0; round < 60 && (isOpen() || attempts.some(({ fiber }) => !fiber.pollUnsafe())); round++) {
    for (const one of living()) one.endTurn()
    yield* Scene.pass(1000, 100)
    yield* Scene.finish(Effect.provide(Orders.tidy, outside))
  }
  assert.isFalse(isOpen(), `seed ${seed}: a prompt still waits`)

  const kept = stored(".txt")
  for (const { session, prompt } of sent) {
    const what = `seed ${seed}, ${prompt.text}`
    const readings = read.filter(({ text }) => text === prompt.text)
    const order = yield* Effect.provide(Orders.read({ session, id: prompt.id }), outside)
    assert.isAtMost(readings.length, 1, `${what} arrived twice`)
    for (const { conversation, pid } of readings)
      assert.deepStrictEqual([conversation, pid], [hostId(session), order.pid], `${what} went astray`)
    if (order?.stage._tag === "Returned" && !order.stage.reason.includes(MAY_HAVE_ARRIVED))
      assert.isEmpty(readings, `${what} was returned, but arrived`)
    const results = yield* Fiber.joinAll(attempts.filter((it) => it.prompt === prompt).map(({ fiber }) => fiber))
    if (results.some(Result.isSuccess))
      assert.isTrue(readings.length === 1 || kept.includes(prompt.text), `${what} vanished`)
  }
  return { read: read.length, kept: kept.length }
}, Effect.scoped)

it.effect(
  "no order of sends, restarts, reloads, kills and /clear delivers a prompt twice, elsewhere, or loses it",
  () =>
    Effect.gen(function* () {
      const runs = yield* Effect.forEach(
        Array.from({ length: RUNS }, (_, index) => index * 7919 + 1),
        play,
      )
      assert.isAbove(runs.filter(({ read }) => read > 0).length, RUNS * 0.8)
      assert.isAbove(runs.filter(({ kept }) => kept > 0).length, RUNS * 0.2)
    }),
  120_000,
)
