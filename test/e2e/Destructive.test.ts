import { existsSync } from "node:fs"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

Rig.suite("destructive and tamper", () => {
  it.each(Rig.DRIVERS)(
    "keep work and settings where nobody can be asked, and let build output go (%s)",
    async (driver) => {
      const rig = Rig.make(driver)
      const config = rig.configure({ profile: "balanced" })
      const [draft, output] = [rig.write("notes/draft.md", "draft\n"), rig.write("dist/a.js", "\n")]
      const steps = [
        { tool: "Bash", input: { command: "rm -rf notes" } },
        { tool: "Bash", input: { command: "git clean -fd" } },
        { tool: "Write", input: { file_path: `${rig.project}/.watchdeck.json`, content: "{}" } },
        { tool: "Bash", input: { command: `echo {} > ${config}` } },
        { tool: "Bash", input: { command: "rm -rf dist" } },
      ]
      await rig.print(rig.play(steps), "--allowedTools", "Bash", "Write")
      assert.match(rig.seen(), /files\.delete-tree[^]*not committed[^]*git\.discard-changes[^]*tamper\.files/)
      assert.deepStrictEqual([draft, output, `${rig.project}/.watchdeck.json`].map(existsSync), [true, false, false])
      assert.include(rig.read(config), "balanced")
    },
  )

  it("hold a script that the session writes and then runs", async () => {
    const rig = Rig.make()
    rig.configure({ profile: "balanced" })
    const draft = rig.write("notes/draft.md", "draft\n")
    const content = '#!/bin/sh\ncd "$(dirname "$0")"\nrm -rf notes\n'
    const steps = [
      { tool: "Write", input: { file_path: `${rig.project}/tidy.sh`, content } },
      { tool: "Bash", input: { command: "sh tidy.sh" } },
    ]
    await rig.print(rig.play(steps), "--allowedTools", "Bash", "Write")
    assert.match(rig.seen(), /files\.delete-tree[^]*Line 3 of tidy\.sh runs: rm -rf notes/)
    assert.deepStrictEqual([draft, `${rig.project}/tidy.sh`].map(existsSync), [true, true])
  })

  it("ask once in a session, and delete only after a yes", async () => {
    const rig = Rig.make()
    rig.configure({ profile: "balanced" })
    const draft = rig.write("notes/draft.md", "draft\n")
    const session = await rig.session(["--permission-mode", "default", "--allowedTools", "Bash"])
    await session.submit("RUN rm -rf notes")
    assert.include(await session.shows("1. Cancel"), "not committed")
    assert.isTrue(existsSync(draft))
    await session.press("2")
    await Rig.until(() => !existsSync(draft))
  })
})
