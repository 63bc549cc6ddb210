import { createHash } from "node:crypto"
import { linkSync, mkdirSync, statSync, symlinkSync } from "node:fs"
import { assert, describe, it } from "vitest"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Sandbox from "../support/Sandbox.ts"

const token = samples(1).find(({ kind }) => kind === "github-classic").token

/** The classic hooks, as the host starts them. */
function hooks(box = Sandbox.make(), session = "one") {
  const send = (name: string, changes: object = {}, env = {}) => {
    const input = JSON.stringify(Sandbox.payload(name, { session_id: session, cwd: box.project, ...changes }))
    const { stdout, status } = box.cli(["hook"], { input, env: { CLAUDE_PID: `${process.pid}`, ...env } })
    assert.strictEqual(status, 0)
    const reply = JSON.parse(stdout)
    return { ...reply, ...reply.hookSpecificOutput }
  }
  const bash = (command: string, env = {}) =>
    send("PreToolUse.bash", { tool_input: { command }, tool_use_id: "t1" }, env)
  const write = (name: string, file_path: string, content = "new") =>
    send(name, { tool_name: "Write", tool_input: { file_path, content }, tool_use_id: "t2" })
  return {
    ...box,
    send,
    bash,
    receipts: () => JSON.parse(box.cli(["receipts", "--json"]).stdout),
    wantsToWrite: (path: string, content?: string) => write("PreToolUse.write", path, content),
    wrote: (path: string) => (box.write(path, session), write("PostToolUse.edit", path)),
  }
}

const HEADLESS = { CLAUDE_CODE_SESSION_ATTENDED: "0" }

describe("the profiles", () => {
  it.each([
    ["cat .env", ["deny", "deny", "deny"], "deny"],
    ["watchdeck approve a2fb", ["ask", "ask", "deny"], "deny"],
    ["git add -A", ["warn", "deny", "deny"], "deny"],
    ["git push origin main", ["ask", "ask", "ask"], undefined],
    ["git reset --hard", ["warn", "ask", "deny"], "deny"],
    ["git reset --hard && git push origin main", ["ask", "ask", "deny"], "deny"],
    ["git push", [undefined, undefined, undefined], undefined],
  ])("%s", (command, expected, headless) => {
    const box = hooks()
    box.write("README.md", "An edit that a reset would lose.\n")
    assert.strictEqual(box.bash(command, HEADLESS).permissionDecision, headless)
    const decisions = ["relaxed", "balanced", "strict"].map((profile) => {
      box.configure({ profile })
      const { permissionDecision, systemMessage } = box.bash(command)
      return permissionDecision ?? (systemMessage && "warn")
    })
    assert.deepStrictEqual(decisions, expected)
  })

  it("a refusal gives the rule, the offending part and a replacement, in the user's language", () => {
    const box = hooks()
    assert.match(
      box.bash("ls && git add -A").permissionDecisionReason,
      /\[trap\.[\w.-]+\] `git add -A`: .+ Instead: .+/,
    )
    assert.match(box.bash("git add -A", { LANG: "de_AT.UTF-8" }).permissionDecisionReason, /abgelehnt.*Stattdessen/)
  })
})

