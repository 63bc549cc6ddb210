import { existsSync, symlinkSync } from "node:fs"
import { basename } from "node:path"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

const ALLOWED = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"]

Rig.suite("two sessions", () => {
  it.each(Rig.DRIVERS)("meet each collision, also after a /clear (%s)", async (driver) => {
    const rig = Rig.make(driver)
    rig.configure({ profile: "balanced" })
    const bash = (command: string) => ({ tool: "Bash", input: { command } })
    const rows = () => JSON.parse(rig.cli(["ls", "--json"]).stdout)
    // The peer works in a worktree. Its server has a name of its own, and ends with the test's home folder.
    const [tree, server] = [`${rig.project}/tree`, `${basename(rig.home)}-srv`]
    rig.git("worktree", "add", tree, "-b", "tree")
    symlinkSync("/bin/sh", `${rig.home}/${server}`)
    const serve = `${rig.home}/${server} -c 'while [ -d ${rig.home} ]; do sleep 1; done' >/dev/null 2>&1 &`

    const peer = await rig.session(ALLOWED, { cwd: tree })
    await peer.submit(
      rig.play([
        bash("echo stashed >> README.md && git stash -q"),
        { tool: "Write", input: { file_path: `${tree}/notes.txt`, content: "theirs" } },
        bash("echo theirs > shell.txt"),
        bash(serve),
        { text: "All set." },
      ]),
    )
    await peer.shows("All set.")
    const [{ id: before }] = rows()
    await peer.submit("/clear")
    const { id, pid } = await Rig.until(() => rows().find((row) => row.id !== before && row.guarded))
    await Rig.until(() => existsSync(`${rig.state}/sessions/${id}/edits.json`))

    const me = await rig.session(ALLOWED)
    const { name } = rows().find((row) => row.id === id)
    const collisions = [
      ["git -C tree switch -c mine", "has uncommitted edits in this working copy: notes.txt"],
      ["git stash pop", "made the stash entry stash@{0}"],
      ["git worktree remove tree", "is running in"],
      [`pkill -x ${server}`, "started process"],
      [`kill ${pid}`, "This would stop session"],
      ["echo mine > tree/shell.txt", "edited shell.txt"],
    ]
    for (const [command, reason] of collisions) {
      await me.submit(`RUN ${command}`)
      const question = (await me.shows(/esc to cancel/i)).replace(/[\s│]+/g, " ")
      assert.include(question, reason)
      assert.include(question, `${id.slice(0, 8)} (${name}, tmux ${peer.pane})`)
      await me.press("Escape")
      await me.hides(/esc to (cancel|interrupt)/i)
    }
    assert.strictEqual(rig.read("tree/shell.txt"), "theirs\n")
    assert.include(rig.git("stash", "list"), "WIP on tree")

    await me.submit("RUN git stash apply")
    await me.shows(/esc to cancel/i)
    await me.press(driver === "mod" ? "2" : "1")
    await Rig.until(() => rig.read("README.md").includes("stashed"))
  })
})
