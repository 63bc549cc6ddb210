import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

Rig.suite("what a session said and did", () => {
  it.each(Rig.DRIVERS)("reaches ls and show (%s)", async (driver) => {
    const rig = Rig.make(driver)
    const start = (...args: string[]) =>
      rig.terminal([
        "CLAUDE_CODE_ENABLE_TODO_TOOLS=1",
        ...["claude", ...rig.plugins, "--permission-mode", "default", ...args],
        ...["--allowedTools", "Write,Agent,Bash(sed *),Bash(git *),Bash(sh wait.sh)"],
      ])
    const json = (...args: string[]) => JSON.parse(rig.cli([...args, "--json"]).stdout)
    const becomes = (test: (row) => unknown) =>
      Rig.until(
        () => json("ls").find(test),
        () => `${String(test)} in ${JSON.stringify(json("ls"))}\n${session.screen()}`,
      )
    rig.write("wait.sh", "until [ -e go ]; do sleep 0.1; done")
    const session = await start()
    await session.shows(/^❯/m)
    const { id } = await becomes((row) => row.guarded)
    const beacon = () => JSON.parse(rig.read(`${rig.state}/beacons/${id}.json`))

    const reply = `Here is the plan. ${"Détails. ".repeat(300)}2 tests still fail`
    rig.write(`${rig.home}/replies.json`, JSON.stringify([{ match: "<task-notification>", text: reply }]))
    const waits = rig.play([{ tool: "Bash", input: { command: "sh wait.sh" } }])
    const task = rig.play([
      { tool: "TaskCreate", input: { subject: "Rename it", description: "" } },
      { tool: "Write", input: { file_path: `${rig.project}/new.txt`, content: "one\n" } },
      { tool: "Bash", input: { command: "sed -i s/project/shop/ README.md" } },
      { tool: "Bash", input: { command: "git commit -qm Rename README.md" } },
      { tool: "Agent", input: { description: "Look around", subagent_type: "general-purpose", prompt: waits } },
      { text: "A subagent is on it." },
    ])
    await session.submit(task)
    const busy = await becomes((row) => row.lastReply === "A subagent is on it.")
    assert.include(busy, { status: "working", task, unread: false, machine: null, stale: false })
    const shown = json("show", id, "--diff")
    assert.deepEqual(shown.todos, [{ text: "Rename it", status: "pending" }])
    assert.deepEqual(shown.runningSubagents, [{ type: "general-purpose", description: "Look around" }])
    assert.sameMembers(shown.files, [`${rig.project}/new.txt`, `${rig.project}/README.md`])
    assert.sameMembers(
      shown.diff.flatMap(({ rows }) => rows.map(({ mark, text }) => mark + text)),
      ["-# project", "+# shop", "+one"],
    )

    // Its status has not changed since the prompt, so it was never idle before the last reply.
    const { since } = beacon()
    rig.write("go", "")
    const last = await Rig.until(() => {
      const now = beacon()
      if (now.lastReply.endsWith("2 tests still fail")) return now
      assert.include(now, { status: "working", since })
    })
    assert.include(last, { status: "idle", task })
    await becomes((row) => row.status === "idle" && row.unread)
    await Rig.until(() => json("show", id).lastReply === reply)
    assert.isTrue(json("ls")[0].unread)
    assert.include(rig.cli(["show", id]).stdout, "2 tests still fail")
    assert.isFalse(json("ls")[0].unread)

    await session.submit("RUN touch declined")
    await becomes((row) => row.pending.length === 1)
    await session.press("Escape")
    const declined = await becomes((row) => row.refusal)
    assert.deepEqual(declined.refusal, { why: "declined", call: "Bash: touch declined" })

    const failing = rig.play([{ status: 400 }])
    await session.submit(failing)
    const failed = await becomes((row) => row.status === "error")
    assert.include(failed, { failure: "API Error: 400 scripted failure", refusal: null, unread: true, task: failing })

    await session.submit("/exit")
    await Rig.until(() => json("ls").length === 0)
    await start("--resume", id)
    const resumed = await Rig.until(() => json("ls").find((row) => row.guarded))
    assert.include(resumed, { task: failing, lastReply: last.lastReply, unread: false })
  })
})
