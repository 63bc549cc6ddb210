import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Answer from "../../src/domain/approvals/Answer.ts"
import * as Outcome from "../../src/domain/approvals/Outcome.ts"
import * as Suggestions from "../../src/domain/approvals/Suggestions.ts"
import * as Answering from "../../src/programs/approvals/Answering.ts"
import * as Scene from "./Scene.ts"

const RULE = {
  type: "addRules",
  rules: [{ toolName: "Bash", ruleContent: "npm test *" }],
  behavior: "allow",
  destination: "localSettings",
}
const FOLDER = { type: "addDirectories", directories: ["/opt"], destination: "session" }
const MODE = { type: "setMode", mode: "acceptEdits", destination: "session" }
const REMEMBER = { _tag: "Allow", remembers: true } as const
const NOT_OFFERED = Outcome.refused("not-offered")

const asked = Effect.fnUntraced(function* (call) {
  const scene = Scene.make()
  const session = scene.session()
  yield* session.observe({ _tag: "Prompted", text: "" })
  const { request, decision } = yield* session.ask(call)
  return { request, decision, give: (answer) => Scene.finish(scene.inDeck(Answering.deliver(request, answer))) }
})

it("names exactly what a lasting yes allows, and offers nothing that it cannot name", () => {
  const label = (suggestions: unknown, mask = (text: string) => text) =>
    Suggestions.offers({ tool: "Bash" }, suggestions, mask).remember
  assert.strictEqual(label([FOLDER, MODE]), "access to /opt for this session")
  assert.deepStrictEqual(Suggestions.lasting([FOLDER, MODE]), [FOLDER])
  assert.strictEqual(label([MODE]), "all file edits and common file commands for this session")
  for (const unknown of [undefined, [], [{ ...MODE, mode: "bypassPermissions" }], [RULE, { type: "removeRules" }]])
    assert.isNull(label(unknown))
  assert.isNull(label([RULE], (text) => text.replace("test", "[masked]")))
})

it.effect("grants a lasting permission only when the answer asks for it", () =>
  Effect.gen(function* () {
    for (const [answer, more] of [
      [REMEMBER, { updatedPermissions: [RULE] }],
      [Answer.allow, {}],
    ]) {
      const { give, decision } = yield* asked({ ...Scene.bash("npm test"), suggestions: [RULE] })
      yield* give(answer)
      assert.deepStrictEqual(yield* decision, { behavior: "allow", ...more })
    }
  }),
)

it.effect("refuses what a request does not offer", () =>
  Effect.gen(function* () {
    assert.deepStrictEqual(yield* (yield* asked(Scene.bash("npm test"))).give(REMEMBER), NOT_OFFERED)
    const plan = yield* asked({ tool: "ExitPlanMode", input: {}, suggestions: [MODE] })
    for (const answer of [REMEMBER, { _tag: "Allow", mode: "bypassPermissions" }])
      assert.deepStrictEqual(yield* plan.give(answer), NOT_OFFERED)
    const own = yield* asked(Scene.question("watchdeck"))
    assert.deepStrictEqual(yield* own.give({ _tag: "Choose", choices: [[]], texts: ["B"] }), NOT_OFFERED)
  }),
)

it.effect("sends no key for a lasting yes once a subagent's hook has stopped waiting", () =>
  Effect.gen(function* () {
    const { give, decision } = yield* asked({ ...Scene.bash("npm test", "agent"), suggestions: [RULE] })
    assert.isUndefined(yield* decision)
    assert.deepStrictEqual(yield* give(REMEMBER), NOT_OFFERED)
  }),
)

it.effect("takes the owner's words in place of an option, or beside several", () =>
  Effect.gen(function* () {
    const both = { _tag: "Choose", choices: [[0]], texts: ["C"] }
    assert.deepStrictEqual(yield* (yield* asked(Scene.question())).give(both), Outcome.refused("needs-choices"))
    const { give, decision } = yield* asked(Scene.question("Database", true))
    yield* give(both)
    assert.deepStrictEqual((yield* decision).updatedInput.answers, { "Which?": "A, C" })
  }),
)
