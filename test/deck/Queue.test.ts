import { it } from "@effect/vitest"
import * as Schema from "effect/Schema"
import { assert } from "vitest"
import * as SessionsView from "../../src/domain/approvals/SessionsView.ts"
import { ARMING_MS } from "../../src/domain/deck/RequestQueue.ts"
import * as Questions from "../../src/domain/guard/Questions.ts"
import { open, request, row, START, waiting } from "./Scene.ts"

const answers = (deck) => deck.did("Answer").map(({ card, answer }) => [card.request.id, answer])
const ALLOW = { _tag: "Allow" }

it("approves the oldest request, once", () => {
  const [old, young] = [request("api", "make one"), request("web", "make two")]
  const deck = open([waiting(young), waiting(old)])
  deck.wait(ARMING_MS)
  deck.press("y", "y")
  assert.deepStrictEqual(answers(deck), [[old.id, ALLOW]])
})

it("does not approve a request that appeared under the finger, nor with a key that is held down", () => {
  const asked = request("api", "make")
  const deck = open([row("api")])
  deck.wait(5000)
  deck.survey([waiting(asked)])
  for (let repeat = 0; repeat < 20; repeat++) {
    deck.wait(ARMING_MS - 1)
    deck.press("y")
  }
  assert.isEmpty(answers(deck))
  deck.wait(ARMING_MS)
  deck.press("y")
  assert.deepStrictEqual(answers(deck), [[asked.id, ALLOW]])
})

it.each(["y", "n enter"])("does not let %s land on the request that replaced the one being read", (keys) => {
  const deck = open([waiting(request("api", "ls"))])
  deck.survey([row("api")])
  deck.wait(2000)
  deck.survey([waiting(request("api", "make clean"))])
  deck.wait(60_000)
  deck.press(...keys.split(" "))
  assert.include(deck.screen(), "this is a different request")
  assert.isEmpty(answers(deck))
})

it("keeps a reason that was typed for a replaced request, and sends it at a second Enter", () => {
  const other = request("api", "make clean")
  const deck = open([waiting(request("api", "ls"))])
  deck.survey([waiting(other)])
  deck.wait(3000)
  deck.press(..."nlater".split(""))
  assert.include(deck.screen(), "A new request is in view. Reason: later")
  deck.press("enter")
  assert.include(deck.screen(), "Deny api. Reason: later")
  assert.isEmpty(answers(deck))
  deck.press("enter")
  assert.deepStrictEqual(answers(deck), [[other.id, { _tag: "Deny", reason: "later" }]])
})

it("shows every character of a long command before it approves", () => {
  const words = Array.from({ length: 300 }, (_, index) => `w${index}.`)
  const deck = open([waiting(request("api", words.join(" ")))])
  let seen = ""
  while (answers(deck).length === 0) {
    seen += deck.screen()
    deck.wait(ARMING_MS)
    deck.press("y")
  }
  assert.isEmpty(words.filter((word) => !seen.includes(word)))
})

it("approves nothing that is out of sight", () => {
  const deck = open([waiting(request("api", "make"))])
  deck.press("d")
  deck.wait(5000)
  deck.press("y")
  assert.include(deck.screen(), "$ make")
  deck.send({ _tag: "Resized", size: { columns: 20, rows: 5 } })
  deck.wait(5000)
  deck.press("y", "Y")
  deck.send({ _tag: "Paste", text: "y" })
  assert.isEmpty(answers(deck))
})

it("denies with a reason, and never reads the reason as commands when the request goes meanwhile", () => {
  const [first, second] = [request("api", "npm i"), request("web", "make")]
  const deck = open([waiting(first), waiting(second)])
  deck.press("n", ..."Use x".split(""), "backspace")
  deck.send({ _tag: "Paste", text: "pnpm\n" })
  deck.press("enter")
  assert.deepStrictEqual(answers(deck), [[first.id, { _tag: "Deny", reason: "Use pnpm" }]])

  deck.survey([waiting(second)])
  deck.press("n")
  deck.survey([waiting(request("web", "make again"))])
  deck.wait(5000)
  deck.press(..."why, quit!".split(""), "enter")
  assert.include(deck.screen(), "no longer waits. Nothing was sent.")
  assert.lengthOf(answers(deck), 1)
  assert.isEmpty(deck.did("Quit"))
})

