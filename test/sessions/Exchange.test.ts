import { readFileSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import * as SessionsView from "../../src/domain/approvals/SessionsView.ts"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as Text from "../../src/domain/base/Text.ts"
import * as HookPayload from "../../src/domain/claude/HookPayload.ts"
import * as Prompts from "../../src/domain/handoff/Prompts.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as LocalConversations from "../../src/programs/conversation/LocalConversations.ts"
import { Conversations } from "../../src/programs/sessions/Conversations.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as World from "../../src/services/test/World.ts"
import * as Scene from "../approvals/Scene.ts"
import * as Rows from "../conversation/Rows.ts"
import * as Sandbox from "../support/Sandbox.ts"

const prompted = (text: string, origin?: string) => ({ _tag: "Prompted", text, origin })
const answered = (reply: string) => ({ _tag: "TurnEnded", outcome: "answered", reply })
const MARKS = `${Scene.STATE}/read/marks.json`

const after = Effect.fnUntraced(function* (...events) {
  const scene = Scene.make()
  const session = scene.session("one", { driver: "mod" })
  for (const event of events) yield* session.observe(event)
  return { scene, session, row: yield* session.row }
})

describe("a session's task", () => {
  it.effect.each([
    [prompted("Fix the tests"), "Fix the tests"],
    [prompted("Fix it\nand push", "plugin"), "Fix it\nand push"],
    [{ _tag: "Queued", text: "Use pnpm", origin: "composer" }, "Use pnpm"],
    [prompted("<command-name>/review</command-name>\n<command-args>12</command-args>"), "/review 12"],
    [prompted("yes, go on"), "Add a cart"],
    [prompted("Option 2."), "Add a cart"],
    [prompted("Ja, bitte weiter!"), "Add a cart"],
    [prompted(""), "Add a cart"],
    [prompted("/handoff now"), "Add a cart"],
    [prompted("<task-notification>\n<summary>Done</summary>"), "Add a cart"],
    [prompted("<bash-stdout>hi</bash-stdout>"), "Add a cart"],
    [prompted("Check the build", "scheduled-trigger"), "Add a cart"],
    [prompted(Prompts.continueFrom("/brief.md"), "plugin"), "Add a cart"],
  ])("after %j is %j", ([event, task]) =>
    Effect.map(after(prompted("Add a cart"), event), ({ row }) => assert.strictEqual(row.task, task)),
  )

  it.effect("comes back with the last reply from the live branch of a resumed session", () =>
    Effect.gen(function* () {
      const log = Rows.transcript()
      log.prompt("Add a cart")
      log.reply("Shall I?")
      log.prompt("yes")
      const kept = log.reply("Added.")
      log.prompt("Taken back")
      log.reply("Taken back too")
      log.rewindTo(kept)
      log.prompt("ok")
      log.reply("API Error: 500", { isApiErrorMessage: true })
      const { layer } = World.make({ files: { "/t.jsonl": log.text() }, identity: { transcript: "/t.jsonl" } })
      const resumed = Effect.andThen(OwnBeacon.observe({ _tag: "Started", source: "resume" }), OwnBeacon.read)
      assert.include(yield* Effect.provide(resumed, layer), { task: "Add a cart", lastReply: "Added." })
    }),
  )
})

describe("what a beacon keeps of a turn", () => {
  it.effect("has both ends of a long reply, and no part of a token that lay across a cut", () =>
    Effect.gen(function* () {
      const token = Rows.token()
      const long = `Start ${"a ".repeat(185)}${token} ${"b ".repeat(900)}${token} ${"c ".repeat(280)}Shall I push?`
      const { scene, row } = yield* after(prompted(long), answered(long))
      assert.match(row.lastReply, /^Start .*….*Shall I push\?$/)
      for (const part of [token.slice(0, 12), token.slice(-12)]) assert.notInclude(scene.stored(), part)
    }),
  )

  it.effect("gives up what was said before its paths, and stays within the limit", () =>
    Effect.gen(function* () {
      const { row } = yield* after(prompted("界".repeat(999)), answered(`${"\x01😀".repeat(999)}Why?`))
      for (const length of [10, 900, 1750]) {
        const [cwd, transcript] = ["/c".padEnd(length, "c"), "/t".padEnd(length, "t")]
        const fitted = Beacon.fit({ ...row, cwd, transcript })
        assert.isAtMost(Text.byteLength(Stored.encode(fitted)), Beacon.MAX_BYTES)
        assert.include(fitted, { cwd, transcript })
        if (length < 1000) assert.isTrue(fitted.lastReply.endsWith("Why?") && fitted.lastReply.isWellFormed())
      }
    }),
  )

  it.effect("shows a failure and a declined call until the owner's next prompt", () =>
    Effect.gen(function* () {
      const refused = { _tag: "ToolRefused", call: Scene.bash("cd a\nrm b") }
      const { scene, session, row } = yield* after(refused, HookPayload.event(Sandbox.payload("StopFailure.api-error")))
      assert.deepEqual(row.refusal, { why: "declined", call: "Bash: cd a ↵ rm b" })
      assert.include(SessionsView.table(yield* scene.list, 0), "API Error: 400 scripted failure")
      yield* session.observe(prompted("<task-notification>"))
      assert.containsAllKeys(yield* session.row, ["refusal"])
      yield* session.observe(prompted("yes"))
      assert.doesNotHaveAnyKeys(yield* session.row, ["refusal", "failure", "repliedAt"])
    }),
  )
})

describe("an unread reply", () => {
  it.effect("is read for every deck once it is marked, until the next one", () =>
    Effect.gen(function* () {
      const { scene, session } = yield* after(prompted("Go"), answered("Done."))
      const deck = yield* scene.follow
      assert.isTrue((yield* deck.preview).rows[0].isUnread)
      const services = Layer.provide(LocalConversations.layer, Sessions.layer)
      yield* Conversations.use(({ markRead }) => markRead("one")).pipe(Effect.provide(services), scene.inDeck)
      deck.report(MARKS)
      assert.notOk((yield* deck.latest).list.rows[0].isUnread)
      assert.notOk((yield* session.row).isUnread)
      yield* session.observe(answered("One more thing."))
      assert.isTrue((yield* session.row).isUnread)
      yield* session.observe(prompted("Go"))
      yield* session.observe({ _tag: "TurnEnded", outcome: "interrupted", reply: "I will" })
      assert.notOk((yield* session.row).isUnread)
    }),
  )

  it.effect.each([
    [readFileSync(`${Sandbox.ROOT}/test/fixtures/read-1/marks.json`, "utf8"), false],
    ["{oops", true],
  ])("with the stored marks %j: %s", ([marks, isUnread]) =>
    Effect.gen(function* () {
      yield* TestClock.setTime(1798580560316)
      const { scene, session } = yield* after(answered("Done."))
      scene.put(MARKS, marks)
      assert.strictEqual(Boolean((yield* session.row).isUnread), isUnread)
    }),
  )
})

describe("a session with a background subagent", () => {
  const started = [prompted("Go"), { _tag: "SubagentStarted", agent: "a" }, answered("Started.")]

  it.effect("works without a break until the turn after the subagent has ended", () =>
    Effect.gen(function* () {
      const { session } = yield* after(...started)
      for (const step of [
        session.host("busy"),
        TestClock.adjust("1 hour"),
        session.observe({ _tag: "Tick" }),
        session
          .observe({ _tag: "Waiting", on: "permission" })
          .pipe(Effect.andThen(session.observe({ _tag: "Resumed", isBusy: true }))),
        session.observe({ _tag: "SubagentStopped", agent: "a" }),
        session.host("idle"),
        session.observe({ _tag: "Resumed", isBusy: false }),
        session.observe({ _tag: "Tick" }),
        session.host("busy"),
        session.observe(prompted("<task-notification>")),
      ]) {
        yield* Effect.andThen(TestClock.adjust(100), step)
        assert.deepEqual([(yield* session.row).status, (yield* session.row).isUnread], ["working", undefined])
      }
      yield* session.observe(answered("Done."))
      assert.include(yield* session.row, { status: "idle", isUnread: true })
    }),
  )

  it.effect.each([
    ["its end starts no turn", (session) => session.observe({ _tag: "SubagentStopped", agent: "a" })],
    ["it is stopped without an event", (session) => session.host("idle")],
  ])("becomes idle if %s", ([, stop]) =>
    Effect.gen(function* () {
      const { session } = yield* after(...started)
      yield* Effect.andThen(TestClock.adjust(100), stop(session))
      yield* TestClock.adjust(3000)
      assert.include(yield* session.row, { status: "idle", isUnread: true })
    }),
  )

  it.effect.each([
    ["Stop.background-agent-running", [], "working"],
    ["Stop.done", [{ _tag: "SubagentStarted", agent: "missed its stop" }], "idle"],
  ])("follows the host's own list in %s", ([name, before, status]) =>
    Effect.map(after(...[before].flat(), HookPayload.event(Sandbox.payload(name))), ({ row }) =>
      assert.include(row, { status, lastReply: "The answer is now 42." }),
    ),
  )
})

it("a request's summary marks a line break, apart from a backslash and an n", () => {
  const line = SessionsView.request({ ...Scene.bash("printf 'a\\n'\nls"), fidelity: "exact" })
  assert.strictEqual(line, "Bash: printf 'a\\n' ↵ ls")
})

it.effect("ls names the machine of a remote row, after the columns that scripts know", () =>
  Effect.gen(function* () {
    const { row } = yield* after(prompted("Add \x1b[31ma cart"))
    const list = { rows: [row, { ...row, id: "two@box", staleSince: 0 }], skipped: 0 }
    const [head, , remote] = SessionsView.table(list, 60_000).split("\n")
    assert.match(head, /^ID +PROJECT +BRANCH +STATUS +FOR +CONTEXT +ACTIVITY +MACHINE +TASK$/)
    assert.match(remote, /^two .* box \(stale 1m\) +Add a cart$/)
    assert.notInclude(SessionsView.table({ rows: [row], skipped: 0 }, 0), "MACHINE")
    assert.include(SessionsView.json(list)[1], { id: "two", machine: "box", stale: true })
  }),
)
