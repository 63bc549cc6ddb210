/** The model driven by intents alone, as a front end without a terminal would drive it. */
import { assert, it } from "vitest"
import * as FirstModel from "../../src/domain/deck/FirstModel.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import { ARMING_MS } from "../../src/domain/deck/RequestQueue.ts"
import * as KeyBindings from "../../src/domain/deck/tui/KeyBindings.ts"
import * as Update from "../../src/domain/deck/Update.ts"
import { request, row, START, waiting } from "./Scene.ts"

function open(rows) {
  let now = START
  let model = FirstModel.from(
    { now, home: "/home/dev", cwd: "/work", isDemo: false, setup: Model.UNREAD },
    { rows, skipped: 0 },
  )
  const actions = []
  const send = (_tag: string, fields = {}) => {
    const [next, ...more] = Update.update(model, { _tag, ...fields }, now)
    model = next
    actions.push(...more)
  }
  const did = (tag: string) => actions.filter(({ _tag }) => _tag === tag)
  return {
    send,
    did,
    seen: () => ({ serial: model.focus.serial }),
    wait: (ms: number) => void (now += ms),
    answers: () => did("Answer").map(({ card, answer }) => [card.request.session, answer._tag]),
  }
}

it("approves a request only after it has been shown for the whole delay", () => {
  const { send, seen, wait, answers } = open([waiting(request("api", "make"))])
  wait(60_000)
  send("Approve", seen())
  send("Shown", seen())
  wait(ARMING_MS - 1)
  send("Approve", seen())
  send("Shown", seen())
  wait(ARMING_MS)
  send("Moved")
  send("Approve", seen())
  assert.isEmpty(answers())
  send("Shown", seen())
  wait(ARMING_MS)
  send("Approve", seen())
  assert.deepStrictEqual(answers(), [["api", "Allow"]])
})

it("applies no intent to another request than the one that it names", () => {
  const { send, seen, wait, answers } = open([waiting(request("api", "ls")), waiting(request("web", "make"))])
  const old = seen()
  send("Select", { session: "web", keepsFocus: false })
  send("Shown", old)
  wait(ARMING_MS)
  send("Approve", seen())
  send("Shown", seen())
  wait(ARMING_MS)
  send("Approve", old)
  send("Deny", old)
  send("Submit", { text: "no" })
  assert.isEmpty(answers())
})

it("sends a reason to the request for which the prompt was opened", () => {
  const { send, seen, answers } = open([waiting(request("api", "ls")), waiting(request("web", "make"))])
  send("Deny", seen())
  send("Select", { session: "web", keepsFocus: false })
  send("Submit", { text: "no" })
  assert.deepStrictEqual(answers(), [["api", "Deny"]])
})

it("takes a confirmation only while its own prompt is open", () => {
  const { send, seen, did, answers } = open([waiting(request("api", "make"))])
  send("Submit", { text: "no" })
  send("Deny", seen())
  send("Choose", { choices: [[0]] })
  send("ConfirmYolo")
  send("ToggleYolo")
  send("Cancel")
  send("ConfirmYolo")
  assert.isEmpty([...answers(), ...did("SetYolo")])
  send("ToggleYolo")
  send("ConfirmYolo")
  assert.isTrue(did("SetYolo")[0].isOn)
})

it("jumps to the selected session", () => {
  const { send, did } = open([row("api"), row("web")])
  send("Select", { session: "web", keepsFocus: false })
  send("Jump")
  assert.strictEqual(did("Jump")[0].row.id, "web")
})

it("binds no key twice, and gives the requests the letters that are left", () => {
  const keys = Object.values(KeyBindings.BINDINGS).flatMap((group) => group.flatMap(([bound]) => bound))
  assert.deepStrictEqual(keys, [...new Set(keys)])
  assert.isNotEmpty(KeyBindings.LETTERS)
  assert.isEmpty(KeyBindings.LETTERS.filter((letter) => keys.includes(letter)))
})