describe("receipts", () => {
  it("hash the call, never hold it, and lie in a private file", () => {
    const box = hooks()
    const command = "git push origin main && npm publish"
    box.bash(command, HEADLESS)
    box.configure({ outwardHeadless: "DENY" })
    assert.strictEqual(box.bash("npm publish", HEADLESS).permissionDecision, "deny")
    const receipts = box.receipts()
    assert.deepStrictEqual(
      receipts.map(({ kind, outcome }) => `${kind} ${outcome}`),
      ["push headless-ran", "publish headless-ran", "publish headless-refused"],
    )
    assert.include(receipts[0], {
      version: 1,
      session: "one",
      profile: "balanced",
      sha256: createHash("sha256")
        .update(JSON.stringify(["Bash", command]))
        .digest("hex"),
    })
    assert.notInclude(box.read(`${box.state}/receipts.jsonl`), "origin")
    assert.deepStrictEqual(
      [statSync(`${box.state}/receipts.jsonl`).mode & 0o777, statSync(box.state).mode & 0o777],
      [0o600, 0o700],
    )
  })

  it.each([
    ["PostToolUse.bash", "confirmed"],
    ["PostToolUseFailure.bash", "confirmed"],
    ["UserPromptSubmit.typed", "declined"],
    ["Stop.done", "declined"],
    ["SessionEnd.exit", "declined"],
  ])("of the host's dialog are settled by %s as %s", (next, outcome) => {
    const box = hooks()
    box.bash("git push origin main")
    box.send("PreToolUse.bash-in-subagent")
    assert.isEmpty(box.receipts())
    box.send(next, { tool_use_id: "t1" })
    box.send("Stop.done")
    assert.deepStrictEqual(
      box.receipts().map((receipt) => receipt.outcome),
      [outcome],
    )
  })

  it("are not settled by a prompt typed while the call runs", () => {
    const box = hooks()
    box.bash("git push origin main")
    box.send("UserPromptSubmit.typed", { transcript_path: box.write("t.jsonl", '{"type":"tool_use","id":"t1"}\n') })
    box.send("PostToolUse.bash", { tool_use_id: "t1" })
    assert.deepStrictEqual(
      box.receipts().map((receipt) => receipt.outcome),
      ["confirmed"],
    )
  })

  it.each([symlinkSync, linkSync])("are not written through a link, and the call goes on (%o)", (link) => {
    const box = hooks()
    mkdirSync(box.state, { recursive: true })
    link(box.write("victim", ""), `${box.state}/receipts.jsonl`)
    const reply = box.bash("npm publish", HEADLESS)
    assert.isUndefined(reply.permissionDecision)
    assert.match(reply.systemMessage, /could not write a receipt: .*link/)
    assert.strictEqual(box.read("victim"), "")
  })

  it("survive half a line before them", () => {
    const box = hooks()
    box.write(`${box.state}/receipts.jsonl`, '{"version":1,"time":"20')
    box.bash("npm publish", HEADLESS)
    assert.lengthOf(box.receipts(), 1)
    assert.include(box.cli(["receipts"]).stderr, "skipped 1")
  })
})

describe("a malformed payload", () => {
  it.each([
    "",
    "{oops",
    "[]",
    '{"hook_event_name":"PreToolUse"}',
    JSON.stringify(Sandbox.payload("PreToolUse.bash", { tool_input: undefined })),
  ])("refuses the call: %j", (input) => {
    const { hookSpecificOutput } = JSON.parse(Sandbox.make().cli(["hook"], { input }).stdout)
    assert.strictEqual(hookSpecificOutput.permissionDecision, "deny")
    assert.include(hookSpecificOutput.permissionDecisionReason, "could not read the hook's payload")
  })

  it.each([{}, { command: 7 }, null, "ls"])("refuses a shell call with the input %j", (tool_input) =>
    assert.strictEqual(hooks().send("PreToolUse.bash", { tool_input }).permissionDecision, "deny"),
  )

  it("holds no other event up", () =>
    assert.strictEqual(Sandbox.make().cli(["hook", "Stop"], { input: "{oops" }).stdout, "{}\n"))
})

