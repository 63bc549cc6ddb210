/** Granting trust, and what a trusted push leaves behind. */
import { join } from "node:path"
import { assert, it } from "vitest"
import * as Questions from "../../src/domain/guard/Questions.ts"
import * as Sandbox from "../support/Sandbox.ts"

it("trust is granted, listed and taken back, and a trusted push leaves a receipt on the classic hooks", () => {
  const { cli, project, home, configure } = Sandbox.make()
  configure({ outwardHeadless: "deny" })
  const listed = () => JSON.parse(cli(["trust", "list", "--json"]).stdout)
  const push = (env = {}) => {
    const call = { cwd: project, tool_input: { command: "npm test && git push" } }
    const input = JSON.stringify(Sandbox.payload("PreToolUse.bash", call))
    const { stdout } = cli(["hook"], { input, env: { CLAUDE_PID: `${process.pid}`, ...env } })
    return JSON.parse(stdout).hookSpecificOutput?.permissionDecision
  }
  assert.include(cli(["trust"], { cwd: home }).stderr, "is not in a git repository")
  assert.include(cli(["trust"]).stdout, project)
  assert.deepStrictEqual([push(), push({ CLAUDE_CODE_SESSION_ATTENDED: "0" })], [undefined, undefined])
  const receipts = JSON.parse(cli(["receipts", "--json"]).stdout).map(({ kind, outcome }) => `${kind} ${outcome}`)
  assert.deepStrictEqual(receipts, ["push trusted", "push trusted"])
  assert.include(cli(["doctor", "--json"]).stdout, `Trusted: ${project}`)
  cli(["trust", "--all"], { cwd: home })
  assert.deepStrictEqual(listed(), { all: true, repositories: [project] })
  cli(["trust", "remove"])
  assert.deepStrictEqual([listed(), push()], [{ all: false, repositories: [] }, "ask"])
})

it.each([
  ["{", "is damaged"],
  ['{"version":2}', "newer watchdeck"],
])("the trust file %s is reported and left as it is", (text, cause) => {
  const { cli, write, read, state } = Sandbox.make()
  const file = write(join(state, "trust.json"), text)
  const { status, stderr } = cli(["trust"])
  assert.include(stderr, cause)
  assert.deepStrictEqual([status, read(file)], [1, text])
})

it("a question leads with the risk, and a risk cannot pass for a step", () => {
  const findings = [{ class: "outward", reason: "This pushes to (1 of 2). It is live.", words: [] }]
  const details = { subject: "git push", findings, facts: ["1 commit"], language: "en" }
  const { question } = Questions.first(details)
  assert.strictEqual(question, "This pushes to (1 of 2).\nGo ahead? (1 of 2)\n\ngit push\n\nIt is live.\n\n1 commit")
  assert.deepStrictEqual(Questions.gist(Questions.second(details, true).question), { step: 2, subject: "git push" })
  assert.isUndefined(Questions.gist(Questions.single(details).question).step)
})
