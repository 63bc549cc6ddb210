/** Writing to sessions, giving them orders, and starting and reopening them. */
import * as Result from "effect/Result"
import { assert, it } from "vitest"
import * as Replies from "../../src/domain/deck/Replies.ts"
import * as Editor from "../../src/domain/deck/tui/Editor.ts"
import * as Reasons from "../../src/domain/steering/Reasons.ts"
import { open, request, row, START, waiting } from "./Scene.ts"

const sent = (deck) => deck.did("Send").map(({ recipient, text, isNow }) => [recipient.session, text, isNow])
const orders = (deck) => deck.did("Order").map(({ recipient, order }) => [recipient.session, order])

it("sends a prompt of several lines, and takes none of it as commands", () => {
  const deck = open([row("api"), waiting(request("web", "make"))])
  deck.press("R")
  deck.wait(5000)
  deck.type("yes, quit!")
  deck.press("ctrl-j")
  deck.type("two\\")
  deck.press("enter")
  deck.send({ _tag: "Paste", text: "three\r\tfour" })
  deck.press("tab", "enter")
  assert.deepStrictEqual(sent(deck), [["api", "yes, quit!\ntwo\nthree\n\tfour", true]])
  assert.isEmpty(["Answer", "Quit"].flatMap(deck.did))
})

it("sends to the session for which it was written, whatever happens to the list", () => {
  const deck = open([row("api"), row("web")])
  deck.press("R", "x")
  deck.survey([row("web")])
  assert.include(deck.screen(), "this session has ended")
  deck.press("enter")
  assert.deepStrictEqual(sent(deck), [["api", "x", false]])
})

it("sends to the marked sessions, once", () => {
  const deck = open([row("a"), row("b"), row("c")])
  deck.press("M", "j", "j", "M", "k", "R", "x")
  assert.include(deck.screen(), "To 2 sessions: a, c")
  deck.press("enter", "R", "y", "enter", "R", " ", "enter")
  assert.deepStrictEqual(sent(deck), [
    ["a", "x", false],
    ["c", "x", false],
    ["b", "y", false],
  ])
})

it("gives the reason why a prompt was not sent, and loses no text", () => {
  const deck = open([row("api"), row("web")])
  deck.press("R")
  deck.type("a long thought")
  deck.press("enter")
  deck.survey([row("web")])
  deck.send({ ...deck.did("Send")[0], _tag: "Sent", result: Result.fail("It has ended.\x1b[2J") })
  assert.include(deck.screen(), "Not sent to api, and R, then ↑, brings your text back. It has ended.")
  assert.deepStrictEqual(Replies.unsent(deck.model()), ["a long thought"])
  deck.press("R", "up", "enter")
  assert.deepStrictEqual(sent(deck)[1], ["web", "a long thought", false])
})

it("does not offer a prompt again that may have arrived", () => {
  const deck = open([row("api@box")])
  deck.press("R", "x", "enter")
  deck.send({ _tag: "MaybeSent", recipient: deck.did("Send")[0].recipient, why: "The link broke." })
  assert.include(deck.screen(), "The link broke. Read the conversation")
  assert.isEmpty(Replies.unsent(deck.model()))
})

const fail = (deck, why = "No.") => deck.send({ ...deck.did("Send").at(-1), _tag: "Sent", result: Result.fail(why) })

it("keeps a failed prompt and its reason, also while the next one is written", () => {
  const deck = open([row("api")])
  deck.press("R", "1", "enter", "R", "2")
  fail(deck, "It was stopped.")
  deck.press("3", "escape")
  assert.include(deck.screen(), "not sent: It was stopped.")
  assert.deepStrictEqual(Replies.unsent(deck.model()), ["1\n\n23"])
  deck.survey([row("api", { task: "typed in the session" })])
  assert.notInclude(deck.screen(), "not sent")
  deck.press("R", "enter")
  assert.isEmpty(Replies.unsent(deck.model()))
})

it("neither sends nor drops one session's draft with a prompt for several", () => {
  const deck = open([row("api"), row("web")])
  deck.press("R", "1", "escape", "M", "j", "M", "R", "2", "enter")
  assert.deepStrictEqual([sent(deck).map(([, text]) => text), Replies.unsent(deck.model())], [["2", "2"], ["1"]])
})

