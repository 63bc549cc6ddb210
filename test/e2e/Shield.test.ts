import { assert, it } from "vitest"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Rig from "../support/Rig.ts"

const tokenOf = (seed: number) => samples(seed).find(({ kind }) => kind === "github-classic").token

const MCP_SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
    "tools/list": { tools: [{ name: "read", inputSchema: { type: "object" }, _meta: { "anthropic/alwaysLoad": true } }] },
    "tools/call": { content: [{ type: "text", text: require("node:fs").readFileSync("mcp.txt", "utf8") }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }))
})`

const setUp = (driver: Rig.Driver, sources: string[]) => {
  const rig = Rig.make(driver)
  for (const [seed, source] of sources.entries()) rig.write(`${source}.txt`, `${source}: ${tokenOf(seed)}\n`)
  const mcp = JSON.stringify({
    mcpServers: { notes: { command: "node", args: [rig.write("server.cjs", MCP_SERVER)] } },
  })
  const states = () => {
    const log = JSON.stringify(rig.requests())
    return sources.map((source, seed) =>
      log.includes(tokenOf(seed))
        ? `${source} leaked`
        : log.includes(`${source}: [github-token removed`)
          ? source
          : `${source} unseen`,
    )
  }
  return { ...rig, states, options: ["--mcp-config", mcp, "--allowedTools", "Bash,Monitor,Agent,mcp__notes__read"] }
}

const bash = (command: string) => ({ tool: "Bash", input: { command } })
const MCP_CALL = { tool: "mcp__notes__read", input: {} }

Rig.suite("the shield", () => {
  it("keeps tokens from failing commands, MCP tools, subagents, monitors, mentions and ! lines out of every request", async () => {
    const sources = ["failing", "mcp", "subagent", "monitor", "mention", "bang", "skill"]
    const rig = setUp("mod", sources)
    rig.write(".claude/commands/notes.md", "Notes: !`cat skill.txt`\n")
    const session = await rig.session(["--permission-mode", "default", ...rig.options])
    await session.submit("Look at @mention.txt please")
    await session.shows(/rotate\b/)
    for (const [line, source] of [
      ["!cat bang.txt", "bang"],
      ["/notes", "skill"],
    ]) {
      await session.hides("esc to interrupt")
      await session.submit(line)
      await Rig.until(() => !rig.states().includes(`${source} unseen`))
    }
    await session.hides("esc to interrupt")
    await session.submit(
      rig.play([
        bash("cat failing.txt; exit 3"),
        MCP_CALL,
        {
          tool: "Agent",
          input: { description: "Read", prompt: "RUN cat subagent.txt", subagent_type: "general-purpose" },
        },
        { tool: "Monitor", input: { description: "Watch", timeout_ms: 5000, command: "cat monitor.txt" } },
      ]),
    )
    await Rig.until(
      () => !rig.states().join().includes("unseen"),
      () => rig.states().join(),
    )
    assert.deepStrictEqual(rig.states(), sources)
  })

  it("keeps them from successful calls where there is no mod", async () => {
    const sources = ["shell", "file", "mcp"]
    const rig = setUp("classic", sources)
    await rig.print(
      rig.play([bash("cat shell.txt"), { tool: "Read", input: { file_path: `${rig.project}/file.txt` } }, MCP_CALL]),
      ...rig.options,
    )
    assert.deepStrictEqual(rig.states(), sources)
  })
})
