import { readdirSync, readFileSync } from "node:fs"
import * as Result from "effect/Result"
import { assert, describe, it } from "vitest"
import * as Line from "../../src/domain/base/Line.ts"
import * as BuiltInThemes from "../../src/domain/status-line/BuiltInThemes.ts"
import * as Computer from "../../src/domain/status-line/Computer.ts"
import * as ContextGauge from "../../src/domain/status-line/ContextGauge.ts"
import * as PromptRows from "../../src/domain/status-line/PromptRows.ts"
import * as StatusFacts from "../../src/domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../src/domain/status-line/StatusLine.ts"
import * as Theme from "../../src/domain/status-line/Theme.ts"
import * as ThemeFile from "../../src/domain/status-line/ThemeFile.ts"
import * as Work from "../../src/domain/status-line/Work.ts"
import * as Sandbox from "../support/Sandbox.ts"

const look = (name, changes = {}, language = "en") => ({ theme: { ...BuiltInThemes.get(name), ...changes }, language })
const render = (name, facts = {}, columns = Infinity, changes = {}) =>
  StatusLine.render({ ...StatusFacts.sample(), ...facts }, look(name, changes), columns)
const text = (...args) =>
  render(...args)
    .map(Line.text)
    .join("\n")
const yolo = { notices: new Map([["y", { slot: "yolo", text: "YOLO" }]]) }
const FOLDER = `${Sandbox.ROOT}/plugin/themes/status-line`

it("every theme file is built in", () =>
  assert.sameMembers(
    readdirSync(FOLDER),
    BuiltInThemes.NAMES.map((name) => `${name}.json`),
  ))

describe.each(BuiltInThemes.NAMES)("%s", (name) => {
  it("is what its file decodes to", () =>
    assert.deepStrictEqual(
      Result.getOrThrow(ThemeFile.decode(readFileSync(`${FOLDER}/${name}.json`, "utf8"))),
      BuiltInThemes.get(name),
    ))

  it("is never one cell wider than the terminal, and never drops YOLO", () => {
    const wide = { ...yolo, folder: "~/仕事/プロジェクト👩‍💻", model: "🚀".repeat(40) }
    for (let columns = 1; columns < 150; columns++) {
      const lines = render(name, wide, columns)
      for (const line of lines) assert.isAtMost(Line.width(line), columns)
      if (columns >= 14) assert.include(Line.text(lines[0]), "YOLO")
    }
  })

  it("keeps the context at 30 columns, and needs only ASCII when asked", () => {
    assert.include(text(name, {}, 30), "58%")
    assert.match(text(name, yolo, Infinity, { icons: "ascii" }), /^[ -~\n]+$/)
    assert.notMatch(text(name, yolo, Infinity, { icons: "unicode" }), /\p{Co}/u)
  })
})

describe("at 80 columns", () => {
  const bypass = (text) => ({ slot: "handoff", text, until: 7_140_000, countsDown: true })

  it.each(BuiltInThemes.NAMES)("%s keeps the time that a bypass has left", (name) => {
    for (const [language, label] of [
      ["en", "no handoff"],
      ["de", "keine Übergabe"],
    ]) {
      const facts = {
        ...StatusFacts.sample(),
        notices: new Map([["bypass", bypass(`${label} (deep in a (big) refactor)`)]]),
      }
      const at = (columns) =>
        StatusLine.render(facts, look(name, {}, language), columns)
          .map(Line.text)
          .join("\n")
      assert.include(at(76), `${label} 1h59m`)
      assert.include(at(Infinity), `${label} 1h59m (deep in a (big) refactor)`)
    }
  })

  it.each(BuiltInThemes.NAMES.filter((name) => name !== "hacker"))("%s keeps Session Orchestrator's wave", (name) => {
    const sizes = { orchestrator: "x".repeat(90), "orchestrator-brief": "x".repeat(70), "orchestrator-wave": "W2/5 ?" }
    const notices = new Map(Object.entries(sizes).map(([key, said]) => [key, { slot: "orchestrator", text: said }]))
    assert.include(text(name, { notices, peers: { count: 1, waiting: [] } }, 76), "W2/5 ?")
  })

  it("Session Orchestrator without a wave takes no other segment's place", () => {
    const long = { slot: "orchestrator", text: "x".repeat(70) }
    const notices = new Map([
      ["orchestrator", long],
      ["orchestrator-brief", long],
    ])
    assert.strictEqual(text("default", { notices }, 76), text("default", {}, 76))
  })
})

