import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { TestClock } from "effect/testing"
import * as Briefs from "../../src/programs/handoff/Briefs.ts"
import * as HandoffSession from "../../src/programs/handoff/HandoffSession.ts"
import * as ManualCapture from "../../src/programs/handoff/ManualCapture.ts"
import * as Verifier from "../../src/programs/handoff/Verifier.ts"
import * as Notices from "../../src/programs/sessions/Notices.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import { ModelError } from "../../src/services/ModelCalls.ts"
import * as Samples from "./Samples.ts"
import * as Scene from "./Scene.ts"

const LATEST = `${Scene.FOLDER}/latest.md`
const test = (name: string, body, settings = {}) => it.effect(name, () => Effect.gen(() => body(Scene.make(settings))))

describe("a capture", () => {
  test("masks the model's text and the focus, and copies itself to latest.md", function* ({ open, model, text }) {
    model.write = Effect.succeed(Samples.draft(`Use ${Samples.token()}`))
    const { path } = yield* (yield* open("%1")).save(Samples.token())
    assert.strictEqual(path, `${Scene.FOLDER}/1970-01-01T00-00-00Z.md`)
    assert.notInclude(text(path), Samples.token())
    assert.strictEqual(text(LATEST), text(path))
  })

  test("has the facts on disk at once, and leaves them when the model takes over 120 s", function* ({
    open,
    model,
    text,
  }) {
    model.write = Effect.never
    const saving = yield* Effect.forkChild((yield* open("%1")).save(""))
    yield* TestClock.adjust("119 seconds")
    assert.match(text(LATEST), /"content":"writing"[^]*Branch `main`/)
    yield* TestClock.adjust("1 second")
    assert.strictEqual((yield* Fiber.join(saving)).shortfall, "no answer within 2m")
    assert.match(text(LATEST), /"content":"facts"[^]*Branch `main`/)
  })

  test("that is stopped leaves the facts, and no longer says that it is writing", function* ({ open, model, text }) {
    model.write = Effect.never
    const session = yield* open("%1")
    const writing = Effect.flatMap(HandoffSession.subject, (subject) => ManualCapture.write({ subject }))
    const saving = yield* Effect.forkChild(session.run(writing))
    yield* TestClock.adjust("1 second")
    assert.isTrue((yield* session.run(Notices.current)).has("handoff-under-way"))
    yield* Fiber.interrupt(saving)
    assert.match(text(LATEST), /"content":"facts"[^]*Branch `main`/)
    assert.isFalse((yield* session.run(Notices.current)).has("handoff-under-way"))
  })

  test("is verified by a call of its own, which gives up after 60 s", function* ({ open, model, text }) {
    const session = yield* open("%1")
    const saved = yield* session.save("")
    model.verify = Effect.never
    const verifying = yield* Effect.forkChild(session.run(Verifier.verify(saved)))
    yield* TestClock.adjust("60 seconds")
    yield* Fiber.join(verifying)
    assert.notInclude(text(LATEST), "## Verification")

    model.verify = Effect.succeed(Samples.VERDICT)
    yield* session.run(Verifier.verify(saved))
    for (const path of [LATEST, saved.path]) assert.include(text(path), "## Verification\n- Goal: sufficient.")
    const record = JSON.parse(text(`${Scene.WORK}/-home-dev-project/${saved.id}/verification.json`))
    assert.deepNestedInclude(record, { version: 1, isPassed: false, "parts.state.ok": false })
  })

  test("is not verified under CLAUDE_HUD_NO_VERIFY=1", function* ({ open, model }) {
    const session = yield* open("%1", { variables: { CLAUDE_HUD_NO_VERIFY: "1" } })
    yield* session.run(Verifier.verify(yield* session.save("")))
    assert.strictEqual(model.calls, 1)
  })

  test("saving a brief before compaction fails or is slow → compaction goes ahead", function* ({ open, disk, model }) {
    const session = yield* open("%1")
    disk.set(`/t/${session.pid}.jsonl`, { text: "", mtimeMs: 0 })
    yield* session.hear({ _tag: "Compacting" })
    // The context is unknown: a brief gets saved even though the hard threshold was never reached.
    assert.includeMembers(session.detached[0], ["capture", "--kind=snapshot"])
    assert.strictEqual(model.calls, 0)
  })

  test("a turn ends → nothing is started, and nothing is put into the conversation", function* ({ open }) {
    const session = yield* open("%1")
    yield* session.hear({ _tag: "TurnEnded", outcome: "answered" })
    assert.deepStrictEqual([session.told, session.detached], [[], []])
  })

  test("a failed turn saves the facts alone, from a quarter of the context on", function* ({ open, disk }) {
    const session = yield* open("%1")
    disk.set(`/t/${session.pid}.jsonl`, { text: "", mtimeMs: 0 })
    for (const percent of [24, 25]) {
      const context = { tokens: percent * 2000, window: 200_000, percent, level: "calm", isDoubtful: false }
      yield* session.run(OwnBeacon.update((beacon) => ({ ...beacon, context })))
      yield* session.hear({ _tag: "TurnEnded", outcome: "failed" })
    }
    assert.lengthOf(session.detached, 1)
    assert.includeMembers(session.detached[0], ["--kind=snapshot", "--facts-only"])
  })

  test("working files go and the log rotates after 7 days, and briefs stay", function* ({ open, disk }) {
    const session = yield* open("%1")
    const { path } = yield* session.save("")
    yield* TestClock.adjust("6 days")
    yield* session.run(Briefs.cleanUp)
    const working = () => [...disk.keys()].filter((it) => it.startsWith(Scene.WORK))
    assert.lengthOf(working(), 2)
    yield* TestClock.adjust("25 hours")
    yield* session.run(Briefs.cleanUp)
    assert.deepStrictEqual(working(), [`${Scene.WORK}/log.1.jsonl`])
    assert.isTrue(disk.has(path))
  })

  test("the log rotates at 50 MB", function* ({ open, disk }) {
    const session = yield* open("%1")
    disk.set(`${Scene.WORK}/log.jsonl`, { text: "\n".repeat(50 * 2 ** 20), mtimeMs: 0 })
    yield* session.run(Briefs.cleanUp)
    assert.deepStrictEqual([disk.has(`${Scene.WORK}/log.jsonl`), disk.has(`${Scene.WORK}/log.1.jsonl`)], [false, true])
  })
})