it.each([
  ["another has taken its place", (deck, other) => deck.survey([waiting(other)])],
  ["none is left", (deck) => deck.survey([row("api")])],
  ["it is behind a panel", (deck) => deck.press("d")],
  ["it has just been approved", (deck) => (deck.wait(ARMING_MS), deck.press("y"))],
])("reads no letter of a reason as a command when %s", (_, happen) => {
  const other = request("web", "make")
  const deck = open([waiting({ ...request("api", "ls"), askedAt: 0 }), waiting(other)])
  happen(deck, other)
  const before = answers(deck).length
  for (const key of "nuse the other way, quickly") {
    deck.wait(ARMING_MS)
    deck.press(key)
  }
  assert.lengthOf(answers(deck), before)
  assert.isEmpty(["Quit", "Configure", "Reload"].flatMap(deck.did))
})

it("logs a request once that disappears for a moment", () => {
  const asked = request("api", "make", { askedAt: START })
  const deck = open([row("api")])
  for (const rows of [[waiting(asked)], [row("api")], [waiting(asked)]]) deck.survey(rows)
  assert.lengthOf(
    deck.model().log.filter(({ text }) => text === "waits on Bash: make"),
    1,
  )
})

it("answers each of the model's questions", () => {
  const options = [{ label: "Red" }, { label: "Green" }, { label: "Blue" }]
  const questions = [
    { question: "Which one?", options },
    { question: "Which ones?", options, multiSelect: true },
  ]
  const asked = request("api", "", { tool: "AskUserQuestion", input: { questions } })
  const deck = open([waiting(asked)])
  deck.press("y", "j", "enter", "3", "k", "k", " ")
  assert.match(deck.screen(), /2 of 2.*\[x\] Red.*\[ \] Green.*\[x\] Blue/s)
  deck.press("enter")
  assert.deepStrictEqual(answers(deck), [[asked.id, { _tag: "Choose", choices: [[1], [2, 0]] }]])
})

it("shows watchdeck's second question, and takes no double tap for its answer", () => {
  const deck = open([waiting(request("api", "git push", { hold: { lines: ["2 commits"], fingerprint: "f" } }))])
  deck.wait(ARMING_MS)
  deck.press("y")
  const [{ card, answer }] = deck.did("Answer")
  deck.send({
    _tag: "Answered",
    card,
    answer,
    outcome: { _tag: "AskAgain", lines: ["2 commits"], until: START + 30_000 },
  })
  deck.press("y")
  assert.match(deck.screen(), /a second time.*2 commits.*step 2 of 2/s)
  assert.lengthOf(answers(deck), 1)
  deck.wait(ARMING_MS)
  deck.press("y")
  assert.lengthOf(answers(deck), 2)
})

const guard = (session: string, ask: typeof Questions.first, subject: string, language = "en") =>
  request(session, "", {
    tool: "AskUserQuestion",
    input: { questions: [ask({ subject, findings: [], facts: ["2 commits"], language })] },
    hold: { lines: [], fingerprint: null },
  })

/** An older question waits in `api`, and `web` has just got the first of its two yeses. */
const afterFirstYes = (language = "en") => {
  const older = guard("api", Questions.single, "git reset --hard")
  const deck = open([waiting(older), waiting(guard("web", Questions.first, "git push origin main", language))])
  const sayYes = () => (deck.wait(ARMING_MS), deck.press("y"))
  deck.press("b")
  sayYes()
  deck.survey([waiting(older), row("web", { status: "working" })])
  return { deck, older, sayYes, asked: () => deck.did("Answer").map(({ card }) => card.request.session) }
}

