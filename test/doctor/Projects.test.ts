import { rmSync } from "node:fs"
import { assert, it } from "vitest"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as Brief from "../../src/domain/handoff/Brief.ts"
import { KEY, machine, repository } from "../memory/Machine.ts"
import * as Sandbox from "../support/Sandbox.ts"

const findings = (box, wanted: string) =>
  JSON.parse(box.cli(["doctor", "--json"]).stdout)
    .findings.filter(({ check }) => check === wanted)
    .map(({ level, summary }) => `${level} ${summary}`)
    .join("\n")

it("reports each project's last brief and last failure", () => {
  const box = Sandbox.make()
  const lastFailure = { at: Date.now(), reason: "no answer", isShown: true }
  box.write(`${box.home}/.claude/handoffs/-one/latest.md`, "# Goal\nShip it\n")
  box.write(`${box.state}/handoff/-two/mode.json`, JSON.stringify({ isOn: null, failures: 1, retryAt: 0, lastFailure }))
  assert.match(
    findings(box, "handoff"),
    /^green -one: last brief \w+ ago\nyellow -two: a handoff failed .*: no answer$/,
  )
})

it("names a project by its folder, and takes no snapshot for a brief", () => {
  const box = Sandbox.make()
  const brief = { id: "a", at: Date.now(), content: "facts", session: null, terminal: null, head: null, body: "Facts" }
  const file = (kind) =>
    box.write(`${box.home}/.claude/handoffs/${ProjectSlug.of(box.project)}/a.md`, Brief.encode({ ...brief, kind }))
  file("snapshot")
  assert.strictEqual(findings(box, "handoff"), "green No brief yet.")
  file("manual")
  const { stdout } = box.cli(["doctor"])
  assert.include(stdout, "~/project: last brief")
  assert.notInclude(stdout, box.home)
})

it("tries the state folder also where there is no find", () => {
  const box = Sandbox.make()
  const report = JSON.parse(box.cli(["doctor", "--json"], { env: { PATH: `${box.home}/empty` } }).stdout)
  assert.include(
    report.findings.find(({ check }) => check === "state"),
    { level: "green" },
  )
})

it("reports each project's last sync, and a failed one", () => {
  const remote = repository()
  const box = machine(remote.url)
  box.app.write("MEMORY.md", "- a\n")
  box.cli(["memory", "init", remote.url])
  assert.include(findings(box, "memory"), `green ${KEY}: synced `)
  box.app.write("new.md", "new\n")
  rmSync(remote.url, { recursive: true })
  box.cli(["memory", "sync"])
  assert.match(findings(box, "memory"), /^yellow The last sync failed.*\nyellow .*not yet synced: 1$/)
})
