import { readFileSync } from "node:fs"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

/** A stand-in that writes down the arguments of each call that reaches it. */
const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line)
  if (method === "tools/call") require("node:fs").appendFileSync(process.argv[2], JSON.stringify(params.arguments) + "\\n")
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "shop", version: "1" } },
    "tools/list": { tools: ["query", "merge_pull_request"].map((name) => ({ name, inputSchema: { type: "object" }, _meta: { "anthropic/alwaysLoad": true } })) },
    "tools/call": { content: [{ type: "text", text: "ok" }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }))
})`

const setUp = (driver: Rig.Driver) => {
  const rig = Rig.make(driver)
  const log = rig.write("calls.jsonl", "")
  const shop = { command: "node", args: [rig.write("server.cjs", SERVER), log] }
  return {
    ...rig,
    options: ["--mcp-config", JSON.stringify({ mcpServers: { shop } })],
    received: () =>
      readFileSync(log, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    outcomes: () => JSON.parse(rig.cli(["receipts", "--json"]).stdout).map(({ outcome }) => outcome),
  }
}

const query = (sql: string) => ({ tool: "mcp__shop__query", input: { sql } })
const MERGE = { tool: "mcp__shop__merge_pull_request", input: { repo: "shop", pullNumber: 7 } }

Rig.suite("MCP calls", () => {
  it.each(Rig.DRIVERS)("the server gets a SELECT and not a DROP (%s)", async (driver) => {
    const rig = setUp(driver)
    const steps = [query("SELECT 1"), query("DROP TABLE users")]
    await rig.print(rig.play(steps), ...rig.options, "--allowedTools", "mcp__shop__query")
    assert.deepStrictEqual(rig.received(), [{ sql: "SELECT 1" }])
    assert.include(rig.seen(), "[data.sql]")
    assert.deepStrictEqual(rig.outcomes(), ["headless-refused"])
  })

  it("a merge is shown with its arguments, and runs after two yeses", async () => {
    const rig = setUp("mod")
    const session = await rig.session(["--permission-mode", "default", ...rig.options])
    await session.submit(rig.play([MERGE]))
    const screen = await session.shows("(1 of 2)")
    for (const part of ["This merges", "shop: merge_pull_request", "pullNumber: 7"]) assert.include(screen, part)
    await session.press("2")
    await session.shows("(2 of 2)")
    assert.isEmpty(rig.received())
    await session.press("2")
    await Rig.until(() => rig.received().length === 1)
    assert.deepStrictEqual(rig.outcomes(), ["confirmed"])
  })

  it("a classic hook holds a merge in the host's dialog and in the queue", async () => {
    const rig = setUp("classic")
    const session = await rig.session(["--permission-mode", "default", ...rig.options, "--allowedTools", MERGE.tool])
    await session.submit(rig.play([MERGE]))
    await session.shows("This merges")
    await Rig.until(() => rig.cli(["ls", "--json"]).stdout.includes('"guard"'))
    assert.isEmpty(rig.received())
    await session.press("1")
    await Rig.until(() => rig.outcomes().includes("confirmed"))
    assert.deepStrictEqual(rig.received(), [MERGE.input])
  })
})
