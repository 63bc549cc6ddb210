import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import * as MemoryPaths from "../../src/domain/memory/MemoryPaths.ts"
import { observe } from "../../src/programs/memory/MemoryEvents.ts"
import * as World from "../../src/services/test/World.ts"

const LINKED = { [`${World.HOME}/.local/state/watchdeck/${MemoryPaths.of(`${World.HOME}/.claude`).link}`]: "{}" }
const endTurn = (world: World.World) => Effect.provide(observe({ _tag: "TurnEnded", outcome: "answered" }), world.layer)

it.effect("the end of a turn starts a sync at most every 10 minutes, across sessions", () =>
  Effect.gen(function* () {
    const first = World.make({ files: LINKED })
    const second = World.make({ disk: first.disk, identity: { id: "session-2" } })
    yield* endTurn(first)
    assert.deepStrictEqual(first.detached, [["node", "/opt/watchdeck/plugin/dist/main.cjs", "memory", "sync"]])
    yield* TestClock.adjust(599_999)
    yield* endTurn(second)
    assert.isEmpty(second.detached)
    yield* TestClock.adjust(1)
    yield* endTurn(second)
    assert.lengthOf(second.detached, 1)
  }),
)

it.effect.each<[string, World.Scene]>([
  ["without init", {}],
  ["in another config folder", { files: LINKED, variables: { CLAUDE_CONFIG_DIR: "/work" } }],
  [
    "when switched off",
    { files: { ...LINKED, [`${World.HOME}/.config/watchdeck/config.json`]: '{"memoryAutoSync":false}' } },
  ],
])("it starts and writes nothing %s", ([, scene]) =>
  Effect.gen(function* () {
    const world = World.make(scene)
    yield* endTurn(world)
    assert.isEmpty(world.detached)
    assert.sameMembers([...world.disk.keys()], Object.keys(scene.files ?? {}))
  }),
)
