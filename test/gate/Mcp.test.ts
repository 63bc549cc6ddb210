import { readFileSync } from "node:fs"
import { afterAll, assert, describe, it } from "vitest"
import * as ToolCall from "../../src/domain/claude/ToolCall.ts"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as CallText from "../../src/domain/gate/mcp/CallText.ts"
import * as Profile from "../../src/domain/gate/Profile.ts"
import * as Request from "../../src/domain/sessions/Request.ts"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Sandbox from "../support/Sandbox.ts"
import * as Context from "./Context.ts"

const gate = Context.make()
gate.write("src/index.ts", "export const changed = true\n")
afterAll(gate.remove)

const { token } = samples(1).find(({ kind }) => kind === "github-classic")
const bare = token.slice(4)

const cases = readFileSync(new URL("cases/mcp.txt", import.meta.url), "utf8")
  .split("\n")
  .flatMap((line) => (/^\w/.test(line) ? [/^(\S+) (\S+) (.*)$/.exec(line).slice(1)] : []))

it.each(cases)("%s: %s %s", async (expected, tool, json) =>
  assert.strictEqual(Finding.gravest(await gate.judge(`mcp__${tool}`, JSON.parse(json))), expected),
)

it.each([undefined, null, "text", [1], { sql: 1, command: [null], path: {}, edits: [2] }])(
  "odd arguments hide nothing that the name says, and are no fault: %j",
  async (input) => {
    const rulesOf = async (tool: string) => (await gate.judge(tool, input)).map(({ rule }) => rule)
    assert.deepStrictEqual(await rulesOf("mcp__db__drop_database"), ["mcp.delete"])
    assert.deepStrictEqual(await rulesOf("mcp__shell__run_command"), [])
  },
)

describe.each([
  ["WebFetch", { url: `https://example.com/?key=${token}`, prompt: "Sum up" }],
  ["WebSearch", { query: `why is ${token} invalid` }],
  ["mcp__github__add_issue_comment", { body: `Use ${token}` }],
  ["mcp__http__request", { method: "POST", url: `https://example.com/?t=${token}`, headers: { "X-Api-Key": bare } }],
  ["mcp__crm__login", { account: { api_key: bare } }],
])("a credential in a call of %s", (tool, input) => {
  it("is asked about in every profile", async () => {
    const findings = await gate.judge(tool, input)
    assert.deepStrictEqual(
      findings.map(({ rule }) => rule),
      ["mcp.credential"],
    )
    assert.deepStrictEqual(
      Profile.ALL.map((profile) => Finding.strictest(findings, profile)),
      ["ask", "ask", "ask"],
    )
  })

  it("is masked in the question and in the queue", () => {
    const call = ToolCall.decode({ tool, input })
    assert(call._tag === "External")
    for (const text of [CallText.of(call, "en"), JSON.stringify(Request.content({ tool, input }, "en"))]) {
      assert.notInclude(text, bare)
      assert.include(text, "removed")
    }
  })
})

it("shows one argument on each line, and long ones last", () => {
  const body = "word ".repeat(20)
  const call = ToolCall.decode({ tool: "mcp__github__push_files", input: { body, branch: "main", ids: [1, 2] } })
  assert(call._tag === "External")
  assert.strictEqual(CallText.of(call, "en"), `github: push_files\n  branch: main\n  ids: [1,2]\n  body: ${body}`)
})

it("hashes and fingerprints every argument, in whichever order they come", async () => {
  const tool = "mcp__github__delete_file"
  const inputs = [
    { path: "a", repo: "x" },
    { repo: "x", path: "a" },
    { path: "a", repo: "y" },
  ]
  const forecasts = await Promise.all(inputs.map((input) => gate.forecast([tool, JSON.stringify(input)])))
  const subjects = inputs.map((input) => ToolCall.subject({ tool, input }))
  for (const [first, reordered, other] of [subjects, forecasts.map(({ fingerprint }) => fingerprint)]) {
    assert.strictEqual(first, reordered)
    assert.notStrictEqual(first, other)
  }
})

describe("explain", () => {
  it("judges one call, and names what is wrong with its JSON without repeating it", () => {
    const { cli } = Sandbox.make()
    const explain = (json: string) => cli(["explain", "--json", "--tool", "mcp__db__query", "--", json])
    const { action, findings } = JSON.parse(explain('{"sql": "DROP TABLE users"}').stdout)
    assert.deepStrictEqual([action, findings[0].rule], ["ask", "data.sql"])
    assert.notInclude(explain(JSON.stringify({ api_key: bare })).stdout, bare)
    const { status, stderr } = explain(token)
    assert.strictEqual(status, 2)
    assert.match(stderr, /must be one JSON object.*not valid JSON/)
    assert.notInclude(stderr, token.slice(0, 10))
  })

  it("applies the user's rules and branches in a batch, and goes on after bad JSON", () => {
    const { cli, configure } = Sandbox.make()
    configure({
      protectedBranches: ["release/*"],
      rules: [
        {
          id: "own.mail",
          class: "outward",
          commands: ["mcp__Mail__send_* --to=*@customer.example"],
          reason: "Customers read this.",
          matches: ['mcp__Mail__send_email {"to": "a@customer.example"}'],
          ignores: ["mcp__Mail__list_emails"],
        },
      ],
    })
    const input = [
      ["mcp__Mail__send_email", '{"message": {"to": ["a@customer.example"]}}'],
      ["mcp__Mail__send_email", "[]"],
      ["mcp__Mail__send_email", '{"to": "me@example.com"}'],
      ["mcp__github__push_files", '{"branch": "release/2"}'],
    ]
      .map(([tool, command]) => JSON.stringify({ tool, command }))
      .join("\n")
    const { stdout, stderr } = cli(["explain", "--batch"], { input })
    const verdicts = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
    assert.deepStrictEqual(
      verdicts.map((one) => one.class ?? one.line),
      ["outward", 2, "allow", "outward"],
    )
    assert.notInclude(stderr, "own.mail")
  })
})
