/** The rows have the shapes that Claude Code 2.1.358 writes. */
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TranscriptUsage from "../../src/domain/claude/TranscriptUsage.ts"
import * as TranscriptTail from "../../src/programs/claude/TranscriptTail.ts"
import * as Conversation from "../../src/programs/handoff/Conversation.ts"
import * as World from "../../src/services/test/World.ts"
import { call, jsonl, typed } from "./Samples.ts"

const row = (uuid: string, parentUuid: string | null, rest: object) => ({
  parentUuid,
  isSidechain: false,
  ...rest,
  uuid,
})
const reply = (tokens: number, text = "ok") => ({
  type: "assistant",
  message: { content: [{ type: "text", text }], stop_reason: "end_turn", usage: { input_tokens: tokens } },
})

/** A request, an edit of the file `name`, and a reply whose id is `name`. */
const turn = (name: string, parent: string | null, tokens = 1000, output = "ok") => {
  const [use, result] = call("Write", { file_path: name }, output)
  return [
    row(`${name}1`, parent, typed(name)),
    row(`${name}2`, `${name}1`, use),
    row(`${name}3`, `${name}2`, result),
    { type: "last-prompt", leafUuid: `${name}3` },
    row(name, `${name}3`, reply(tokens)),
  ]
}

const compaction = (logicalParentUuid: string, preservedSegment?: object) => [
  row("boundary", null, {
    logicalParentUuid,
    type: "system",
    subtype: "compact_boundary",
    compactMetadata: { preservedSegment },
  }),
  row("summary", "boundary", { type: "user", isCompactSummary: true, message: { content: "SUMMARY" } }),
]

const inWorld = (text: string) => Effect.provide(World.make({ files: { "/t": text } }).layer)
const summarise = (...rows: Array<object>) => {
  const text = jsonl(...rows)
  return Conversation.read("/t", Buffer.byteLength(text)).pipe(inWorld(text))
}
const ending = (...rows: Array<object>) => TranscriptTail.read("/t").pipe(inWorld(jsonl(...rows)))

describe("a brief follows the live branch", () => {
  const [a, b] = [turn("a", null), turn("b", "a")]
  const subagent = { ...row("side", null, typed("side")), isSidechain: true }
  const cases: Array<[string, Array<object>, string]> = [
    ["a rewind", [a, b, turn("c", "a")], "ac"],
    ["a rewind to the start", [a, b, turn("c", null)], "c"],
    ["several rewinds", [a, b, turn("c", "b"), turn("d", "b"), turn("e", "a"), turn("f", "e"), turn("g", "e")], "aeg"],
    ["a return to an older branch", [a, b, turn("c", "a"), turn("d", "b")], "abd"],
    ["a subagent's rows", [a, subagent, b, subagent], "ab"],
    ["a compaction after a rewind", [a, b, compaction("a"), turn("c", "summary")], "ac"],
    ["a rewind after a compaction", [a, compaction("a"), turn("c", "summary"), turn("d", "summary")], "ad"],
    [
      "summarize from here",
      [a, b, compaction("a", { anchorUuid: "boundary", tailUuid: "a" }), turn("c", "summary")],
      "abc",
    ],
    [
      "summarize up to here",
      [a, b, compaction("a", { anchorUuid: "summary", tailUuid: "b" }), turn("c", "summary")],
      "abc",
    ],
    ["a parent that is not in the file", [a, b, turn("c", "lost")], "abc"],
    [
      "rows over many chunks",
      [turn("a", null, 1, "解析 ".repeat(200_000)), turn("b", "a", 1, "😀".repeat(200_000)), turn("c", "a")],
      "ac",
    ],
  ]
  for (const [name, rows, kept] of cases)
    it.effect(`through ${name}`, () =>
      Effect.map(summarise(...rows), ({ edited, requests }) =>
        assert.deepStrictEqual([edited.join(""), requests.join("")], [kept, kept]),
      ),
    )

  it.effect("through a row that is too long to keep", () =>
    Effect.map(summarise(a, b, row("huge", "a", reply(1, "x".repeat(9e6))), turn("c", "huge")), ({ edited }) =>
      assert.deepStrictEqual(edited, ["a", "c"]),
    ),
  )

  for (const order of [
    [0, 1, 2],
    [2, 1, 0],
    [0, 2, 1],
  ])
    it.effect(`and keeps parallel calls whose results come in the order ${order.join()}`, () => {
      const calls = [
        call("Write", { file_path: "x" }),
        call("Bash", { command: "make" }, "Exit code 2", true),
        call("Write", { file_path: "y" }),
      ]
      const uses = calls.map(([use], n) =>
        row(`use${n}`, n ? `use${n - 1}` : "a", { ...use, message: { ...use.message, id: "m1" } }),
      )
      const results = order.map((n) => row(`result${n}`, `use${n}`, calls[n][1]))
      const [use, result] = call("Bash", { command: "undone" }, "Exit code 1", true)
      const last = `result${order[2]}`
      const undone = [row("u1", last, typed("undone")), row("u2", "u1", use), row("u3", "u2", result)]
      return Effect.map(
        summarise(a, uses, results, undone, turn("c", last)),
        ({ edited, failure, recent, takenBack }) => {
          assert.sameMembers(edited, ["a", "x", "y", "c"])
          assert.deepStrictEqual([failure.command, takenBack], ["make", 1])
          assert.notInclude(recent.join(), "undone")
        },
      )
    })
})

describe("the context number", () => {
  const next = (parent: string | null) => row("next", parent, typed("next"))
  const a = turn("a", null, 30_000)
  const cases: Array<[string, Array<object>, object]> = [
    [
      "is that of the turn before a rewind",
      [a, turn("b", "a", 160_000), next("a")],
      { tokens: 30_000, isFinal: false },
    ],
    [
      "is found behind 3 MB of rewound turns",
      [a, turn("b", "a", 160_000, "x".repeat(3e6)), next("a")],
      { tokens: 30_000 },
    ],
    ["is forgotten after a rewind to the start", [a, next(null)], { _tag: "Emptied" }],
    ["ignores a compaction that was taken back", [a, compaction("a"), next("a")], { tokens: 30_000 }],
    ["is the newest where a parent is missing", [a, next("lost")], { tokens: 30_000 }],
  ]
  for (const [name, rows, expected] of cases)
    it.effect(name, () => Effect.map(ending(...rows), (found) => assert.include(found, expected)))

  const step = (type: string, tokens: number) => ({ type, input_tokens: 100, cache_read_input_tokens: tokens - 100 })
  it.each([
    [[step("message", 58_000), step("message", 60_000)], 60_000],
    [[step("message", 58_000), step("message", 60_000), step("advisor_message", 7000)], 60_000],
    [[step("compaction", 180_000), step("message", 20_000)], 20_000],
    [[step("message", 58_000), step("fallback_message", 59_000)], 59_000],
    [[step("message", 58_000), { type: "message", input_tokens: null }, null], 58_000],
    [[step("advisor_message", 7000)], 118_000],
    [[], 118_000],
    [null, 118_000],
  ])("is the main model's last iteration (%#)", (iterations, tokens) => {
    const message = { usage: { input_tokens: 118_000, iterations } }
    assert.include(TranscriptUsage.ending(jsonl({ type: "assistant", message })), { tokens })
  })
})
