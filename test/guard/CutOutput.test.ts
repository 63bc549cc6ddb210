import { assert, describe, it } from "vitest"
import * as CutOutput from "../../src/domain/guard/CutOutput.ts"
import * as Shield from "../../src/domain/shield/Shield.ts"
import { generate } from "../shield/Generate.ts"

const token = generate("ghp_{{random:36}}").text
const NAME = "-home-dev-shop/a2fb/tool-results/b9x.txt"
const MARK = "\n\n... [20012 characters truncated] ...\n\n"

const persisted = (preview: string, path = `/home/dev/.claude/projects/${NAME}`) =>
  `<persisted-output>\nOutput too large (97.7KB). Full output saved to: ${path}\n\nPreview (first 2KB):\n${preview}\n...\n</persisted-output>`
const redact = (json: unknown, starts = new Map()) => CutOutput.redact(json, starts, "en")

it("calls a text clean only if masking would neither change it nor open a saved file", () => {
  assert.isTrue(CutOutput.isClean("3 tests passed"))
  const texts = [`token: ${token}`, `before ${token.slice(0, 20)}${MARK}after`, persisted("one two")]
  assert.deepStrictEqual(texts.filter(CutOutput.isClean), [])
})

describe("a result that the host has cut", () => {
  it("keeps no 8 characters of a token, wherever the cut is", () => {
    for (let at = 1; at < token.length; at++) {
      const [head, tail] = [token.slice(0, at), token.slice(at)]
      for (const json of [
        `before ${head}${MARK}${tail} after`,
        `before${MARK}after ${head}`,
        `before ${head}...(truncated)`,
        `before ${head}\n\n[OUTPUT TRUNCATED - exceeded 25000 token limit]`,
        `1\t${"word ".repeat(5000)}${head}`,
        { file: { content: `before ${head}`, numLines: 1, truncatedByTokenCap: true } },
        { stdout: `before ${head}`, persistedOutputPath: "/gone" },
        persisted(`before ${head}`),
        `<truncated-output>\nbefore ${head}\n...\n${tail} between ${head}\n</truncated-output>`,
      ]) {
        const text = JSON.stringify(redact(json).value)
        for (let start = 4; start + 8 <= token.length; start++) assert.notInclude(text, token.slice(start, start + 8))
      }
    }
  })

  it("keeps ordinary words, numbers and paths at a cut", () => {
    for (const text of [`at src/shop/getUserById.ts:12${MARK}ailed with 3 errors in app.test.ts`, persisted("one two")])
      assert.deepStrictEqual(redact(text), { value: text, removed: [], isChanged: false })
  })

  it("gets its preview from the masked file", () => {
    const starts = new Map([[NAME, Shield.mask(`before ${token} after`, "en")]])
    const { value } = redact(persisted(`before ${token.slice(0, 20)}`), starts)
    assert.strictEqual(value, persisted(Shield.mask(`before ${token}`, "en")))
  })

  it("names only files under tool-results as its saved copy", () => {
    const saved = (path: string) => CutOutput.savedFiles([{ content: persisted("text", path) }])
    assert.deepStrictEqual(saved(`/home/a b/.claude/projects/${NAME}`), [NAME])
    assert.deepStrictEqual(saved(`C:\\Users\\dev\\.claude\\projects\\${NAME.replaceAll("/", "\\")}`), [NAME])
    for (const path of ["/home/dev/notes.txt", "/a/../../tool-results/x.txt", "/a/b/tool-results/../x.txt"])
      assert.isEmpty(saved(path))
  })
})
