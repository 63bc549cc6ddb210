import { assert, describe, it } from "@effect/vitest"
import * as Schema from "effect/Schema"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as MemoryIndex from "../../src/domain/memory/MemoryIndex.ts"
import * as Merge from "../../src/domain/memory/Merge.ts"
import * as ProjectKey from "../../src/domain/memory/ProjectKey.ts"
import * as RemoteAddress from "../../src/domain/memory/RemoteAddress.ts"

describe("a project's key", () => {
  it.each([
    ["git@github.com:Acme/App.git", "github.com+acme+app"],
    ["github.com:/acme/app", "github.com+acme+app"],
    ["https://github.com/acme/app/", "github.com+acme+app"],
    ["https://me:p@s/s@www.github.com/acme/app.git?x=1", "github.com+acme+app"],
    ["ssh://git@ssh.github.com:443/acme/app.git/", "github.com+acme+app"],
    ["git+ssh://git@github.com/acme/app", "github.com+acme+app"],
    ["git@ssh.dev.azure.com:v3/org/team/app", "dev.azure.com+org+team+app"],
    ["https://org@dev.azure.com/org/team/_git/app", "dev.azure.com+org+team+app"],
    ["https://git.example.com/scm/team/app.git", "git.example.com+team+app"],
    ["ssh://git@git.example.com:7999/team/app.git", "git.example.com+team+app"],
    ["file:///srv/git/app.git", "+srv+git+app"],
    ["/srv/git/app/.git", "+srv+git+app"],
  ])("of %s is %s", (address, key) => assert.strictEqual(ProjectKey.ofRemote(address), key))

  it("differs for remotes that differ only in odd characters or far back", () => {
    const long = "x".repeat(300)
    const keys = ["a/b", "a+b", "a b", "a_b", `${long}1`, `${long}2`].map((path) => ProjectKey.ofRemote(`host:${path}`))
    assert.strictEqual(new Set(keys).size, keys.length)
    for (const key of keys) assert.match(key, /^[\w.+-]{1,210}$/)
  })

  it.each([
    ["/home/dev/code/my.app", "home-code-my-app"],
    ["/home/dev/.dotfiles", "home--dotfiles"],
    ["/home/dev", "home"],
    ["/home/developer", "root-home-developer"],
    ["/srv/app", "root-srv-app"],
  ])("of %s without a remote is %s, from the folder or its slug", (folder, key) => {
    assert.strictEqual(ProjectKey.ofFolder(folder, "/home/dev"), key)
    assert.strictEqual(ProjectKey.ofSlug(ProjectSlug.of(folder), "/home/dev"), key)
    assert.strictEqual(ProjectKey.toSlug(key, "/home/dev"), ProjectSlug.of(folder))
  })

  it.each(["root", "root-home-dev-app", "home-../x", "github.com+acme+app"])("%s names no folder by itself", (key) =>
    assert.isUndefined(ProjectKey.toSlug(key, "/home/dev")),
  )
})

it.each([
  ["https://me:p@s/s@host/r.git", "https://***@host/r.git"],
  ["unable to access 'https://word@host/r?key=word': 403", "unable to access 'https://***@host/r?***': 403"],
  ["ssh://me:word@host/r", "ssh://***@host/r"],
  ["ssh://git@host:22/r", "ssh://git@host:22/r"],
  ["git@host:r.git", "git@host:r.git"],
])("shows %s as %s", (text, shown) => assert.strictEqual(RemoteAddress.conceal(text), shown))

