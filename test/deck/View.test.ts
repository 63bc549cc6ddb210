import { randomBytes } from "node:crypto"
import { assert, it } from "vitest"
import * as DiffRows from "../../src/domain/base/DiffRows.ts"
import * as Line from "../../src/domain/base/Line.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import * as Box from "../../src/domain/deck/tui/Box.ts"
import * as Repaint from "../../src/domain/deck/tui/Repaint.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import { open, request, row, START, waiting } from "./Scene.ts"

const context = { tokens: 90_000, window: 200_000, percent: 45, level: "calm", isDoubtful: false }
const busy = row("web", {
  status: "working",
  task: "Speed it up",
  tool: "Grep",
  toolCount: 17,
  subagents: ["a", "b"],
  context,
  costUsd: 1.5,
})

it("shows every fact about a session at 80×24", () => {
  const screen = open([waiting(request("api", "make")), busy, row("old", { driver: "unguarded" })], {
    skipped: 2,
  }).screen()
  assert.match(screen, /! 1 permission {2}» 1 working {2}· 1 idle/)
  assert.match(screen, /web +main +» working +0s +45% +\$1\.50 │\n.*Speed it up · Grep · 17 calls · 2 subagents/)
  assert.match(screen, /old .*\n.* unguarded/)
  assert.include(screen, "2 files skipped")
})

it("counts every status in the header, however little room there is", () => {
  const rows = SessionList.STATUSES.flatMap((status) =>
    Array.from({ length: 12 }, (_, index) => row(status + index, { status })),
  )
  assert.match(open(rows).screen(), /^ +! 12 {2}\? 12 {2}× 12 {2}» 12 {2}· 12 {2}~ 12 /)
})

it("says so where the environment decides a setting", () => {
  const deck = open([], { setup: { sources: { ...Model.UNREAD.sources, variables: { WATCHDECK_PROFILE: "strict" } } } })
  deck.press(",")
  assert.match(deck.screen(), /Gate profile +strict +set by WATCHDECK_PROFILE/)
})

it("fills a screen of any size exactly, whatever is open", () => {
  const wide = row("項目👩‍💻".repeat(9), { branch: "枝".repeat(50), context })
  const crowd = [waiting(request("api", "echo 日本語 ".repeat(90))), wide, busy]
  const sizes = [1, 40, 59, 80, 140, 200].flatMap((columns) => [1, 14, 24, 40].map((rows) => ({ columns, rows })))
  for (const size of sizes)
    for (const keys of [
      "",
      "?",
      ",",
      "!",
      "!Y",
      "l",
      "t",
      "dd",
      "z",
      "n長い",
      "/zz",
      "j",
      "R長い",
      "N",
      "C",
      "D",
      "E",
      "zR",
    ])
      for (const sessions of [crowd, []]) {
        const deck = open(sessions, size)
        deck.press(...keys.split(""))
        const widths = deck.frame().map((line) => Line.cells(Line.text(line)))
        assert.deepStrictEqual(widths, Array(size.rows).fill(size.columns), `${JSON.stringify(size)} ${keys}`)
      }
})

it("spells out escape sequences, overrides and invisible characters in a command", () => {
  const command = "ls\x1b[2K\rrm \u202egpj.x \u{e0041}\nmake"
  const screen = open([{ ...waiting(request("api", command)), branch: "\x1b]0;title\x07main\u202e" }]).screen()
  assert.include(screen, "$ ls\\x1b[2K\\x0drm \\u202egpj.x \\u{e0041}")
  assert.include(screen, "$ make")
  assert.notMatch(screen, /[\x00-\x09\x0b-\x1f\u202e]/)
})

it("masks a token wherever it stands", () => {
  const token = `ghp_${randomBytes(18).toString("hex")}`
  const asked = request("api", `curl -u ${token}`, { hold: { lines: [`to ${token}`], fingerprint: null } })
  const deck = open([row("api")], { columns: 250, rows: 50 })
  deck.survey([{ ...waiting(asked), branch: token, model: token }])
  deck.wait(1000)
  assert.include(deck.screen(), "curl -u")
  assert.notInclude(deck.screen() + JSON.stringify(deck.did("Notify")), token.slice(0, 12))
})

it("shows an edit as a diff", () => {
  const input = { file_path: "/work/api/a.ts", old_string: "one\ntwo\nthree", new_string: "one\n2\nthree" }
  assert.match(
    open([waiting(request("api", "", { tool: "Edit", input }))]).screen(),
    /a\.ts.*  one.*- two.*\+ 2.*  three/s,
  )
})

it("shows a tab that becomes spaces as a change", () => {
  assert.deepStrictEqual(
    DiffRows.whole("all:\n\tmake", "all:\n  make").map(({ mark }) => mark),
    [" ", "-", "+"],
  )
})

it("shows a Write as a diff against the file, so that one screen holds it", () => {
  const text = Array.from({ length: 100 }, (_, line) => `line ${line}\n`).join("")
  const input = { file_path: "/work/api/a.txt", content: text.replace("line 30", "changed") }
  const asked = request("api", "", { tool: "Write", input })
  const deck = open([waiting(asked)])
  assert.include(deck.screen(), "+ line 0")
  deck.wait(1000)
  deck.send({ _tag: "FileRead", request: asked, text })
  assert.match(
    deck.screen(),
    /27 unchanged lines.* 28   line 27.*31 - line 30.*31 \+ changed.* 34   line 33.*66 unchanged lines.*y approve/s,
  )
  deck.press("y")
  assert.isEmpty(deck.did("Answer"))
})

