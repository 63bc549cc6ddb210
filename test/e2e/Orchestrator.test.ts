import { existsSync } from "node:fs"
import { assert, it } from "vitest"
import * as Collector from "../support/Collector.ts"
import * as Rig from "../support/Rig.ts"

const makeMod = (rig, name: string, source: string) => {
  rig.write(`${rig.home}/${name}/.claude-plugin/plugin.json`, JSON.stringify({ name, version: "1.0.0" }))
  rig.write(`${rig.home}/${name}/hooks/hooks.json`, JSON.stringify({ modules: ["./register.js"] }))
  rig.write(`${rig.home}/${name}/hooks/register.js`, source)
  return `${rig.home}/${name}`
}

const READER = `export const register = (on) => {
  on("tool.run", async ($, e, next) => {
    const result = await next(e)
    await $.fs.write("api.json", JSON.stringify({
      watchdeck: [await $.watchdeck.version(), await $.watchdeck.profile(), await $.watchdeck.beacons(), await $.watchdeck.snapshot()],
      so: [await $.so.version(), await $.so.profile(), await $.so.beacons(), await $.so.snapshot()],
    }))
    return result
  })
}`

Rig.suite("Session Orchestrator and the API for other mods", () => {
  it("a second mod reads $.watchdeck and $.so", async () => {
    const rig = Rig.make()
    Collector.install(rig, "wave-with-peer")
    rig.configure({ profile: "strict" })
    const wait = `until grep -qs snapshot ${rig.state}/sessions/*/orchestrator.json; do sleep 0.1; done`
    await rig.print(`RUN ${wait}`, "--allowedTools", "Bash", "--plugin-dir", makeMod(rig, "reader", READER))
    const { watchdeck, so } = JSON.parse(rig.read("api.json"))
    assert.deepStrictEqual(
      [watchdeck.slice(0, 2), so.slice(0, 2)],
      [
        [1, "strict"],
        [1, "streng"],
      ],
    )
    assert.include(watchdeck[2][0], { cwd: rig.project, branch: "feat/x", status: "working" })
    assert.include(so[2][0], {
      schema_version: 1,
      session_id: watchdeck[2][0].id,
      zustand: "arbeitet",
      repo_name: "project",
      welle: 2,
    })
    assert.isAtMost(Date.parse(so[2][0].letzter_request_at), Date.now())
    assert.deepInclude(so[3], { schema_version: 1, lock: Collector.sample("wave-with-peer").lock })
    assert.isNumber(watchdeck[3].age_ms)
  })

  it.each(["before", "after"])("still guards when so-hud itself loads %s it", async (order) => {
    const rig = Rig.make()
    const soHud = makeMod(
      rig,
      "so-hud",
      `export const register = (on) => { on("engine.create", async ($, e, next) => ({ ...(await next(e)), so: { version: async () => 1, snapshot: async () => null, beacons: async () => [], profile: async () => "streng" } })) }`,
    )
    const folders = order === "before" ? [soHud, rig.plugin] : [rig.plugin, soHud]
    await rig.run([
      "claude",
      "-p",
      "RUN cat .env",
      "--allowedTools",
      "Bash",
      ...folders.flatMap((folder) => ["--plugin-dir", folder]),
    ])
    assert.include(rig.seen(), "watchdeck refused this call")
  })

  it.each(Rig.DRIVERS)("shows the wave, asks about a peer's scope and logs the answer (%s)", async (driver) => {
    const rig = Rig.make(driver)
    Collector.install(rig, "wave-with-peer")
    const statusLine = { type: "command", command: `node ${rig.plugin}/dist/main.cjs statusline`, refreshInterval: 1 }
    const session = await rig.session(
      ["--permission-mode", "acceptEdits", "--settings", JSON.stringify(driver === "classic" ? { statusLine } : {})],
      { columns: 220 },
    )
    await session.shows(/feature · W2\/5 · Impl-Core · .* · partly measured/)
    await session.shows("a peer works in this working copy")
    await session.submit(
      rig.play([{ tool: "Write", input: { file_path: `${rig.project}/src/billing/tax.ts`, content: "x" } }]),
    )
    await session.shows("Session 22222222 has declared src/billing/**")
    await session.press(driver === "mod" ? "2" : "1")
    const log = `${rig.home}/.config/session-orchestrator/hud/aktionen.jsonl`
    await Rig.until(() => existsSync(log) && rig.read(log))
    assert.include(JSON.parse(rig.read(log)), {
      vorgang: "pane-aktion",
      aktion: "kollision",
      art: "write",
      ergebnis: "ausgefuehrt",
      profil: "ausgewogen",
    })
  })
})
