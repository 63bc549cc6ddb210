import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs"
import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as DoctorReport from "../../src/domain/doctor/DoctorReport.ts"
import * as SnapshotChecks from "../../src/programs/doctor/SnapshotChecks.ts"
import * as Store from "../../src/programs/snapshots/Store.ts"
import { call, engine } from "../snapshots/Scene.ts"
import * as Sandbox from "../support/Sandbox.ts"

const examine = Effect.map(SnapshotChecks.store, (snapshots) => DoctorReport.make({ snapshots }, "en"))

it("reports an empty store without making it, and that undo is off", () => {
  const box = Sandbox.make()
  assert.match(box.cli(["doctor"]).stdout, /✓ snapshots +Snapshots: 0, in 0 of 2048 MB\. .*: 7\./)
  assert.isFalse(existsSync(`${box.state}/snapshots`))
  box.configure({ undo: false })
  assert.match(box.cli(["doctor"]).stdout, /✓ snapshots +The setting undo is off/)
})

it.live.each([
  ["saved file is gone", "rm notes.txt", (store) => rmSync(`${store}/objects`, { recursive: true })],
  ["pack is gone", "git reset -q --hard HEAD~1", (store) => rmSync(`${store}/packs`, { recursive: true })],
  ["record is gone", "rm notes.txt", (store, id) => rmSync(`${store}/content/${id}.json`)],
])("names a snapshot whose %s, and the remedy works", ([, command, damage]) => {
  const box = Sandbox.make()
  box.write("notes.txt", "mine")
  box.git("commit", "--allow-empty", "-m", "Not pushed")
  return Effect.gen(function* () {
    yield* call(box, command)
    const [{ id }] = yield* Store.list
    const whole = yield* examine
    assert.strictEqual(whole.level, "green")
    assert.include(whole.findings[0].summary, "Snapshots: 1, in 1 of 2048 MB")

    damage(`${box.state}/snapshots`, id)
    const { level, summary, remedy } = (yield* examine).findings[1]
    assert.deepStrictEqual(
      [level, summary],
      ["yellow", `${box.project}: snapshots whose content is missing or damaged: 1`],
    )
    assert.strictEqual(box.cli(remedy.split(": watchdeck ")[1].split(" ")).status, 0)
    assert.strictEqual((yield* examine).level, "green")
  }).pipe(Effect.provide(engine(box)))
})

it.live.each([
  ["snapshots", (box, path) => symlinkSync(box.project, path)],
  ["snapshots/objects", (box, path) => box.write(path, "")],
] as const)("is red where %s is no real folder", ([name, block]) => {
  const box = Sandbox.make()
  mkdirSync(box.state, { recursive: true })
  block(box, `${box.state}/${name}`)
  return Effect.gen(function* () {
    const { level, findings } = yield* examine
    assert.strictEqual(level, "red")
    assert.include(findings[0].summary, `${box.state}/${name} is a link or a file`)
  }).pipe(Effect.provide(box.layer()))
})