it("shows an Edit at its place in the file, and without numbers if that place is not certain", () => {
  const asked = request("api", "", {
    tool: "Edit",
    input: { file_path: "a.txt", old_string: "two", new_string: "$&2" },
  })
  const deck = open([waiting(asked)])
  deck.send({ _tag: "FileRead", request: asked, text: "one\ntwo\nthree\n" })
  assert.match(deck.screen(), /1   one.*2 - two.*2 \+ \$&2.*3   three/s)
  deck.send({ _tag: "FileRead", request: asked, text: "two\ntwo\n" })
  assert.match(deck.screen(), /│ - two.*│ \+ \$&2/s)
})

it("gives a short request only the rows that it needs, and keeps a branch whole", () => {
  const long = { ...waiting(request("api", "make")), branch: "feature/retry-failed-webhooks" }
  assert.match(open([long], { columns: 200, rows: 50 }).screen(), /\$ make.*\n.*in \/work\/api.*\n.*╰/)
  const many = Array.from({ length: 9 }, (_, index) => row(`s${index}`))
  assert.match(open([long, ...many]).screen(), /api +feature\/retry-failed-webhooks +! permission/)
})

it("says on a row how its turn ended, and counts in whole words", () => {
  const screen = open(
    [
      row("a", { status: "waiting-answer" }),
      row("b", { status: "waiting-answer" }),
      row("c", { status: "error", failure: "API Error: 529" }),
      row("d", {
        isUnread: true,
        task: "Fix it",
        lastReply: "I tried **hard**.\n\nThe parser is done. 2 tests still fail.",
      }),
      row("e", { refusal: { why: "expired", call: "git push" } }),
      row("f", { status: "working", handoffAt: START + 12_000 }),
      row("g@box", { cwd: "/work/g", status: "working", staleSince: START - 120_000 }),
    ],
    { columns: 160, rows: 40 },
  ).screen()
  assert.match(screen, /\? 2 questions {2}× 1 error .*~ 1 stale {2}● 1 unread/)
  assert.match(screen, /API Error: 529.*● d .*Fix it.* {5}2 tests still fail\..*expired: git push.*hands off in 12s/s)
  assert.match(screen, /g@box .*~ stale +2m/)
})

it("names the file or the address in the queue", () => {
  const read = request("api", "", { tool: "Read", input: { limit: 5, file_path: "/work/api/notes.md" } })
  const fetch = request("api", "", { tool: "WebFetch", input: { prompt: "Sum up", url: "https://example.com" } })
  const deck = open([waiting(read, fetch)])
  assert.deepStrictEqual(
    deck.model().cards.map(({ summary }) => summary),
    ["notes.md", "https://example.com"],
  )
  assert.include(deck.screen(), "limit: 5")
})

it.each([6, 600, 3000])("loses no line in a diff of %i lines", (count) => {
  const [before, after] = [3, 4].map((step) => Array.from({ length: count }, (_, line) => (line * step) % 7).join("\n"))
  const side = (without) => DiffRows.whole(before, after).flatMap(({ mark, text }) => (mark === without ? [] : text))
  assert.deepStrictEqual([side("+").join("\n"), side("-").join("\n")], [before, after])
})

it.each([1, 2, 7, 40])("loses no character when it wraps to %i columns", (columns) => {
  const text = `a  b ${"x".repeat(90)} 日本語🙂 e${"\u0301".repeat(200)} end `
  assert.strictEqual(Box.wrap(text, columns).map(Line.text).join(""), text)
})

it("makes YOLO unmistakable, also without colour, and never switches it on with y", () => {
  const deck = open([busy])
  deck.press("!", "y")
  assert.isEmpty(deck.did("SetYolo"))
  deck.press("Y", "?")
  assert.match(Repaint.paint(deck.frame()[0], "none"), /^\x1b\[1;7m YOLO IS ON .{68}\x1b\[0m$/)
  deck.press("escape", "!")
  assert.deepStrictEqual(
    deck.did("SetYolo").map(({ isOn }) => isOn),
    [true, false],
  )
  assert.notInclude(deck.screen(), "YOLO IS ON")
})

it("repaints only the lines that changed", () => {
  assert.strictEqual(Repaint.changes(["a", "b"], ["a", "b"]), "")
  assert.strictEqual(Repaint.changes(["a", "b"], ["a", "c"]), "\x1b[?2026h\x1b[2H\x1b[2Kc\x1b[?2026l")
})

it("tells sessions of one project apart, in the list and in the queue", () => {
  const twin = (id, text, isChosen = false) =>
    row(id, { workingCopy: "/work/a-long-project", name: text && { text, isChosen } })
  const alone = row("alone", { name: { text: "alone-11", isChosen: false } })
  const asking = { ...twin("one", "api-73"), status: "waiting-permission", pending: [request("one", "make")] }
  const deck = open([
    asking,
    twin("two", "a-long-project-2f"),
    twin("three", "auth\x1b[2K fix", true),
    twin("9c41d0", null),
    alone,
  ])
  assert.match(deck.screen(), /api-73 .*a-long-project-2f .*auth fix .*a-long-project-9c41 .*alone .*Bash in api-73/s)
  deck.press("/", "f", "i", "x")
  assert.deepStrictEqual(
    deck.model().listed.map(({ id }) => id),
    ["three"],
  )
})
