/** The selected session's conversation and diff, and the mouse. */
import * as Result from "effect/Result"
import { assert, it } from "vitest"
import * as DiffRows from "../../src/domain/base/DiffRows.ts"
import * as Line from "../../src/domain/base/Line.ts"
import * as Markdown from "../../src/domain/deck/Markdown.ts"
import { open, request, row, waiting } from "./Scene.ts"

const reply = (text: string) => ({ _tag: "Reply", text })
const numbered = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => reply(`${name} ${index}.`))
const overview = (session: string, items, { earlier = null, ...work } = {}) => ({
  _tag: "OverviewRead",
  session,
  result: Result.succeed({ page: { items, earlier }, todos: [], subagents: [], files: [], ...work }),
})

it.each([
  ["# Title\nSome **bold**, `code` and a\\_b", "Title\n\nSome bold, code and a_b"],
  ["- one\n  - two\n- [x] done\n\n3. three", "• one\n  • two\n[x] done\n\n3. three"],
  ["```js\nif (a < b) *c*\n\td\n```", "│ if (a < b) *c*\n│   d"],
  ["| a | bb |\n|--|--|\n| 日本 | c |", "a     bb\n日本  c"],
  ["> quoted\r\n> more", "> quoted\n> more"],
  [
    "[safe](http://evil.test) <b>&amp;</b> snake_case_name 2*3",
    "safe (http://evil.test) <b>&amp;</b> snake_case_name 2*3",
  ],
  ["a\x1b[2J\u202e `\x07` [x](\x1b)", "a\\x1b[2J\\u202e \\x07 [x](\\x1b)"],
])("draws the Markdown %j", (text, expected) => {
  assert.strictEqual(
    Markdown.parse(text)
      .map(({ lead, line }) => Line.text([...lead, ...line]))
      .join("\n"),
    expected,
  )
})

it.each([">".repeat(15_000), "- ".repeat(7000), "*a ".repeat(9000)])(
  "keeps the end of Markdown that is too deep or too long (%#)",
  (start) => {
    assert.include(
      Markdown.parse(`${start}end`)
        .map(({ line }) => Line.text(line))
        .join(""),
      "end",
    )
  },
)

it.each([80, 200])("shows the latest exchange, the todos, the subagents and the files at %i columns", (columns) => {
  const deck = open([row("api")], { columns, rows: 30 })
  deck.wait(0)
  const calls = Array.from({ length: 9 }, (_, index) => ({
    _tag: "Call",
    tool: "Read",
    summary: `f${index}`,
    outcome: "done",
  }))
  const todos = [
    { text: "Plan", status: "completed" },
    { text: "Build\x1b[2J", status: "in_progress" },
  ]
  const work = { todos, subagents: [{ type: "Explore", description: "Find callers" }], files: ["/work/api/src/a.ts"] }
  deck.send(overview("api", [{ _tag: "Prompt", text: "Do it" }, ...calls, reply("**Done.** Ship it?")], work))
  assert.match(deck.screen(), /Do it.*5 earlier calls.*Read f5.*Read f8.*Done\. Ship it\?/s)
  assert.match(deck.screen(), /Todos 1\/2.*Build .*Subagents 1.*Find callers.*Files 1.*a\.ts/s)
})

it("reads again when the row changes, one read at a time, and drops an answer for another session", () => {
  const deck = open([row("api"), row("web")])
  for (const toolCount of [1, 2, 3]) deck.survey([row("api", { toolCount }), row("web")])
  assert.lengthOf(deck.did("ReadOverview"), 1)
  deck.send(overview("api", [reply("one.")]))
  assert.lengthOf(deck.did("ReadOverview"), 2)
  deck.press("j")
  deck.send(overview("api", [reply("two.")]))
  assert.notMatch(deck.screen(), /one\.|two\./)
  deck.send(overview("web", []))
  deck.wait(60_000)
  assert.lengthOf(deck.did("ReadOverview"), 3)
})