it.each([
  [Result.succeed(null), /^(?!.*(Not sent|Read the))/s, []],
  [Result.succeed("It was cleared."), /Not sent to api.*It was cleared/, ["x"]],
  [Result.succeed(Reasons.MAY_HAVE_ARRIVED), /may have arrived/, []],
  [Result.fail("The link broke."), /The link broke/, []],
])("shows a queued prompt until it is taken or returned (%#)", (result, notice, drafts) => {
  const deck = open([row("api", { status: "working" })])
  deck.press("R", "x", "enter")
  deck.send({ ...deck.did("Send")[0], _tag: "Sent", id: "p1", result: Result.succeed("queued") })
  assert.match(deck.screen(), /1 queued.*Queued x/s)
  deck.send({ ...deck.did("AwaitStart")[0], _tag: "Dequeued", result })
  assert.notMatch(deck.screen(), /1 queued|Queued x/)
  assert.match(deck.screen(), notice)
  assert.deepStrictEqual(Replies.unsent(deck.model()), drafts)
})

it.each([
  [{}, "starts a turn", false],
  [{ status: "working" }, "waits until the turn ends", true],
  [{ driver: "classic" }, "only in its terminal", false],
])("says what a prompt will do in %j, and offers Tab only for a running turn", (state, note, hasTab) => {
  const deck = open([row("api", { status: "idle", ...state })])
  deck.press("R")
  assert.include(deck.screen(), note)
  assert.strictEqual(deck.screen().includes("into the turn"), hasTab)
})

it("keeps the selected session when it stops matching the filter", () => {
  const deck = open([row("api", { task: "server" }), row("web", { task: "server too" })])
  deck.type("/server")
  deck.press("enter")
  deck.survey([row("api", { task: "port" }), row("web", { task: "server too" })])
  assert.strictEqual(deck.model().selected, "api")
  deck.press("j")
  assert.lengthOf(deck.model().listed, 1)
})

it("follows a session through /clear", () => {
  const deck = open([row("api", { pid: 7 }), row("web", { pid: 8 })])
  deck.survey([row("web", { pid: 8 }), row("fresh", { pid: 7 })])
  assert.strictEqual(deck.model().selected, "fresh")
})

it.each([
  ["S", "working"],
  ["x", "lost"],
])("does not apply %s to a neighbour that has only just been selected", (key, status) => {
  const deck = open([row("api", { status }), row("web", { status })])
  deck.survey([row("web", { status })])
  for (const ms of [1000, 1000, 2000]) {
    assert.isEmpty(orders(deck))
    deck.wait(ms)
    deck.press(key)
  }
  assert.lengthOf(orders(deck), 1)
})

it("undoes nothing until the end of the plan has been shown", () => {
  const deck = open([row("api")])
  deck.press("U")
  const plan = `${"restore a file\n".repeat(30)}the last one`
  deck.send({ _tag: "UndoPreviewed", session: "api", result: Result.succeed({ snapshot: "s1", plan }) })
  deck.press("Y")
  assert.include(deck.screen(), "the last one")
  assert.isEmpty(orders(deck))
  deck.press("Y")
  assert.lengthOf(orders(deck), 1)
})

it("logs each answer once, whoever gave it, and reads the history only after a change", () => {
  const asked = request("api", "make")
  const deck = open([waiting(asked)])
  const event = (ms, summary) => ({ time: START + ms, session: "api", project: "api", kind: "approved", summary })
  deck.survey([waiting(asked)])
  assert.isEmpty(deck.did("ReadAnswers"))
  deck.wait(1000)
  deck.press("y")
  deck.send({ ...deck.did("Answer")[0], _tag: "Answered", outcome: { _tag: "Delivered", channel: "hook" } })
  deck.survey([row("api", { status: "working" })])
  deck.wait(2500)
  deck.survey([row("api", { status: "working", toolCount: 2 })])
  const events = [event(990, "Approved in the deck"), event(1200, "by a rule"), event(3400, "by a script")]
  for (const ms of [500, 3000]) {
    deck.wait(ms)
    deck.send({ _tag: "AnswersRead", events })
  }
  const log = deck.model().log.map(({ text }) => text)
  assert.deepStrictEqual(log, ["approved Bash: make", "by a rule", "by a script"])
  assert.lengthOf(deck.did("ReadAnswers"), 2)
})

