import { assert, describe, it } from "@effect/vitest"
import * as Schema from "effect/Schema"
import * as Transcript from "../../src/domain/claude/Transcript.ts"
import * as BriefFacts from "../../src/domain/handoff/BriefFacts.ts"
import * as BriefParts from "../../src/domain/handoff/BriefParts.ts"
import * as BriefPreview from "../../src/domain/handoff/BriefPreview.ts"
import * as ClaudeArguments from "../../src/domain/handoff/ClaudeArguments.ts"
import * as Prompts from "../../src/domain/handoff/Prompts.ts"
import * as SlashCommand from "../../src/domain/handoff/SlashCommand.ts"
import * as TranscriptSummary from "../../src/domain/handoff/TranscriptSummary.ts"
import * as Verification from "../../src/domain/handoff/Verification.ts"
import { call, draft, jsonl, REPLY, said, token, typed, VERDICT } from "./Samples.ts"

const summarise = (text: string) =>
  text.split("\n").flatMap(Transcript.entries).reduce(TranscriptSummary.add, TranscriptSummary.empty)

const at = (cwd: string, copy?: object) => ({ project: "/p", cwd, copy, otherCopies: [] })

describe("the model's drafts", () => {
  it("takes the last whole one", () => {
    assert.deepStrictEqual(BriefParts.bestDraft(REPLY), { text: draft(), isWhole: true })
    assert.strictEqual(BriefParts.bestDraft(`${REPLY}<draft>## Goal\nbroke off`).text, draft())
  })

  it.each([
    draft(),
    `\`\`\`markdown\n${draft()}\n\`\`\``,
    draft().replace(/## (.*)/g, "**$1**"),
    draft().replace(/## (.*)\n/g, "$1: "),
    draft().replace(/## /g, "### 1. ").toUpperCase(),
  ])("accepts the five parts in another layout (%#)", (text) => assert.isTrue(BriefParts.bestDraft(text).isWhole))

  it.each(["", "done", draft().replace("## Blockers", "## Misc"), draft("")])(
    "sees a missing or empty part (%#)",
    (text) => assert.isFalse(BriefParts.bestDraft(text).isWhole),
  )

  it("reads a verdict out of prose, and none out of nonsense", () => {
    const verdict = Verification.fromReply(`Here it is:\n\`\`\`json\n${VERDICT}\n\`\`\``)
    assert.include(Verification.toMarkdown(verdict), "- State: insufficient. Which half?")
    for (const reply of ["", "fine", '{"goal":{"ok":true}}']) assert.isUndefined(Verification.fromReply(reply))
  })
})

describe("the cut", () => {
  const Size = Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 20_000 }))
  it.prop(
    "keeps within the limit, with the next actions whole",
    { goal: Size, state: Size, facts: Size, extra: Size },
    ({ goal, state, facts, extra }) => {
      const next = `## Next steps\n${"n".repeat(700)}\n### Later\n\`\`\`sh\n# a comment\n\`\`\``
      const brief = `# T\n## Goal\n${"g".repeat(goal)}\n## State\n${"😀".repeat(state)}\n${next}\n## Facts\n${"f".repeat(facts)}`
      const cut = BriefParts.shorten(1000 + extra, brief)
      return cut.length <= 1000 + extra && cut.includes(next) && cut.includes("## Facts") && cut.isWellFormed()
    },
    { arbitrary: { seed: 1, runs: 200 } },
  )

  it("keeps the start of a text that has no headings", () =>
    assert.strictEqual(BriefParts.shorten(100, "x".repeat(500)), `${"x".repeat(99)}…`))
})