it("shows the row's own texts and the reason if the conversation cannot be read", () => {
  const deck = open([row("api", { task: "Do it", lastReply: "Done" })])
  deck.wait(0)
  deck.send({ _tag: "OverviewRead", session: "api", result: Result.fail("The transcript is gone.") })
  assert.match(deck.screen(), /┃ Do it.*Done.*The transcript is gone\./s)
})

it("scrolls back page by page, holds still meanwhile, and follows again afterwards", () => {
  const deck = open([row("api")])
  deck.wait(0)
  deck.send(overview("api", numbered("new", 30), { earlier: "p1" }))
  deck.press("C", "g", "g")
  assert.deepStrictEqual(
    deck.did("ReadPage").map(({ name }) => name),
    ["p1"],
  )
  const top = deck.screen()
  deck.send({ _tag: "PageRead", session: "api", result: Result.succeed({ items: numbered("old", 30), earlier: null }) })
  deck.survey([row("api", { toolCount: 5 })])
  assert.deepStrictEqual([deck.screen(), deck.did("ReadOverview").length], [top, 1])
  deck.press("g")
  assert.include(deck.screen(), "old 0.")
  deck.press("escape")
  assert.include(deck.screen(), "new 29.")
  assert.lengthOf(deck.did("ReadOverview"), 2)
})

it("marks a reply as read only when the user acts while it is in view", () => {
  const deck = open([row("api"), row("web"), row("db")])
  deck.survey([row("api", { isUnread: true }), row("web"), row("db", { isUnread: true })])
  deck.wait(60_000)
  assert.isEmpty(deck.did("MarkRead"))
  deck.press("j", "j")
  assert.deepStrictEqual(
    deck.did("MarkRead").map(({ session }) => session),
    ["api", "db"],
  )
})

it("shows another session in place of a long request on a small screen, and approves nothing there", () => {
  const deck = open([waiting(request("api", "make\n".repeat(14))), row("web", { lastReply: "Which\nport?" })])
  deck.press("j")
  deck.wait(5000)
  assert.match(deck.screen(), /Queue 1.*Which.*port\?/s)
  deck.press("y")
  assert.include(deck.screen(), "$ make")
  assert.isEmpty(deck.did("Answer"))
})

it("shows the diff with line numbers, as text, and goes from file to file", () => {
  const deck = open([row("api")])
  deck.press("D")
  const long = { path: "/work/api/long.txt", note: "new file", rows: DiffRows.brief("", "x\n".repeat(40)) }
  const odd = { path: "/work/api/\x1b[2Jodd", note: null, rows: [{ mark: "+", number: 7, text: "a\x1b[2J\nb" }] }
  deck.send({ _tag: "DiffRead", session: "api", result: Result.succeed([long, odd]) })
  assert.match(deck.screen(), /long\.txt \+40 -0 {2}new file.* 1 \+ x/s)
  deck.press("tab")
  assert.match(deck.screen(), /odd \+1 -0.*7 \+ a\\x1b\[2J\\x0ab/s)
})

it.each([80, 200])("selects and scrolls with the mouse at %i columns, and answers nothing", (columns) => {
  const deck = open([waiting(request("api", "one")), waiting(request("web", "two")), row("db")], { columns, rows: 30 })
  const mouse = (action: string, text: string) => {
    const lines = deck.screen().split("\n")
    const at = lines.findIndex((line) => line.includes(text))
    deck.send({ _tag: "Mouse", action, row: at, column: lines[at].indexOf(text) })
  }
  deck.wait(5000)
  mouse("click", "b web")
  mouse("click", "$ two")
  mouse("click", "db ")
  deck.send(overview("db", numbered("line", 40)))
  mouse("up", "line 39.")
  assert.match(deck.screen(), /line 37\..*3 newer rows/s)
  mouse("up", "   db ")
  assert.deepStrictEqual([deck.model().selected, deck.did("Answer")], ["web", []])
})
