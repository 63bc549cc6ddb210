import { assert, it } from "vitest"
import * as Text from "../../src/domain/base/Text.ts"

it.each([
  ["\x1b", "\\x1b"],
  ["\xad", "\\xad"],
  ["\u034f", "\\u034f"],
  ["\u200d", "\\u200d"],
  ["\u2028", "\\u2028"],
  ["\u3164", "\\u3164"],
  ["\ufe0f", "\\ufe0f"],
  ["\u{e0041}", "\\u{e0041}"],
  ["\u{e0100}", "\\u{e0100}"],
])("spells out or drops what draws as nothing: %j", (hidden, spelled) => {
  assert.deepStrictEqual([Text.visible(`a${hidden}`), Text.plain(`a${hidden}`)], [`a${spelled}`, "a"])
})

it("misses no invisible character", () => {
  const invisible = /[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/u
  const all = Array.from({ length: 0xe1000 }, (_, code) => String.fromCodePoint(code))
  assert.isEmpty(all.filter((character) => invisible.test(character) && Text.plain(character).trim() !== ""))
})

it("leaves emoji and joined scripts whole, but nothing that hides behind them", () => {
  const text = "Größe ⚠\ufe0f 1\ufe0f\u20e3 👩🏽\u200d💻 می\u200cروم 日本語"
  assert.deepStrictEqual([Text.visible(text), Text.plain(text)], [text, text])
  assert.strictEqual(Text.visible("⚠\ufe0f\ufe0f\ufe01"), "⚠\ufe0f\\ufe0f\\ufe01")
})
