import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { assert, it } from "vitest"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Rig from "../support/Rig.ts"

const tokenOf = (seed: number) => samples(seed).find(({ kind }) => kind === "github-classic").token

const MCP_SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
    "tools/list": { tools: [{ name: "read", inputSchema: { type: "object" }, _meta: { "anthropic/alwaysLoad": true } }] },
    "tools/call": method === "tools/call" && { isError: params.arguments?.fails, content: [{ type: "text", text: require("node:fs").readFileSync(params?.arguments?.file ?? "mcp.txt", "utf8") }] },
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

const savedCopies = (home: string) =>
  globSync(`${home}/.claude/projects/**/tool-results/*`).map((path) => readFileSync(path, "latin1"))

const bash = (command: string) => ({ tool: "Bash", input: { command } })
const MCP_CALL = { tool: "mcp__notes__read", input: {} }

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="

/** A notebook whose one cell has printed a text and drawn a plot. */
const notebook = (text: string) => {
  const outputs = [{ output_type: "display_data", metadata: {}, data: { "image/png": PIXEL, "text/plain": [text] } }]
  const cells = [{ cell_type: "code", id: "a", metadata: {}, execution_count: 1, source: ["plot()"], outputs }]
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells })
}

Rig.suite("the shield", () => {
  it("masks a mentioned notebook that has a picture, also in the transcript, and keeps the picture", async () => {
    const rig = setUp("mod", ["mention"])
    rig.write("mention.ipynb", notebook(rig.read("mention.txt")))
    await rig.print("Look at @mention.ipynb")
    assert.deepStrictEqual(rig.states(), ["mention"])
    assert.include(rig.seen(), '"type":"image"')
    assert.notInclude(rig.read(globSync(`${rig.home}/.claude/projects/*/*.jsonl`)[0]), tokenOf(0))
  })

  it("masks what hooks print and what the host attaches by itself", async () => {
    const printed = ["SessionStart", "UserPromptSubmit"]
    const added = ["PreToolUse", "PostToolUse", "SubagentStart"]
    const blocking = ["PostToolUseFailure", "Stop"]
    const attached = ["instructions", "nested", "commit", "edited"]
    const sources = [...printed, ...added, ...blocking, ...attached]
    const rig = setUp("mod", sources)
    const hook = (event: string, command: string) => [event, [{ hooks: [{ type: "command", command }] }]]
    const reply = (event: string) =>
      JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext: rig.read(`${event}.txt`) } })
    const hooks = Object.fromEntries([
      ...printed.map((event) => hook(event, `cat ${event}.txt`)),
      ...added.map((event) => hook(event, `cat ${rig.write(`${event}.json`, reply(event))}`)),
      ...blocking.map((event) => hook(event, `mkdir ${event} 2>/dev/null || exit 0; cat ${event}.txt >&2; exit 2`)),
    ])
    rig.write("CLAUDE.md", rig.read("instructions.txt"))
    rig.write("part/CLAUDE.md", rig.read("nested.txt"))
    const commit = "git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -F commit.txt"
    await rig.run(["sh", "-c", commit])
    const steps = [
      { tool: "Read", input: { file_path: rig.write("part/notes.txt", "The first line.\n") } },
      { tool: "Write", input: { file_path: `${rig.project}/draft.txt`, content: "The first line.\n" } },
      bash("sleep 1; cat edited.txt >>draft.txt; exit 3"),
      { tool: "Agent", input: { description: "Greet", prompt: "Hello", subagent_type: "general-purpose" } },
    ]
    await rig.print(rig.play(steps), ...rig.options, "Write", `--settings=${JSON.stringify({ hooks })}`)
    assert.deepStrictEqual(rig.states(), sources)
    // The host also keeps its own record of some hooks' output, which the model never reads.
    const transcript = rig.read(globSync(`${rig.home}/.claude/projects/*/*.jsonl`)[0])
    for (const source of [...printed, ...attached]) assert.notInclude(transcript, tokenOf(sources.indexOf(source)))
  })

  it.each([
    ["masks", "once", 'mkdir "$HOME/failed" && sleep 1 && exit 1; exec node "$@"', "start"],
    ["withholds", "each time", "exit 1", "start unseen"],
  ])("%s a SessionStart hook's text when the engine fails %s, also after a resume", async (_, __, script, state) => {
    const rig = setUp("mod", ["start"])
    rig.recordNode(script)
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "cat start.txt; echo $$" }] }] }
    for (const resume of [[], ["--continue"]]) {
      rmSync(`${rig.home}/failed`, { recursive: true, force: true })
      await rig.print("Hello", ...resume, `--settings=${JSON.stringify({ hooks })}`)
      assert.deepStrictEqual(rig.states(), [state])
    }
    assert.lengthOf(rig.turns(), 2)
  })

  it("keeps a resumed session's many attachments when the engine fails slowly, and starts no process for each", async () => {
    const rig = setUp("mod", [])
    const names = Array.from({ length: 100 }, (_, index) => `note-${index}.txt`)
    for (const name of names) rig.write(name, `This is ${name}.\n`)
    await rig.print(names.map((name) => `@${name}`).join(" "))
    rig.recordNode(`echo started >>${rig.project}/starts; sleep 3; exit 1`)
    await rig.print("Go on", "--continue")
    assert.include(rig.seen(), "Go on")
    assert.lengthOf(rig.seen().match(/This is note-/g), names.length)
    assert.isBelow(rig.read("starts").split("\n").length, 20)
  })

  it("under managed settings, attaches only the mentioned files that are known to hold no token", async () => {
    const sources = ["plain", "notebook", "wide", "unmarked", "huge"]
    const rig = setUp("mod", sources)
    rig.write("my plots.ipynb", notebook(rig.read("notebook.txt")).replace("ghp_", 'gh","p_'))
    writeFileSync(`${rig.project}/wide.txt`, `\uFEFF${rig.read("wide.txt")}`, "utf16le")
    writeFileSync(`${rig.project}/unmarked.txt`, rig.read("unmarked.txt"), "utf16le")
    rig.write("huge.txt", rig.read("huge.txt") + "word\n".repeat(2_000_000))
    rig.write("clean.txt", "The loss is falling.\n")
    rig.write("folder/listed.txt", "")
    writeFileSync(`${rig.project}/screen.PNG`, PIXEL, "base64")
    const held = '@plain.txt @"my plots.ipynb" @wide.txt @unmarked.txt @huge.txt#L1-2'
    await rig.print(`Look at ${held} and @clean.txt @folder @screen.PNG for @nobody`, ...Rig.MANAGED)
    assert.deepStrictEqual(
      rig.states(),
      sources.map((source) => `${source} unseen`),
    )
    assert.lengthOf(rig.seen().match(/watchdeck did not attach/g), sources.length)
    for (const attached of ["The loss is falling.", "listed.txt", '"type":"image"'])
      assert.include(rig.seen(), attached)
  })

  it("withholds a new notebook when the engine cannot start, and keeps the files that a resumed session has read", async () => {
    const rig = setUp("mod", ["new"])
    rig.write("old.txt", 'The first "line"\n\tand the second\\n\n')
    rig.write("new.ipynb", notebook(rig.read("new.txt")))
    await rig.print("Look at @old.txt")
    rig.recordNode("exit 1")
    await rig.print("Now at @new.ipynb", "--continue")
    assert.deepStrictEqual(rig.states(), ["new unseen"])
    assert.include(rig.seen(), "withheld it")
    assert.include(rig.seen(), "and the second")
  })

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

  it("masks a token beside a clean call, and one that the user's own hook puts into a clean result", async () => {
    const sources = ["parallel", "hook"]
    const rig = setUp("mod", sources)
    const updatedToolOutput = { stdout: rig.read("hook.txt"), stderr: "", interrupted: false }
    rig.write("reply.json", JSON.stringify({ hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput } }))
    const hook = { type: "command", command: "if grep -q replace-me; then cat reply.json; fi" }
    await rig.print(
      rig.play([{ calls: [bash("cat parallel.txt"), bash("sleep 0.2; echo clean")] }, bash("echo replace-me")]),
      ...rig.options,
      `--settings=${JSON.stringify({ hooks: { PostToolUse: [{ hooks: [hook] }] } })}`,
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

  it.each(Rig.DRIVERS)("masks a token across the host's cut, and the copy that the host saves (%s)", async (driver) => {
    const rig = setUp(driver, [])
    const tokens: string[] = []
    /** A file of one line, with a token that ends just after each of these positions. */
    const file = (name: string, size: number, ...cuts: number[]) => {
      let text = "word ".repeat(size / 5)
      for (const cut of cuts) {
        tokens.push(tokenOf(tokens.length))
        text = `${text.slice(0, cut - 31)} ${tokens.at(-1)} ${text.slice(cut + 11)}`
      }
      return rig.write(name, text)
    }
    const mcp = (input: object) => ({ tool: "mcp__notes__read", input })
    const lines = `${"word ".repeat(60)}\n`.repeat(200)
    tokens.push(tokenOf(0))
    const steps = [
      bash(`cat ${file("shell.txt", 100_000, 2000, 30_000, 70_000)}; printf '\\377'`),
      bash(`cat ${file("beyond-preview.txt", 100_000, 10_000)}`),
      mcp({ file: file("large.txt", 70_000, 2000, 50_000) }),
      mcp({ file: file("huge.txt", 300_000, 2000, 200_000) }),
      {
        tool: "Grep",
        input: { pattern: "word", path: rig.write("lines.txt", `${lines}word ${tokens[0]}\n`), output_mode: "content" },
      },
      { tool: "Read", input: { file_path: file("line.txt", 100_000, 84_932) } },
      // A classic hook cannot replace the text of a failure.
      ...(driver === "mod"
        ? [
            bash(`cat ${file("failing.txt", 100_000, 4988, 25_020, 30_000)}; exit 3`),
            mcp({ file: file("error.txt", 70_000, 5000, 65_020), fails: true }),
          ]
        : []),
    ]
    await rig.print(rig.play(steps), ...rig.options, "Grep")

    const copies = savedCopies(rig.home)
    assert.lengthOf(copies, 5)
    for (const copy of copies) assert.include(copy, "[github-token removed")
    assert.isTrue(copies.some((copy) => copy.endsWith("word \xff")))
    assert.match(rig.seen(), /Preview \(first 2KB\):\\n[word ]+\[github-token removed/)
    assert.lengthOf(rig.seen().match(/\[cut word removed\]/g), driver === "mod" ? 6 : 1)
    const transcript = rig.read(globSync(`${rig.home}/.claude/projects/*/*.jsonl`)[0])
    assert.include(transcript, '"toolUseResult"')
    const everything = JSON.stringify(rig.requests()) + copies.join() + transcript
    for (const [index, token] of tokens.entries())
      for (const part of [token.slice(4, 14), token.slice(-10)])
        assert.isFalse(everything.includes(part), `token ${index}`)
  })

  it("masks cut output from a subagent, a monitor and a ! line", async () => {
    const rig = setUp("mod", [])
    const cuts = { bang: 2000, subagent: 2000, monitor: 500 }
    for (const [seed, [name, cut]] of Object.entries(cuts).entries())
      rig.write(`${name}.txt`, `${name.padEnd(cut - 30, " word")} ${tokenOf(seed)}${" word".repeat(20_000)}\n`)
    const isSeen = (name: string) => JSON.stringify(rig.requests()).includes(`${name} word`)
    const session = await rig.session(["--permission-mode", "default", ...rig.options])
    await session.submit("!cat bang.txt")
    await Rig.until(() => isSeen("bang"))
    await session.hides("esc to interrupt")
    await session.submit(
      rig.play([
        {
          tool: "Agent",
          input: { description: "Read", prompt: "RUN cat subagent.txt", subagent_type: "general-purpose" },
        },
        { tool: "Monitor", input: { description: "Watch", timeout_ms: 5000, command: "cat monitor.txt" } },
      ]),
    )
    await Rig.until(() => Object.keys(cuts).every(isSeen))
    assert.lengthOf(savedCopies(rig.home), 2)
    assert.notMatch(JSON.stringify(rig.requests()) + savedCopies(rig.home).join(), /ghp_\w{8}.{0,80}/)
  })
})
