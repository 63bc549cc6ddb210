import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as TestClock from "effect/testing/TestClock"
import * as SessionsView from "../../src/domain/approvals/SessionsView.ts"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as Text from "../../src/domain/base/Text.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Beacons from "../../src/programs/sessions/Beacons.ts"
import * as Cleanup from "../../src/programs/sessions/Cleanup.ts"
import * as Scene from "../approvals/Scene.ts"
import * as Sandbox from "../support/Sandbox.ts"

const beacon = (changes = {}) => ({
  ...Beacon.blank(0),
  id: "one",
  driver: "mod",
  attended: true,
  pid: 7,
  processStart: "1",
  pidSpace: "devbox",
  cwd: "/p",
  workingCopy: null,
  branch: null,
  transcript: null,
  terminal: {},
  status: "working",
  ...changes,
})

describe("the list of beacons", () => {
  it.effect.each([
    ["a living process, however old", {}, "1", "30 days", "working"],
    ["a dead process, however fresh", {}, undefined, 0, undefined],
    ["a process id that was used again", {}, "2", 0, undefined],
    ["no process id, at 120 s", { pid: null }, undefined, 120_000, "working"],
    ["no process id, past 120 s", { pid: null }, undefined, 120_001, "unknown"],
    ["another machine's process id, past 120 s", { pidSpace: "other" }, "1", 120_001, "unknown"],
    ["no process id, from the future", { pid: null, updatedAt: 600_000 }, undefined, 0, "unknown"],
    ["no process id, after a week", { pid: null }, undefined, "8 days", undefined],
  ])("judges a beacon with %s", ([, changes, start, age, status]) =>
    Effect.gen(function* () {
      const scene = Scene.make()
      if (start) scene.processes.set(7, start)
      scene.put(`${Scene.STATE}/beacons/one.json`, Stored.encode(beacon(changes)))
      scene.put(`${Scene.STATE}/sessions/one/notes.json`, "{}")
      scene.put(`${Scene.STATE}/requests/one.000000000000.json`, "{}")
      yield* TestClock.adjust(age)
      assert.strictEqual((yield* scene.inDeck(Beacons.take)).beacons[0]?.status, status)
      // A lost session keeps its record and its documents, and an abandoned one nothing.
      assert.strictEqual(scene.disk.size, status !== undefined ? 3 : changes.pid === null ? 0 : 2)
    }),
  )
})

it.live("the sweep takes old temporary files and leftovers of sessions, and follows no link", () =>
  Effect.gen(function* () {
    const box = Sandbox.make()
    const stays = ["beacons/newer.json", "sessions/newer/a.json", "requests/newer.0.json", "receipts.jsonl"]
    const goes = ["beacons/a.json.x.tmp", "notices.json.x.tmp", "sessions/gone/a.json", "requests/gone.0.answer"]
    const young = ["beacons/b.json.x.tmp", "sessions/starting/a.json"]
    for (const path of [...stays, ...goes, ...young]) box.write(`${box.state}/${path}`, '{"version":2}')
    mkdirSync(`${box.home}/elsewhere/kept`, { recursive: true })
    symlinkSync(`${box.home}/elsewhere`, `${box.state}/sessions/linked`)
    for (const path of [...stays, ...goes, "sessions/newer", "sessions/gone", "sessions/linked"])
      utimesSync(`${box.state}/${path}`, 1, 1)

    yield* Effect.provide(Cleanup.leftovers, box.layer())
    const left = [...stays, ...goes, ...young].filter((path) => existsSync(`${box.state}/${path}`))
    assert.deepStrictEqual(left, [...stays, ...young])
    assert.deepStrictEqual(readdirSync(`${box.state}/sessions`).toSorted(), ["newer", "starting"])
    assert.isTrue(existsSync(`${box.home}/elsewhere/kept`))
  }),
)

describe("the validator", () => {
  const options = { arbitrary: { seed: 2, runs: 1000 } }
  const Position = Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 400 }))

  /** Whatever it accepts can also be listed. */
  const survives = (text: string) =>
    Result.match(Beacon.validate("one.json", text), {
      onFailure: (why) => ["corrupt", "newer", "oversized", "misnamed"].includes(why),
      onSuccess: (valid) => {
        const evidence = { beacons: [valid], hosts: [], requests: [], now: 0, pidSpace: "", processes: new Map() }
        const list = { rows: SessionList.rows(evidence), skipped: 0 }
        return SessionsView.json(list).length <= 1 && !/[\x00-\x09\x0b-\x1f]/.test(SessionsView.table(list, 0))
      },
    })

  it.prop("throws on no bytes", { bytes: Schema.Uint8Array }, ({ bytes }) => survives(Text.decode(bytes)), options)

  it.prop(
    "throws on no damage to a real beacon",
    { at: Position, cut: Position, bytes: Schema.Uint8Array },
    ({ at, cut, bytes }) => {
      const whole = Buffer.from(Stored.encode(beacon()))
      return survives(Text.decode(Buffer.concat([whole.subarray(0, at), bytes, whole.subarray(at + (cut % 8))])))
    },
    options,
  )

  it.prop(
    "throws on no value in any field",
    { field: Schema.Literals(["version", ...Object.keys(beacon())]), value: Schema.Json },
    ({ field, value }) => survives(Stored.encode(beacon({ [field]: value }))),
    options,
  )

  it("accepts a beacon that had to be cut to fit", () => {
    const long = "😀\x01".repeat(3000)
    const subagents = Array.from({ length: 500 }, (_, index) => `agent-${index}`)
    const fitted = Beacon.fit(
      beacon({ cwd: long, branch: long, transcript: long, terminal: { TMUX: long }, subagents }),
    )
    assert.isTrue(Result.isSuccess(Beacon.validate("one.json", Stored.encode(fitted))))
  })
})
