import { chmodSync, rmSync } from "node:fs"
import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Queue from "effect/Queue"
import * as NodeWatcher from "../../src/services/node/Watcher.ts"
import { Watcher } from "../../src/services/Watcher.ts"
import * as Sandbox from "../support/Sandbox.ts"

const watched = Effect.gen(function* () {
  const box = Sandbox.make()
  const folder = `${box.home}/watched`
  box.write(`${folder}/first`, "")
  const reports = yield* Queue.unbounded()
  const watcher = yield* Effect.provide(Watcher, NodeWatcher.layer)
  const fiber = yield* Effect.forkChild(watcher.watch(folder, (path) => void Queue.offerUnsafe(reports, path)))
  const hears = (wanted: string) =>
    Effect.raceFirst(
      Effect.as(Effect.repeat(Queue.take(reports), { until: (path) => path === wanted }), true),
      Effect.as(Fiber.join(fiber), false),
    )
  assert.isTrue(yield* hears(folder))
  return { box, folder, hears }
})

// Only Linux reports what happens to the folder itself in this way.
const onLinux = it.live.runIf(process.platform === "linux")

onLinux("goes on watching a folder whose mode is set", () =>
  Effect.gen(function* () {
    const { box, folder, hears } = yield* watched
    chmodSync(folder, 0o700)
    assert.isTrue(yield* hears(folder))
    assert.isTrue(yield* hears(box.write(`${folder}/second`, "")))
  }),
)

onLinux("ends when the folder is removed", () =>
  Effect.gen(function* () {
    const { folder, hears } = yield* watched
    rmSync(folder, { recursive: true })
    assert.isFalse(yield* hears("nothing"))
  }),
)