describe("a new session", () => {
  test("two sessions each save a brief → both stay, and a restarted session gets its own", function* ({
    open,
    restored,
  }) {
    const [one, two] = [yield* open("%1"), yield* open("%2")]
    yield* one.save("FIRST")
    yield* two.save("SECOND")
    assert.strictEqual(yield* restored("%3"), "")
    one.end()
    two.end()
    assert.include(yield* restored("%1"), "FIRST")
    assert.include(yield* restored("%4"), "SECOND")
    assert.strictEqual(yield* restored("%1"), "")
  })

  test("gets only its predecessor's newest brief, and no snapshot", function* ({ open, restored, model }) {
    const session = yield* open("%1")
    const full = yield* session.save("OLD")
    model.write = new ModelError({ reason: "failed", message: "overloaded" })
    yield* session.save("NEW")
    yield* session.save("SNAPSHOT", "snapshot")
    const told = yield* restored("%1")
    assert.include(told, "Focus: NEW")
    assert.include(told, `all five parts is in ${full.path}`)
    assert.strictEqual(yield* restored("%1"), "")
  })

  test("a start caused by compaction, resume or fork gets none, and -p uses none up", function* ({ open, restored }) {
    yield* (yield* open("%1")).save("MINE")
    for (const source of ["compact", "resume", "fork"]) assert.strictEqual(yield* restored("%1", { source }), "")
    assert.include(yield* restored("%1", { isAttended: false }), "scripted run")
    const next = yield* open("%1", { source: "clear" })
    assert.include(next.told[0], "MINE")
    assert.include(next.toasts[0], "Restored the handoff brief")
    assert.deepStrictEqual(next.toasts.slice(1), ["Goal: Ship the parser.", "Next: Write the lexer test."])
  })

  test("uses a brief up with its first prompt, and not by starting", function* ({ open, restored }) {
    const writer = yield* open("%1")
    yield* writer.save("WAITING")
    writer.end()
    const killed = yield* open("%2")
    assert.include(killed.told[0], "WAITING")
    assert.strictEqual(yield* restored("%3"), "")
    killed.end()

    const idle = yield* open("%4")
    assert.include(idle.told[0], "WAITING")
    yield* idle.hear({ _tag: "Prompted", text: "/watchdeck:bypass-handoff 1h" })
    idle.end()

    const working = yield* open("%5")
    assert.include(working.told[0], "WAITING")
    yield* working.hear({ _tag: "Prompted", text: "go on" })
    working.end()
    assert.strictEqual(yield* restored("%6"), "")
  })

  test("gets a brief until it is 48 hours old", function* ({ open, restored }) {
    yield* (yield* open("%1")).save("ONE")
    yield* (yield* open("%2")).save("TWO")
    yield* TestClock.adjust(48 * 3_600_000 - 1)
    assert.include(yield* restored("%1"), "ONE")
    yield* TestClock.adjust(1)
    assert.strictEqual(yield* restored("%2"), "")
  })

  test("leaves an automatic brief to its own terminal for a minute", function* ({ open, restored }) {
    const session = yield* open("%1")
    yield* session.save("SWITCHING", "automatic")
    session.end()
    assert.strictEqual(yield* restored("%2"), "")
    yield* TestClock.adjust("1 minute")
    assert.include(yield* restored("%2"), "SWITCHING")
  })

  test("restores another tool's latest.md once, masked and cut, and a capture keeps it", function* ({
    open,
    restored,
    disk,
  }) {
    const text = `\ufeff# Notes\r\n${Samples.token()} ${"long ".repeat(4000)}\r\n## Next Steps\r\nDeploy.\r\n`
    disk.set(LATEST, { text, mtimeMs: 0 })
    const told = yield* restored("%1")
    assert.closeTo(told.length, 7990, 10)
    assert.isTrue(told.endsWith("## Next Steps\nDeploy."))
    assert.notInclude(told, Samples.token())
    assert.strictEqual(yield* restored("%1"), "")
    yield* (yield* open("%1")).save("")
    assert.lengthOf(
      [...disk.values()].filter((file) => file.text.includes("Deploy.")),
      1,
    )
  })

  test("gets the user's edits to latest.md", function* ({ open, restored, disk, text }) {
    yield* (yield* open("%1")).save("")
    disk.set(LATEST, { text: text(LATEST).replace("Half done", "EDITED"), mtimeMs: 1 })
    assert.include(yield* restored("%1"), "EDITED")
  })

  test("leaves a newer watchdeck's brief alone, and names one that is too large", function* ({ open, disk }) {
    disk.set(`${Scene.FOLDER}/x.md`, { text: '<!-- watchdeck {"version":2} -->\nNEWER', mtimeMs: 0 })
    disk.set(LATEST, { text: "x".repeat(2 ** 20 + 1), mtimeMs: 0 })
    const { told, toasts } = yield* open("%1")
    assert.isEmpty(told)
    assert.match(toasts.join(), /latest\.md: is larger than/)
  })
})
