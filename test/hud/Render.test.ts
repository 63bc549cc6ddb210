import { readdirSync, readFileSync } from "node:fs"
import * as Result from "effect/Result"
import { assert, describe, it } from "vitest"
import * as Band from "../../src/domain/hud/Band.ts"
import * as BuiltIn from "../../src/domain/hud/BuiltIn.ts"
import * as Machine from "../../src/domain/hud/Machine.ts"
import * as Rows from "../../src/domain/hud/Rows.ts"
import * as Sample from "../../src/domain/hud/Sample.ts"
import * as StatusLine from "../../src/domain/hud/StatusLine.ts"
import * as Theme from "../../src/domain/hud/Theme.ts"
import * as ThemeFile from "../../src/domain/hud/ThemeFile.ts"
import * as Work from "../../src/domain/hud/Work.ts"
import * as Line from "../../src/domain/screen/Line.ts"
import * as Sandbox from "../support/Sandbox.ts"

const look = (name, changes = {}, language = "en") => ({ theme: { ...BuiltIn.get(name), ...changes }, language })
const render = (name, facts = {}, columns = Infinity, changes = {}) =>
  StatusLine.render({ ...Sample.facts(), ...facts }, look(name, changes), columns)
const text = (...args) =>
  render(...args)
    .map(Line.text)
    .join("\n")
const yolo = { notices: new Map([["y", { slot: "yolo", text: "YOLO" }]]) }
const FOLDER = `${Sandbox.ROOT}/plugin/themes/status-line`

it("every theme file is built in", () =>
  assert.sameMembers(
    readdirSync(FOLDER),
    BuiltIn.NAMES.map((name) => `${name}.json`),
  ))

describe.each(BuiltIn.NAMES)("%s", (name) => {
  it("is what its file decodes to", () =>
    assert.deepStrictEqual(
      Result.getOrThrow(ThemeFile.decode(readFileSync(`${FOLDER}/${name}.json`, "utf8"))),
      BuiltIn.get(name),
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

describe("segments", () => {
  it("operator has them all", () =>
    assert.sameMembers(
      BuiltIn.get("operator").lines.flatMap((row) => row.segments),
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
    const cells = render("kali", { context: Sample.facts(100).context })[1].filter((span) => span.text === "━")
    assert.deepStrictEqual(
      [cells[0].color, cells.at(-1).color, new Set(cells.map(({ color }) => color)).size],
      ["#2777ff", "#ff3b4e", 16],
    )
  })

  it("notices count down, and German is German", () => {
    const notices = new Map([["h", { slot: "handoff", text: "bypass", until: 600_000, countsDown: true }]])
    assert.include(text("default", { notices }), "bypass 10m")
    assert.include(
      Line.text(StatusLine.render(Sample.facts(), look("default", {}, "de"), Infinity)[0]),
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
      Machine.identify({ platform: "linux", hostName: "box", release: "", isWsl: false, ...evidence }),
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

describe("the band", () => {
  const band = (percent, facts = {}) =>
    Band.render({ ...Sample.facts(percent), peers: { count: 1, waiting: [] }, ...facts }, look("default"))

  it("is empty while nothing needs attention, or the hard threshold is bypassed", () => {
    assert.isEmpty(band(50))
    assert.isEmpty(band(90, { notices: new Map([["bypass", { slot: "handoff", text: "" }]]) }))
  })

  it("fits one row by counting what it leaves out", () => {
    const warnings = band(90, {
      notices: new Map([["s", { slot: "warning", text: "Sync failed" }]]),
      problems: ["Broken file"],
    })
    const row = (columns) => Line.text(Band.asRow(warnings, look("default"), columns)[0])
    assert.match(row(Infinity), /\/handoff.*▲ Sync failed {2}▲ Broken file$/)
    assert.strictEqual(row(30), "▲ Context is 90% full. R… (+2)")
  })
})

it("the mod takes away what our command printed before it started, and keeps other rows", () =>
  assert.strictEqual(Rows.merge(["new"], `${Rows.sign("old")}\ntheirs`), "new\ntheirs"))
