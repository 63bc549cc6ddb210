import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TranscriptUsage from "../../src/domain/claude/TranscriptUsage.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as Notice from "../../src/domain/sessions/Notice.ts"
import * as ContextGauge from "../../src/domain/status-line/ContextGauge.ts"
import * as StatusPayload from "../../src/domain/status-line/StatusPayload.ts"
import * as Notices from "../../src/programs/sessions/Notices.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as ContextMeter from "../../src/programs/status-line/ContextMeter.ts"
import * as ContextMonitor from "../../src/programs/status-line/ContextMonitor.ts"
import * as StatusEvents from "../../src/programs/status-line/StatusEvents.ts"
import { Session } from "../../src/services/Session.ts"
import * as World from "../../src/services/test/World.ts"
import * as Sandbox from "../support/Sandbox.ts"

const LIMITS = { window: 0, soft: 65, hard: 78 }
const assess = (turns, window = 200_000, limits = {}) =>
  ContextGauge.assess({ ...ContextGauge.empty, turns, window }, { ...LIMITS, ...limits })
const reply = (tokens, more = {}) =>
  JSON.stringify({
    type: "assistant",
    message: {
      model: "claude-opus-5-6",
      usage: { input_tokens: 1, cache_creation_input_tokens: 9, cache_read_input_tokens: tokens - 10 },
    },
    ...more,
  })
const boundary = (postTokens) =>
  JSON.stringify({ type: "system", subtype: "compact_boundary", compactMetadata: { postTokens } })

describe("thresholds", () => {
  it.each([
    [[128_000], "calm"],
    [[130_000], "soft"],
    [[154_000], "soft"],
    [[156_000], "hard"],
    [[105_000, 110_000], "calm"],
    [[104_999, 110_000], "soft"],
    [[120_000, 136_000], "hard"],
  ])("of 200,000, turns that end at %j are %s", (turns, level) => assert.strictEqual(assess(turns).use.level, level))

  it.each([70_000, 100_000, 200_000, 400_000, 1_000_000])(
    "the hard one comes before the host compacts a window of %i",
    (window) => {
      for (const limits of [{}, { soft: 99, hard: 100 }, { window: 2 * window }])
        assert.strictEqual(assess([window - 34_000], window, limits).use.level, "hard")
    },
  )

  it("counts the turns left until the host compacts", () =>
    assert.include(assess([100_000, 102_000, 108_000]), { burn: 4000, turnsLeft: 14 }))

  it("takes tokens beyond the window for doubtful, and accepts an override", () => {
    assert.include(assess([300_000]).use, { percent: 100, isDoubtful: true })
    assert.include(assess([300_000], 200_000, { window: 1_000_000 }).use, {
      percent: 30,
      level: "calm",
      isDoubtful: false,
    })
  })

  it("assumes 200,000 only when the host gives no window", () =>
    assert.strictEqual(assess([1000], 0).use.window, 200_000))
})

describe("the status line's payload", () => {
  const read = (payload, gauge = ContextGauge.empty) =>
    StatusPayload.applyTo(gauge, StatusPayload.decode(JSON.stringify(payload), {}), {})

  it.each(["200k-model", "mid-session", "near-limit", "raised-window", "worktree"])(
    "%s agrees with the host's percentage",
    (name) => {
      const payload = Sandbox.payload(`StatusLine.${name}`)
      assert.strictEqual(ContextGauge.assess(read(payload), LIMITS).use.percent, payload.context_window.used_percentage)
    },
  )

  it("follows a window that moves", () => {
    const raised = read(Sandbox.payload("StatusLine.raised-window"))
    assert.deepStrictEqual(
      [raised.window, read(Sandbox.payload("StatusLine.mid-session"), raised).window],
      [800_000, 400_000],
    )
  })

  it("one refresh that reads 0% counts no compaction and re-arms no alert", () => {
    const warned = { ...read(Sandbox.payload("StatusLine.near-limit")), warned: "hard" }
    assert.deepStrictEqual(
      ContextGauge.rearm(read(Sandbox.payload("StatusLine.after-compaction"), warned), LIMITS),
      warned,
    )
  })
})

