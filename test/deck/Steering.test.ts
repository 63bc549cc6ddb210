/** Writing to sessions, giving them orders, and starting and reopening them. */
import * as Result from "effect/Result"
import { assert, it } from "vitest"
import * as Replies from "../../src/domain/deck/Replies.ts"
import * as Editor from "../../src/domain/deck/tui/Editor.ts"
import { open, request, row, waiting } from "./Scene.ts"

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
  assert.include(deck.screen(), "Not sent to api. It has ended. R")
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
