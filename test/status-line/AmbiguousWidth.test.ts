import * as Result from "effect/Result"
import { eastAsianWidth } from "get-east-asian-width"
import { assert, beforeEach, describe, it } from "vitest"
import * as AmbiguousWidth from "../../src/domain/base/AmbiguousWidth.ts"
import * as Line from "../../src/domain/base/Line.ts"
import * as Band from "../../src/domain/status-line/Band.ts"
import * as BuiltInThemes from "../../src/domain/status-line/BuiltInThemes.ts"
import * as StatusFacts from "../../src/domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../src/domain/status-line/StatusLine.ts"
import * as ThemeFile from "../../src/domain/status-line/ThemeFile.ts"
import { open, request, row, waiting } from "../deck/Scene.ts"

/** Measured without Line, as a terminal that draws ambiguous characters wide would. */
const onScreen = (text: string) =>
  Array.from(text).reduce((sum, it) => sum + eastAsianWidth(it.codePointAt(0), { ambiguousAsWide: true }), 0)
const widths = (lines) => lines.map((line) => onScreen(Line.paint(line, "none")))
const facts = {
  ...StatusFacts.sample(90),
  folder: "~/仕事/проект①",
  peers: { count: 2, waiting: ["αβγδεζηθ", "①②③④⑤"] },
}

it.each([
  [{ LANG: "ja_JP.UTF-8" }, true],
  [{ LC_CTYPE: "zh_TW.UTF-8", LANG: "en_US.UTF-8" }, true],
  [{ LC_ALL: "ko_KR.UTF-8", LC_CTYPE: "C" }, true],
  [{ LC_ALL: "C", LANG: "ja_JP.UTF-8" }, false],
  [{ LANG: "kok_IN" }, false],
  [{ LANG: "ja_JP.UTF-8@cjknarrow" }, false],
  [{ LANG: "ja_JP.UTF-8", WATCHDECK_AMBIGUOUS_WIDTH: "1" }, false],
  [{ WATCHDECK_AMBIGUOUS_WIDTH: "2" }, true],
  [{}, false],
])("ambiguous characters are wide under %j: %s", (variables, isWide) =>
  assert.strictEqual(AmbiguousWidth.isWide(variables), isWide),
)

it("replaces a sign only by one that is narrow everywhere", () => {
  const all = Array.from({ length: 0x2600 }, (_, code) => String.fromCharCode(code))
  const replaced = all.filter((it) => AmbiguousWidth.withNarrowSigns(it) !== it).map(AmbiguousWidth.withNarrowSigns)
  assert.deepStrictEqual([...new Set(replaced.map(onScreen))], [1])
})

describe("in an East Asian locale", () => {
  beforeEach(() => {
    Line.adaptToLocale({ LANG: "ja_JP.UTF-8" })
    return () => Line.adaptToLocale({})
  })

  it("counts a combining mark and an emoji as elsewhere", () =>
    assert.deepStrictEqual(["я", "e\u0301", "\u2665\ufe0f", "仕", "→"].map(Line.cells), [2, 1, 2, 2, 2]))

  it.each(BuiltInThemes.NAMES)("%s and its warnings fit at every width", (name) => {
    const look = { theme: BuiltInThemes.get(name), language: "de" }
    for (let columns = 1; columns < 130; columns++)
      for (const width of widths([...StatusLine.render(facts, look, columns), ...Band.asRow(facts, look, columns)]))
        assert.isAtMost(width, columns)
    assert.isAtMost(widths([Band.render(facts, look, 40).slice(1)])[0], 40)
  })

  it.each(["─", "═"])("a box that is filled with %s closes", (fill) => {
    const lines = ["folder", "context", "git"].map((segment) => ({ segments: [segment], fill, end: "│" }))
    const theme = Result.getOrThrow(ThemeFile.decode(JSON.stringify({ lines })))
    assert.lengthOf(new Set(widths(StatusLine.render(facts, { theme, language: "en" }, 60))), 1)
  })

  it("the columns of a table line up", () => {
    const rows = Line.table([
      ["a·я", "|"],
      ["abc", "|"],
    ])
    assert.deepStrictEqual(rows.split("\n").map(onScreen), [8, 8])
  })

  it("every row of the deck fills the screen exactly, and a command loses no character", () => {
    const context = { tokens: 90_000, window: 200_000, percent: 45, level: "calm", isDoubtful: false }
    const screen = open([waiting(request("api", `echo ${"я".repeat(100)}`)), row("проект", { context })]).screen()
    assert.deepStrictEqual([...new Set(Line.drawn(screen).split("\n").map(onScreen))], [80])
    assert.isAtLeast(screen.match(/я/g).length, 100)
  })
})