describe("a transcript", () => {
  it("ignores usage older than the last compaction", () =>
    assert.deepStrictEqual(TranscriptUsage.ending([reply(150_000), boundary(3000)].join("\n")), {
      _tag: "Compacted",
      tokens: 3000,
    }))

  it("counts no burn from what a compaction left to the next reply", () => {
    const compacted = ContextGauge.openTurn(
      ContextGauge.withEnding(ContextGauge.empty, TranscriptUsage.ending(boundary(3000))),
    )
    assert.isUndefined(ContextGauge.assess(ContextGauge.withTokens(compacted, 20_000), LIMITS).burn)
  })

  it("passes over subagents, errors and rows that are cut off", () => {
    const error = JSON.stringify({ type: "assistant", message: { model: "<synthetic>", usage: { input_tokens: 0 } } })
    const side = JSON.stringify({ type: "system", subtype: "compact_boundary", isSidechain: true })
    const rows = [reply(500), reply(9000, { isSidechain: true }), side, error, reply(700).slice(0, -9)]
    assert.include(TranscriptUsage.ending(rows.join("\r\n")), { _tag: "Reply", tokens: 500 })
  })
})

describe("the monitor on classic hooks", () => {
  const scene = (body, variables = {}) => {
    const world = World.make({ identity: { driver: "classic", transcript: "/t.jsonl" }, variables })
    const send = (event) =>
      Effect.forEach([OwnBeacon.observe, ContextMeter.fromTranscript, StatusEvents.observe], (listen) => listen(event))
    const context = Session.use((session) => Effect.map(session.read(Beacon.document), (beacon) => beacon.context))
    const turn = Effect.fnUntraced(function* (tokens) {
      yield* send({ _tag: "Prompted", text: "" })
      world.disk.set("/t.jsonl", { text: reply(tokens), mtimeMs: 0 })
      yield* send({ _tag: "TurnEnded", outcome: "answered" })
      return yield* context
    })
    return Effect.gen(() => body({ world, send, turn, context })).pipe(Effect.provide(world.layer))
  }

  it.effect("warns once for each crossing, tells the model once, and starts over after a compaction", () =>
    scene(function* ({ world, send, turn, context }) {
      for (const tokens of [120_000, 122_000, 124_000, 128_000, 131_000, 133_000]) yield* turn(tokens)
      assert.deepStrictEqual([world.toasts, world.told], [["Context is 66% full. Plan a good point to stop."], []])
      // The pace slows, which lifts the hard threshold again, and then the context reaches it.
      for (const tokens of [150_000, 150_100, 150_200, 150_300, 150_400, 150_500, 158_000, 159_000]) yield* turn(tokens)
      assert.deepStrictEqual([world.toasts.length, world.told.length], [2, 1])
      assert.include(world.told[0], "/handoff")

      yield* send({ _tag: "Started", source: "compact" })
      assert.isNull(yield* context)
      for (const tokens of [20_000, 160_000, 161_000]) yield* turn(tokens)
      assert.deepStrictEqual([world.toasts.length, world.told.length], [3, 2])
    }),
  )

  it.effect("does not call a doubtful reading 100% full", () =>
    scene(function* ({ world, turn }) {
      yield* turn(250_000)
      assert.match(world.toasts.join(), /^250k tokens exceed the window of 200k\..*contextLimit/)
    }),
  )

  it.effect("after a rewind believes the status line command, not the transcript", () =>
    scene(function* ({ world, send, turn, context }) {
      yield* turn(160_000)
      yield* ContextMonitor.record((gauge) => ContextGauge.withWindow(ContextGauge.withTokens(gauge, 40_000), 200_000))
      yield* send({ _tag: "Prompted", text: "" })
      assert.deepStrictEqual([(yield* context).tokens, world.toasts.length, world.told], [40_000, 1, []])
    }),
  )

  it.effect("does not nag while the hard threshold is bypassed", () =>
    scene(function* ({ world, turn }) {
      yield* Notices.post(Notice.BYPASS, { slot: "handoff", text: "bypass" })
      for (const tokens of [160_000, 161_000]) assert.strictEqual((yield* turn(tokens)).level, "hard")
      assert.deepStrictEqual([world.toasts, world.told], [[], []])
    }),
  )

  it.effect("raises no alert at 150,000 tokens on a model with a window of a million", () =>
    scene(function* ({ world, turn }) {
      yield* ContextMonitor.noteCapacity(1_000_000)
      assert.include(yield* turn(150_000), { window: 400_000, level: "calm" })
      assert.isEmpty(world.toasts)
    }),
  )

  it.effect("takes its limits from CLAUDE_HUD variables", () =>
    scene(
      function* ({ turn }) {
        assert.include(yield* turn(20_000), { window: 100_000, percent: 20, level: "soft" })
        assert.include(yield* turn(21_000), { level: "hard" })
      },
      { CLAUDE_HUD_CTX_LIMIT: "100000", CLAUDE_HUD_SOFT: "20", CLAUDE_HUD_HARD: "21" },
    ),
  )
})