describe("the facts", () => {
  it("are exact", () => {
    const known = summarise(
      jsonl(
        typed("Build it"),
        call("Edit", { file_path: "/p/a.ts" }),
        call("Write", { file_path: "/p/refused.ts" }, "denied", true),
        call("TaskCreate", { subject: "Lexer" }, "Task #1 created successfully"),
        call("TaskCreate", { subject: "Parser" }, "Task #2 created successfully"),
        call("TaskUpdate", { taskId: "1", status: "completed" }),
        call("TaskUpdate", { taskId: "2", status: "in_progress" }),
        call("Bash", { command: "npm test" }, "Exit code 1\n## 2 failed", true),
        call("Bash", { command: "rm -r /" }, "watchdeck refused this", true),
        { type: "attachment", attachment: { type: "queued_command", prompt: "And add docs" } },
        { ...typed("a subagent's task"), isSidechain: true },
        typed("<command-name>/watchdeck:handoff</command-name>"),
        typed(Prompts.continueFrom("/x.md")),
        { type: "user", message: { content: "[Request interrupted by user]" } },
      ) + '{"type":"user","mess',
    )
    assert.strictEqual(
      BriefFacts.toMarkdown(at("/p", { root: "/p", branch: "main", head: "abc1234", uncommitted: ["M a.ts"] }), known),
      [
        "## Facts\nWorking directory `/p`\nBranch `main`, HEAD abc1234\nThe files below are relative to `/p`.",
        "### Uncommitted files\n- `M a.ts`",
        "### Files edited, latest first\n- `a.ts`",
        "### Open todos\n- Parser (in progress)",
        "### Last failing command\n> $ npm test\n> Exit code 1\n> ## 2 failed",
        "### The user's last request\n> And add docs",
      ].join("\n\n"),
    )
  })

  it("take a todo list whole, and note a command that has passed since", () => {
    const todos = [{ content: "Docs", status: "pending" }]
    const make = { command: "make" }
    const known = summarise(
      jsonl(call("TodoWrite", { todos }), call("Bash", make, "Exit code 2", true), call("Bash", make)),
    )
    assert.match(BriefFacts.toMarkdown(at("/p"), known), /Not a git repository[^]*- Docs[^]*It has passed since/)
  })

  it("carry the user's last request through any number of handoffs", () => {
    const facts = (...rows: Array<object>) => BriefFacts.toMarkdown(at("/p"), summarise(jsonl(...rows)))
    const restored = (brief: string) => ({
      type: "attachment",
      attachment: {
        type: "hook_additional_context",
        content: [`${Transcript.RESTORED_OPENING}\n${brief}\n\n## Verification`],
      },
    })
    const first = facts(typed("Build it\n\nand test it"))
    assert.strictEqual(facts(restored(facts(restored(first))), typed(Prompts.continueFrom("/x.md"))), first)
    assert.notInclude(facts(restored(first), typed("Stop")), "Build it")
  })

  it("never cut a token in half, where the shield would miss it", () =>
    assert.notInclude(TranscriptSummary.excerpt(summarise(jsonl(said(`${"x ".repeat(1990)}${token()}`)))), "ghp_"))

  it("keep the start of a long text without spaces", () =>
    assert.include(summarise(jsonl(typed("解析".repeat(3000)))).requests[0], "解析".repeat(1000)))
})

describe("the preview of a brief", () => {
  it.each([
    [draft(), "Ship the parser.", "Write the lexer test."],
    [
      "**Goal:** Fix\nthe \x1b[31mbuild\n\nMore.\n**Next steps**\n- [x] Done\n- [ ] Run `make`\n- Later",
      "Fix the build.",
      "Run `make`.",
    ],
    ["## Ziel\nÜbersetzen\n## Nächste Schritte\n### Zuerst\n1) **Testen**\n2) Bauen", "Übersetzen.", "Testen."],
    ["## Facts\n### Open todos\n- Lexer\n- Docs\n\n### The user's last request\n> Build it", "Build it.", "Lexer."],
    ["## Facts\n### Open todos\nNone.\n\n### The user's last request\nNone.", "", ""],
    [draft("long ".repeat(99)), `${"long ".repeat(20).slice(0, 99)}…`, "Write the lexer test."],
  ])("has its goal and its first open action (%#)", (body, goal, next) =>
    assert.deepStrictEqual(BriefPreview.of(body), { goal, next }),
  )
})

describe("/bypass-handoff", () => {
  it.each([
    ["2h", 7200, ""],
    ["1h30m deep in a refactor", 5400, "deep in a refactor"],
    ["1,5 Stunden", 5400, ""],
    ["45 MIN: 3 more tests", 2700, "3 more tests"],
    ["2h 3 files left", 7200, "3 files left"],
  ])("reads %s", (args, seconds, reason) =>
    assert.deepStrictEqual(SlashCommand.bypass(args), { _tag: "For", ms: seconds * 1000, reason }),
  )

  it.each(["2", "soon", "-1h", "0m", "8d", "1h30", "2 weeks"])("refuses %s", (args) =>
    assert.strictEqual(SlashCommand.bypass(args)._tag, "Wrong"),
  )

  it("is told from other prompts", () => {
    assert.deepStrictEqual(SlashCommand.parse("/watchdeck:bypass-handoff OFF"), { name: "bypass-handoff", args: "OFF" })
    for (const prompt of ["/handoffs", "run /handoff"]) assert.isUndefined(SlashCommand.parse(prompt))
  })
})

describe("a relaunch keeps the options, less those that resume or give a prompt", () => {
  it.each([
    ["--model opus hello", "--model opus"],
    ["hello --verbose -c", "--verbose"],
    ["--resume abc --fork-session --session-id=x --effort=high hello", "--effort=high"],
    ["-r --add-dir a b --dangerously-skip-permissions hello", "--add-dir a b --dangerously-skip-permissions"],
    ["-cd -rabc -w feature", "-d"],
    ["--append-system-prompt -c --next-year x -- --resume", "--append-system-prompt -c --next-year x"],
  ])("%s", (before, after) =>
    assert.strictEqual(ClaudeArguments.again(before.split(" "), "go").join(" "), `${after} -- go`),
  )
})