describe("segments", () => {
  it("a first tiny reply shows a bar, its share in thousands, and no cost of nothing", () => {
    const context = ContextGauge.assess(
      { ...ContextGauge.empty, window: 400_000, turns: [100] },
      { window: 0, soft: 65, hard: 78 },
    )
    const lines = [{ segments: ["context", "cost"] }]
    assert.strictEqual(text("default", { context, costUsd: 0.001 }, 76, { lines }), "━───────────── 0% 0.1k/400k")
  })

  it.each([
    [10_000, "10s"],
    [9001, "10s"],
    [9000, "9s"],
    [1, "1s"],
  ])("a countdown with %i ms left reads %s", (until, left) => {
    const notices = new Map([["h", { slot: "handoff", text: "handoff in", until, countsDown: true }]])
    assert.include(text("default", { notices }), `handoff in ${left} `)
  })

  it.each([
    [0, "0 left"],
    [32, "~32 left"],
    [100, "99+ left"],
  ])("%i turns read %s", (turnsLeft, said) =>
    assert.include(text("default", { context: { ...StatusFacts.sample().context, turnsLeft } }), `/turn ${said}`),
  )

  it("operator has them all", () =>
    assert.sameMembers(
      BuiltInThemes.get("operator").lines.flatMap((row) => row.segments),
      [...Theme.SEGMENTS],
    ))

  it("a narrow terminal drops whole ones, by priority", () =>
    assert.deepStrictEqual(
      [76, 50, 20].map((columns) => text("default", {}, columns)),
      [
        "shop · feat/cart ●3 ↑2 · Opus 5.6 · ━━━━━─── 58% · ◉ 3 peers 1 waiting",
        "━━━━━━━━────── 58% 232k/400k · ◉ 3 peers 1 waiting",
        "━━━━━─── 58%",
      ],
    ))

  it("both quotas show with their time to reset, and an absent or lapsed one does not", () => {
    assert.include(text("default"), "5h 34% ↻ 2h10m 7d 61% ↻ 3d4h")
    for (const limits of [undefined, [{ kind: "five_hour", percent: 90, resetsAt: -1 }]])
      assert.notInclude(text("default", { limits }), "5h")
  })

  it("the dashboard's box closes at every width", () => {
    for (const columns of [40, 76, 196, Infinity]) {
      const widths = render("dashboard", { folder: "~/仕事" }, columns).map(Line.width)
      assert.deepStrictEqual(widths, [widths[0], widths[0], widths[0]])
    }
  })

  it("the bar runs through the gradient", () => {
    const cells = render("kali", { context: StatusFacts.sample(100).context })[1].filter((span) => span.text === "━")
    assert.deepStrictEqual(
      [cells[0].color, cells.at(-1).color, new Set(cells.map(({ color }) => color)).size],
      ["#2777ff", "#ff3b4e", 16],
    )
  })

  it("notices count down, and German is German", () => {
    const notices = new Map([["h", { slot: "handoff", text: "bypass", until: 600_000, countsDown: true }]])
    assert.include(text("default", { notices }), "bypass 10m")
    assert.include(
      Line.text(StatusLine.render(StatusFacts.sample(), look("default", {}, "de"), Infinity)[0]),
      "ausgewogen · ◉ 3 Peers 1 wartet",
    )
  })

  it.each([
    [{ release: 'NAME="Kali GNU/Linux"\r\nID=kali\r\n' }, { id: "kali", system: "Kali", host: "box" }],
    [{ release: "NAME='Ubuntu'\nID=ubuntu", isWsl: true }, { system: "Ubuntu (WSL)" }],
    [
      { platform: "macos", hostName: "air.local" },
      { system: "macOS", host: "air" },
    ],
    [{ platform: "windows" }, { system: "Windows" }],
    [{ hostName: "10.0.0.7" }, { system: "Linux", host: "10.0.0.7" }],
  ])("the machine of %j", (evidence, machine) =>
    assert.include(
      Computer.identify({ platform: "linux", hostName: "box", release: "", isWsl: false, ...evidence }),
      machine,
    ),
  )

  it("lines and todos come from tool calls", () => {
    const ended = (tool, input, result) => ({
      _tag: "ToolEnded",
      call: { id: "", tool, input },
      isFailure: false,
      result,
    })
    const work = [
      ended("Edit", {}, Sandbox.payload("PostToolUse.edit").tool_response),
      ended("TodoWrite", { todos: [{ status: "completed" }, { status: "pending" }] }),
      ended("Write", {}, "not a patch"),
    ].reduce((sum, event) => Work.after(sum, event, 7), Work.empty)
    assert.deepStrictEqual(work, { added: 1, removed: 1, todos: { 0: true, 1: false }, touchedAt: 7 })
  })
})

it("the mod takes away what our command printed before it started, and keeps other rows", () =>
  assert.strictEqual(PromptRows.merge(["new"], `${PromptRows.sign("old")}\ntheirs`), "new\ntheirs"))