describe("the merge", () => {
  const words = (text: string) => (text === "" ? [] : text.split(" ").map((word) => word.replace("_", "")))

  it.each<[string, Merge.Kind, string, string, string, string, boolean]>([
    ["keeps both additions at the end", "index", "a", "a x", "a y", "a x y", false],
    ["keeps paragraphs whole", "prose", "a", "a _ X _ x", "a _ Y _ y", "a _ X _ x _ Y _ y", false],
    ["takes edits of neighbouring lines", "prose", "a b", "a1 b", "a b2", "a1 b2", false],
    ["takes a deletion beside an addition", "index", "a b", "a", "a b y", "a y", false],
    ["joins overlapping deletions", "prose", "a b c d", "a d", "a b", "a", false],
    ["says a line that both added once", "index", "a b", "x a b", "a b x", "x a b", false],
    ["joins two indexes with no common past", "index", "", "# a x", "# y a", "# a x y", false],
    ["does not join two notes that share a name", "prose", "", "# x", "# y", "# x", true],
    ["takes the longer of a note and its continuation", "prose", "", "a", "a y", "a y", false],
    ["lets our edit win and takes their other edits", "prose", "a b c", "a1 b c", "a2 b c2", "a1 b c2", true],
    ["lets our deletion win", "prose", "a b", "b", "a2 b", "b", true],
    ["lets our edit outlive their deletion", "prose", "a b", "a1 b", "b", "a1 b", false],
    ["keeps an index line added beside a conflict", "index", "a", "a1 x", "y a2", "y a1 x", true],
    ["does not bring back a deleted line that they moved", "index", "a b c d", "b c d", "b c d a", "b c d", false],
    ["takes their deletion of a line that we moved", "prose", "a b c d", "b c d a", "b c d", "b c d", false],
    ["does not mix two rewrites of a paragraph", "prose", "a", "x1 x2", "y1 y2 y3", "x1 x2", true],
  ])("%s", (_, kind, base, ours, theirs, content, isConflict) =>
    assert.deepStrictEqual(Merge.lines(kind, words(base), words(ours), words(theirs)), {
      content: words(content),
      isConflict,
    }),
  )

  const Lines = Schema.Array(Schema.Literals(["a", "b", "c", "d", "e", "f", ""]))
  it.prop(
    "keeps every new line, or reports a conflict, and follows a lone change exactly",
    { kind: Schema.Literals(["index", "prose"]), base: Lines, ours: Lines, theirs: Lines },
    ({ kind, base, ours, theirs }) => {
      const { content, isConflict } = Merge.lines(kind, base, ours, theirs)
      const added = [...ours, ...(isConflict ? [] : theirs)].filter((line) => !base.includes(line))
      assert.includeMembers([...content], added)
      for (const [left, right] of [
        [ours, base],
        [base, ours],
        [ours, ours],
      ])
        assert.deepStrictEqual(Merge.lines(kind, base, left, right), { content: ours, isConflict: false })
    },
    { arbitrary: { seed: 1, runs: 2000 } },
  )

  const merge = (...texts: string[]) => {
    const [base, ours, theirs] = texts.map((text) => Buffer.from(text, "latin1"))
    const { content, isConflict } = Merge.bytes("index", base, ours, theirs)
    return [Buffer.from(content).toString("latin1"), isConflict]
  }

  it("sees past CRLF, a byte order mark, a missing last line break and the encoding, and keeps ours", () => {
    assert.deepStrictEqual(merge("a", "\xef\xbb\xbfa\r\nx", "a\ny\n"), ["\xef\xbb\xbfa\r\nx\r\ny\r\n", false])
    assert.deepStrictEqual(merge("a\n", "a\n\xe4\n", "\xef\xbb\xbfa\r\ny"), ["a\n\xe4\ny\n", false])
    assert.deepStrictEqual(merge("", "a  \rx\r", "a\ny\n"), ["a  \rx\ry\r", false])
  })

  it("never merges binary files", () => assert.deepStrictEqual(merge("\0\n", "\0\nx\n", "\0\ny\n"), ["\0\nx\n", true]))

  it("loses nothing in very long files", () => {
    const base = Array.from({ length: 50_000 }, (_, line) => `line ${line}`)
    const { content } = Merge.lines("index", base, ["first", ...base, "last"], [...base, "theirs"])
    assert.deepStrictEqual(content, ["first", ...base, "last", "theirs"])
  })

  it.each([2100, 50_000])("keeps a deletion between two distant edits in %i lines", (length) => {
    const base = Array.from({ length }, (_, line) => `line ${line}`)
    const [cut, edited] = [base.toSpliced(1000, 1), base.with(0, "first").with(-1, "last")]
    const expected = { content: edited.toSpliced(1000, 1), isConflict: false }
    for (const kind of ["index", "prose"] as const) {
      assert.deepStrictEqual(Merge.lines(kind, base, cut, edited), expected)
      assert.deepStrictEqual(Merge.lines(kind, base, edited, cut), expected)
    }
  })

  it("reports a conflict if too many lines changed places to compare them", () => {
    const base = Array.from({ length: 2500 }, (_, line) => `line ${line}`)
    const ours = base.toSpliced(1000, 1)
    assert.deepStrictEqual(Merge.lines("index", base, ours, base.toReversed()), { content: ours, isConflict: true })
  })
})

// The limits are those that Claude Code 2.1.358 showed in its requests.
it.each([
  ["200 lines", "- a\n".repeat(200), 200, 200],
  ["201 lines with CRLF", "- a\r\n".repeat(201), 201, 200],
  ["front matter and a comment", `---\na: b\n---\n<!--\nc\n-->\n\n\n${"- a\n".repeat(200)}\n\n`, 200, 200],
  ["front matter after a byte order mark", `\uFEFF---\na: b\n---\n${"- a\n".repeat(200)}`, 200, 200],
  ["a comment between blank lines", `# a\n\n<!-- x -->\n\n\n\n${"- a\n".repeat(210)}`, 212, 200],
  ["a comment with text after it", `<!--\nx\n--> tail\n${"- a\n".repeat(210)}`, 211, 200],
  ["a comment in a code block", `~~~\n<!--\nx\n-->\n~~~\n<!-- y -->\n${"- a\n".repeat(198)}`, 203, 200],
  ["long lines, counted in characters", `${"ü".repeat(249)}\n`.repeat(150), 150, 100],
  ["one endless line", "a".repeat(25_001), 1, 0],
])("measures an index of %s", (_, text, lines, loadedLines) =>
  assert.deepStrictEqual(MemoryIndex.measure(text), { lines, loadedLines }),
)