it.each(["en", "de"])("keeps the view for the second question, so that both yeses go to one call (%s)", (language) => {
  const { deck, older, sayYes, asked } = afterFirstYes(language)
  assert.include(deck.screen(), "waiting for the second question")
  sayYes()
  assert.deepStrictEqual(asked(), ["web"])
  deck.survey([waiting(older), waiting(guard("web", Questions.second, "git push origin main", language))])
  assert.match(deck.screen(), />b web Guard \(2\/2\)/)
  sayYes()
  assert.deepStrictEqual(asked(), ["web", "web"])
})

it("confirms a push with two keys, and not with a double press or a key that is held", () => {
  const { deck, older } = afterFirstYes()
  deck.survey([waiting(older), waiting(guard("web", Questions.second, "git push origin main"))])
  for (let repeat = 0; repeat < 5; repeat++) {
    deck.press("y")
    deck.wait(ARMING_MS - 1)
  }
  assert.lengthOf(answers(deck), 1)
  deck.wait(ARMING_MS)
  deck.press("y")
  const yes = { _tag: "Choose", choices: [[Questions.YES]] }
  assert.deepStrictEqual(
    answers(deck).map(([, answer]) => answer),
    [yes, yes],
  )
})

it.each(["2", "j"])("still confirms one call with the keys of 0.2.0: y, %s, Enter, twice", (pick) => {
  const other = waiting(request("api", "make"))
  const deck = open([waiting({ ...guard("web", Questions.first, "git push"), askedAt: 0 }), other])
  const pickYes = () => ["y", pick, "enter"].forEach((key) => (deck.wait(ARMING_MS), deck.press(key)))
  pickYes()
  deck.survey([waiting(guard("web", Questions.second, "git push")), other])
  pickYes()
  assert.deepStrictEqual(
    deck.did("Answer").map(({ card }) => card.request.session),
    ["web", "web"],
  )
  assert.isEmpty(deck.did("Jump"))
})

it("offers the further options of watchdeck's question under A", () => {
  const deck = open([waiting(guard("web", (details) => Questions.second(details, true), "git push"))])
  assert.match(deck.screen(), /■ 1 guard.*y Confirm {2}n Cancel {2}A Confirm and trust/s)
  deck.wait(ARMING_MS)
  deck.press("A", "enter")
  assert.deepStrictEqual(answers(deck)[0][1], { _tag: "Choose", choices: [[Questions.TRUST]] })
})

it("does not take a model's copy of watchdeck's question for the real one", () => {
  const deck = open([waiting({ ...guard("web", Questions.first, "git push"), hold: null })])
  deck.wait(ARMING_MS)
  deck.press("y")
  assert.isEmpty(answers(deck))
  assert.notInclude(deck.screen(), "■")
})