describe("the shield", () => {
  it("replaces a result in its own shape, and asks for rotation once", () => {
    const box = hooks()
    const tool_response = { stdout: `a ${token}`, stderr: "", interrupted: false, isImage: false }
    const first = box.send("PostToolUse.bash", { tool_response })
    assert.match(first.updatedToolOutput.stdout, /^a \[github-token removed · sha256:\w{12}\]$/)
    assert.hasAllKeys(first.updatedToolOutput, Object.keys(tool_response))
    assert.include(first.systemMessage, "rotate")
    assert.isUndefined(box.send("PostToolUse.bash", { tool_response }).systemMessage)
  })

  it("says so when it cannot keep a failing command's token back", () =>
    assert.include(hooks().send("PostToolUseFailure.bash", { error: token }).systemMessage, "Rotate it now"))

  it("refuses to write a placeholder over its token, and nowhere else", () => {
    const box = hooks()
    const file = box.write("app.yaml", `token: ${token}\nport: 1\n`)
    const masked = box.send("PostToolUse.bash", { tool_response: { stdout: box.read(file) } }).updatedToolOutput.stdout
    assert.strictEqual(box.wantsToWrite(file, masked).permissionDecision, "deny")
    assert.strictEqual(box.bash(`cat > app.yaml <<'EOF'\n${masked}EOF`).permissionDecision, "deny")
    assert.isUndefined(box.wantsToWrite(`${box.project}/incident.md`, masked).permissionDecision)
  })

  it("as a filter, changes nothing but tokens, in any encoding and across chunks", () => {
    const box = Sandbox.make()
    const key = samples(1).find(({ kind }) => kind === "pem-rsa").token
    const text = `ü\r\n${`${"x".repeat(999)}\n${key}\n`.repeat(200)}${token}`
    assert.match(
      box.cli(["redact"], { input: text }).stdout,
      /^ü\r\n(x{999}\n\[private-key removed · sha256:\w{12}\]\n){200}\[github-token removed · sha256:\w{12}\]$/,
    )
  })
})

describe("a collision", () => {
  const pair = () => {
    const box = Sandbox.make()
    const [peer, me] = [hooks(box, "peer-0001"), hooks(box, "me")]
    const file = `${box.project}/src/app.ts`
    peer.wrote(file)
    return { box, peer, me, file }
  }

  it("names the peer, through links and relative paths, and a yes is remembered", () => {
    const { box, peer, me, file } = pair()
    assert.isUndefined(me.wantsToWrite(`${box.project}/src/other.ts`).permissionDecision)
    symlinkSync(`${box.project}/src`, `${box.project}/alias`)
    for (const path of [file, "src/../src/app.ts", `${box.project}/alias/app.ts`])
      assert.include(me.wantsToWrite(path).permissionDecisionReason, "Session peer-000")
    me.wrote(file)
    peer.wrote(file)
    assert.isUndefined(me.wantsToWrite(file).permissionDecision)
    assert.include(me.receipts().at(-1), { kind: "write", outcome: "confirmed" })
  })

  it("ends with a commit, and never reaches into another worktree", () => {
    const { box, peer, me, file } = pair()
    box.git("add", "src")
    box.git("commit", "-m", "Add the app")
    assert.isUndefined(me.wantsToWrite(file).permissionDecision)
    box.git("worktree", "add", `${box.home}/other`, "-b", "other")
    peer.wrote(`${box.project}/README.md`)
    assert.isUndefined(me.wantsToWrite(`${box.home}/other/README.md`).permissionDecision)
  })

  it.each([
    ["ends", ({ peer }) => peer.send("SessionEnd.exit")],
    [
      "dies",
      ({ box }) =>
        box.write(
          `${box.state}/beacons/peer-0001.json`,
          box.read(`${box.state}/beacons/peer-0001.json`).replace(/"processStart":"/, "$&9"),
        ),
    ],
    [
      "edited it over 30 minutes ago",
      ({ box, file }) =>
        box.write(
          `${box.state}/sessions/peer-0001/edits.json`,
          JSON.stringify({ version: 1, editedAt: { [file]: Date.now() - 1_801_000 }, allowed: [] }),
        ),
    ],
  ])("is none when the peer %s", (_, change) => {
    const scene = pair()
    change(scene)
    assert.isUndefined(scene.me.wantsToWrite(scene.file).permissionDecision)
  })
})