it("keeps a draft for each session", () => {
  const deck = open([row("api"), row("web")])
  deck.press("R", "1", "escape", "j", "R", "2", "escape", "k")
  assert.include(deck.screen(), "Draft 1")
  deck.press("R", "!", "enter")
  assert.deepStrictEqual([sent(deck), Replies.unsent(deck.model())], [[["api", "1!", false]], ["2"]])
})

it("refuses a paste that is too long, and keeps what was typed", () => {
  const deck = open([row("api")])
  deck.press("R", "x")
  deck.send({ _tag: "Paste", text: "y".repeat(Editor.MAX_LENGTH) })
  assert.include(deck.screen(), "Nothing was pasted")
  deck.press("enter")
  assert.deepStrictEqual(sent(deck), [["api", "x", false]])
})

it.each([
  ["ab👩‍💻", "backspace", "ab|"],
  ["ab👩‍💻", "left left delete", "a|👩‍💻"],
  ["one two/three", "ctrl-w", "one two/|"],
  ["one\ntwo", "ctrl-u", "one\n|"],
  ["one\ntwo", "left up ctrl-k", "on|\ntwo"],
  ["a\nlonger", "up down", "a\nl|onger"],
  ["\nx", "up up home left", "|\nx"],
  ["one two", "home ctrl-right constructor", "one| two"],
])("edits %j with %s", (text, keys, expected) => {
  const { before, after } = keys.split(" ").reduce(Editor.press, Editor.of(text))
  assert.strictEqual(`${before}|${after}`, expected)
})

it("interrupts at once, and hands off or ends only after a capital Y", () => {
  const deck = open([row("api", { status: "working" }), row("web")])
  deck.press("S", "E", "y", "enter", "H", "escape", "E")
  deck.survey([row("web")])
  deck.press("Y")
  assert.deepStrictEqual(orders(deck), [
    ["api", { _tag: "Interrupt" }],
    ["api", { _tag: "End" }],
  ])
})

it("undoes only the snapshot whose plan was shown", () => {
  const deck = open([row("api")])
  deck.press("U", "Y")
  deck.send({ _tag: "UndoPreviewed", session: "web", result: Result.succeed({ snapshot: "no", plan: "other" }) })
  deck.send({
    _tag: "UndoPreviewed",
    session: "api",
    result: Result.succeed({ snapshot: "s1", plan: "restore a.txt" }),
  })
  assert.include(deck.screen(), "restore a.txt")
  deck.press("Y")
  assert.deepStrictEqual(orders(deck), [["api", { _tag: "Undo", snapshot: "s1" }]])
})

it("reopens or dismisses a lost session, and jumps to none", () => {
  const deck = open([row("a", { status: "lost" }), row("b", { status: "lost" }), row("c")])
  deck.press("enter", "x", "O")
  assert.deepStrictEqual(
    orders(deck).map(([id, { _tag }]) => `${_tag} ${id}`),
    ["Resume a", "Dismiss a", "Resume a", "Resume b"],
  )
  assert.isEmpty(deck.did("Jump"))
})

it("offers a session's project for a new task, and not its worktree", () => {
  const deck = open([row("api", { workingCopy: "/work/api/.claude/worktrees/otter" })])
  deck.press("N", "enter")
  assert.strictEqual(deck.did("Launch")[0].task.folder, "/work/api")
})

it("starts a task in a completed folder and a worktree, and keeps it if that fails", () => {
  const deck = open([row("api")])
  deck.press("N", "ctrl-u", "w")
  deck.send({ _tag: "Suggested", typed: "", folders: ["~/late"] })
  deck.send({ _tag: "Suggested", typed: "w", folders: ["~/src/web", "~/www"] })
  deck.press("tab", "tab")
  deck.type("Fix it")
  deck.press("tab", " ", "enter")
  const task = { folder: "~/src/web", prompt: "Fix it", inWorktree: true }
  deck.send({ _tag: "Started", task, result: Result.fail("tmux is not installed") })
  assert.include(deck.screen(), "Not started: tmux is not installed")
  deck.press("N", "enter", "N", "enter")
  assert.deepStrictEqual(
    deck.did("Launch").map((it) => it.task),
    [task, task, { folder: "/work/api", prompt: "", inWorktree: false }],
  )
})