it("says yes for good, or in a mode, only where that is offered and only after the delay", () => {
  const modes = [{ mode: "acceptEdits", label: "Accept edits" }]
  const deck = open([waiting(request("api", "make", { offers: { remember: "make:*", modes, takesText: false } }))])
  deck.press("A", "enter")
  assert.isEmpty(answers(deck))
  deck.wait(ARMING_MS)
  deck.press("A")
  assert.match(deck.screen(), /1 Yes, and don't ask again.*make:\*.*2 Accept edits/s)
  deck.press("2", "enter")
  assert.deepStrictEqual(answers(deck)[0][1], { _tag: "Allow", mode: "acceptEdits" })

  const plain = open([waiting(request("api", "make"))])
  plain.wait(ARMING_MS)
  plain.press("A")
  assert.include(plain.screen(), "only a plain answer")
})

it("answers a question in the user's own words", () => {
  const input = { questions: [{ question: "Which one?", options: [{ label: "Red" }, { label: "Green" }] }] }
  const offers = { remember: null, modes: [], takesText: true }
  const deck = open([waiting(request("api", "", { tool: "AskUserQuestion", input, offers }))])
  deck.press("y", "3", "enter")
  deck.type("just grey 1")
  deck.press("enter")
  assert.deepStrictEqual(answers(deck)[0][1], { _tag: "Choose", choices: [[]], texts: ["just grey 1"] })
})

it("does not give the second yes to another session when no second question comes", () => {
  const { deck, sayYes, asked } = afterFirstYes()
  deck.wait(10_000)
  assert.include(deck.screen(), "web asked no second question")
  sayYes()
  assert.deepStrictEqual(asked(), ["web"])
})

it("lists watchdeck's question by its command, and logs what was chosen", () => {
  const { deck, older } = afterFirstYes()
  const [{ card, answer }] = deck.did("Answer")
  deck.send({ _tag: "Answered", card, answer, outcome: { _tag: "Delivered", channel: "hook", isQueued: false } })
  assert.include(deck.screen(), 'web: chose "Yes" for Guard (1/2): git push origin main')
  assert.notMatch(deck.screen(), /AskUser|\\n/)
  assert.strictEqual(SessionsView.request(older), "Guard: git reset --hard")
})

it("goes on with the session that was just answered, and takes the selection along", () => {
  const [old, first, second] = [request("api", "one"), request("web", "two"), request("web", "three")]
  const deck = open([waiting(old), waiting(first, second)])
  const approve = (...left) => (deck.wait(ARMING_MS), deck.press("y"), deck.survey(left))
  deck.press("b")
  approve(waiting(old), waiting(second))
  assert.match(deck.screen(), /\$ three.*y approve  n/s)
  approve(waiting(old), row("web"))
  assert.match(deck.screen(), /\$ one.*y approve  n/s)
  assert.strictEqual(deck.model().selected, "api")
  deck.press("j")
  assert.match(deck.screen(), /y approve for api .*Enter jump to web/)
})

it("keeps a request's letter while others come and go", () => {
  const [first, second] = [request("api", "one"), request("web", "two")]
  const deck = open([waiting(first), waiting(second)])
  deck.survey([waiting(second), waiting(request("db", "three"))])
  deck.press("tab", "b")
  assert.include(deck.screen(), "$ two")
})

it("keeps what a rule approves out of the queue, and logs it", () => {
  const deck = open([row("api")])
  deck.survey([waiting(request("api", "git status"))], { _tag: "ByRule", rule: { line: 4 } })
  assert.notInclude(deck.screen(), "Queue")
  deck.press("l")
  assert.include(deck.screen(), "api approved by the rule in line 4: Bash: git status")
})

const KEYS = ["y", "y", "y", "n", "enter", "escape", "tab", "j", "k", "a", "d", "z", "?", " ", "R", "C", "A"] as const
const Move = Schema.Literals([...KEYS, "pause", "pause", "blink", "ask", "ask", "withdraw"])
const Moves = Schema.Array(Move).check(Schema.isMinLength(60))

it.prop(
  "approves only a request that has been on screen without a break for the whole arming time",
  { moves: Moves },
  ({ moves }) => {
    const deck = open([])
    let [pending, clock, since, shown] = [[], 0, 0, undefined]
    for (const [index, move] of moves.entries()) {
      const before = deck.did("Answer").length
      if (move === "ask") pending = [...pending, request(`s${index}`, `job-${index}.`)]
      if (move === "withdraw") pending = pending.slice(1)
      if (move === "ask" || move === "withdraw") deck.survey(pending.map((one) => waiting(one)))
      else if (move === "pause" || move === "blink") {
        clock += move === "pause" ? 800 : 300
        deck.wait(move === "pause" ? 800 : 300)
      } else deck.press(move)

      for (const { card, answer } of deck.did("Answer").slice(before)) {
        if (answer._tag !== "Allow") continue
        assert.strictEqual(card.request.input.command, shown)
        assert.isAtLeast(clock - since, ARMING_MS)
      }
      const current = /\$ (job-\d+\.)/.exec(deck.screen())?.[1]
      if (current !== shown) [shown, since] = [current, clock]
    }
  },
  { arbitrary: { seed: 1, runs: 60 } },
)
