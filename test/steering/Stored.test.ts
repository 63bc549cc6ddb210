import { readFileSync } from "node:fs"
import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import * as Time from "../../src/domain/base/Time.ts"
import * as Mailbox from "../../src/domain/steering/Mailbox.ts"
import * as Orders from "../../src/programs/steering/Orders.ts"
import { State } from "../../src/services/State.ts"
import * as World from "../../src/services/test/World.ts"

const ORDER = { session: "3f2a6c1e-5b7d-4e90-8a21-0c9d4f6b7e13", id: "5e8b20c4d913" }

const store = (path: string, fixture: string) =>
  State.use((state) =>
    state.write(path, readFileSync(`${import.meta.dirname}/../fixtures/steering-1/${fixture}`, "utf8")),
  )

it.effect("reads which process takes a session's orders, in the first format", () =>
  Effect.gen(function* () {
    const { path, schema } = Mailbox.listener
    yield* store(`sessions/${ORDER.session}/steering.json`, "steering.json")
    assert.deepStrictEqual(yield* State.use((state) => state.load(path(ORDER.session), schema)), {
      pid: 4242,
      inARow: 2,
    })
  }).pipe(Effect.provide(World.make().layer)),
)

it.effect("reads a returned prompt in the first format, and keeps its text for a week", () =>
  Effect.gen(function* () {
    const folder = `steering/${ORDER.session}`
    for (const name of [`${ORDER.id}.json`, `${ORDER.id}.txt`]) yield* store(`${folder}/${name}`, name)
    const leftAfter = Effect.fnUntraced(function* (ms: number) {
      yield* Effect.andThen(TestClock.adjust(ms), Orders.tidy)
      return (yield* State.use((state) => state.list(folder))).map(({ name }) => `${folder}/${name}`)
    })
    assert.include((yield* Orders.read(ORDER))?.stage, { _tag: "Returned" })
    assert.deepStrictEqual(yield* leftAfter(6 * Time.DAY), [Mailbox.keptPath(ORDER)])
    assert.isEmpty(yield* leftAfter(2 * Time.DAY))
  }).pipe(Effect.provide(World.make().layer)),
)
