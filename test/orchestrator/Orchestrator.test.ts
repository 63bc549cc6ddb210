import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import * as Line from "../../src/domain/base/Line.ts"
import * as CollectorOutput from "../../src/domain/orchestrator/CollectorOutput.ts"
import * as OrchestratorLink from "../../src/domain/orchestrator/OrchestratorLink.ts"
import * as OrchestratorView from "../../src/domain/orchestrator/OrchestratorView.ts"
import * as SoBeacon from "../../src/domain/orchestrator/SoBeacon.ts"
import * as WaveScope from "../../src/domain/orchestrator/WaveScope.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as BuiltInThemes from "../../src/domain/status-line/BuiltInThemes.ts"
import * as StatusFacts from "../../src/domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../src/domain/status-line/StatusLine.ts"
import * as Collector from "../../src/programs/orchestrator/Collector.ts"
import * as CollectorSchedule from "../../src/programs/orchestrator/CollectorSchedule.ts"
import * as OrchestratorGuard from "../../src/programs/orchestrator/OrchestratorGuard.ts"
import * as SoBeacons from "../../src/programs/orchestrator/SoBeacons.ts"
import * as Notices from "../../src/programs/sessions/Notices.ts"
import * as StatusEvents from "../../src/programs/status-line/StatusEvents.ts"
import { Session } from "../../src/services/Session.ts"
import * as World from "../../src/services/test/World.ts"
import { sample } from "../support/Collector.ts"

process.env.TZ = "UTC"

describe("the view", () => {
  it.each([
    ["idle", "? Agenten · 0 Peers · Vault nicht eingerichtet", 0],
    [
      "wave-with-peer",
      "feature · W2/5 · Impl-Core · 1 Agent · Gate ok 09:48 · 1+ Peers · Vault 09:30 · teilweise gemessen",
      1,
    ],
    ["degraded", "? Agenten · Gate rot 09:51 · 1 Peer · Vault Fehler · teilweise gemessen", 3],
  ])("reads like so-hud's for %s", (name, line, warnings) => {
    const view = OrchestratorView.make(CollectorOutput.decode(sample(name)), [], "de")
    assert.strictEqual(view.line, line)
    assert.lengthOf(view.warnings, warnings)
  })

  it("tells not set up, no run yet and a failure apart", () => {
    const withVault = CollectorOutput.decode({ ...sample("idle"), vault: { enabled: true } })
    assert.deepStrictEqual(OrchestratorView.make(undefined, ["not-configured"], "en"), {
      line: "SO not set up",
      brief: "SO not set up",
      warnings: [],
    })
    assert.strictEqual(
      OrchestratorView.make(undefined, ["collector-failed"], "en").line,
      "SO measurement failed (collector-failed)",
    )
    assert.match(OrchestratorView.make(withVault, [], "en").line, /vault no run yet$/)
  })

  const withGate = (last: object) => CollectorOutput.decode({ ...sample("idle"), gate: { last } })

  it.each([
    [{ passed: false, check_failed: true, exit_code: 0 }, "gate red", ["gate red, incremental, a check failed"]],
    [{ passed: false, check_failed: false, exit_code: 2 }, "gate red", ["gate red, incremental, exit 2"]],
    [{ passed: false, check_failed: null, exit_code: null }, "gate red", ["gate red, incremental"]],
    [{ passed: true, check_failed: false, exit_code: 0 }, "gate ok", []],
  ])("reads the gate %j", (last, part, warnings) => {
    const view = OrchestratorView.make(withGate({ variant: "incremental", ...last }), [], "en")
    assert.include(view.line, part)
    assert.deepStrictEqual(view.warnings, warnings)
  })

  it("takes a field of an unexpected type as not measured, and keeps the rest", () => {
    const snapshot = CollectorOutput.decode({
      ...sample("wave-with-peer"),
      agents: { running: "many" },
      peers: [{ session_id: null, gleiches_working_copy: true, scope_paths: ["src/"] }],
      vault: { enabled: true, last_run: { aborted: true } },
    })
    const { line, warnings } = OrchestratorView.make(snapshot, [], "en")
    assert.match(line, /^feature · W2\/5 · Impl-Core · \? agents · .* vault error/)
    assert.deepStrictEqual(warnings, ["a peer works in this working copy", "vault mirror failed"])
    assert.strictEqual(WaveScope.claimant(CollectorOutput.scopes(snapshot, "/p", "/p"), "/p/src/a").pattern, "src/")
    assert.isUndefined(CollectorOutput.decode({ ...sample("idle"), peers: null }))
  })

  it("draws escape sequences as nothing", () => {
    const snapshot = CollectorOutput.decode({ ...sample("idle"), wave: { role: "a\x1b[2Jb\u202e" } })
    assert.match(OrchestratorView.make(snapshot, [], "en").line, /^ab · /)
  })
})

it.each([
  ["src/billing/**", "src/billing/a/b.ts", true],
  ["docs/", "docs/a.md", true],
  ["docs/", "docs.md", false],
  ["db/*.sql", "db/a.sql", true],
  ["db/*.sql", "db/old/a.sql", false],
  ["**/a.ts", "a.ts", true],
  ["**/a.ts", "x/y/a.ts", true],
  ["**/a.ts", "xa.ts", false],
  ["a?[b]{c}", "a?[b]{c}", true],
  ["a?", "ab", false],
  ["README.md", "readme.md", false],
  ["", "a", false],
  ["*a".repeat(50), `${"a".repeat(300)}b`, false],
])("the scope %s on %s is %s", (pattern, path, expected) =>
  assert.strictEqual(WaveScope.matches(pattern, path), expected),
)

it.each([
  ["C:/repo", "C:/repo/src/**", true],
  ["C:/repo", "c:\\Repo\\src\\", true],
  ["C:/repo", "/c/repo/src/*.ts", true],
  ["C:/repo", "S:\\linked\\src\\a.ts", true],
  ["C:/repo", "src/", true],
  ["C:/repo", "C:/repo/sr/", false],
  ["C:/repo", "D:/repo/src/**", false],
  ["\\\\server\\share/repo", "//server/share/repo/src/", true],
  ["/repo", "/repo/src/**", true],
  ["/repo", "/Repo/src/**", false],
])("in %s, the scope %s holds src/a.ts: %s", (root, pattern, expected) => {
  const scope = { peer: "p", root, spelled: root === "C:/repo" ? "S:\\linked" : root, patterns: [pattern] }
  assert.strictEqual(WaveScope.claimant([scope], `${root}/src/a.ts`)?.pattern, expected ? pattern : undefined)
})

it("takes so-hud's own beacons only if they keep its rules, and ages them", () => {
  const time = new Date(0).toISOString()
  const nulls = Object.fromEntries(
    ["name", "repo_name", "branch", "modell", "pid", "welle", "letzter_request_at"].map((key) => [key, null]),
  )
  const good = {
    ...nulls,
    schema_version: 1,
    session_id: "s",
    zustand: "wartet",
    warte_grund: "frage",
    heuristisch: true,
    seit: time,
    aktualisiert_at: time,
    kontext_prozent: 100,
  }
  const validate = (changes: object) => SoBeacon.validate("s.json", JSON.stringify({ ...good, ...changes }))
  for (const bad of [
    { kontext_prozent: 101 },
    { heuristisch: false },
    { zustand: "bereit" },
    { session_id: "t" },
    { welle: undefined },
  ])
    assert.isUndefined(validate(bad))
  assert.strictEqual(SoBeacon.age(validate({}), 120_000, undefined).zustand, "wartet")
  assert.include(SoBeacon.age(validate({}), 120_001, undefined), { zustand: "unbekannt", warte_grund: null })
})

describe("polling", () => {
  const id = "11111111-1111-4111-8111-111111111111"
  const FOLDER = `${World.HOME}/.config/session-orchestrator`
  const installed = { "/so/scripts/so-hud.mjs": "", [`${FOLDER}/hud/so-root`]: "/so\n" }
  const scene = (files, answer) => {
    const calls: string[] = []
    const run = (argv) =>
      Effect.sync(() => (calls.push(argv.join(" ")), { exitCode: 0, stdout: "", stderr: "", ...answer(argv) }))
    return { calls, ...World.make({ files, run, identity: { id } }) }
  }
  const tick = Effect.gen(function* () {
    if (yield* CollectorSchedule.claim(true)) yield* Collector.refresh
    yield* TestClock.adjust("5 seconds")
    return (yield* Notices.current).get("orchestrator")?.text
  })
  const ticks = (count: number) => Effect.map(Effect.replicateEffect(tick, count), (lines) => lines.at(-1))
  const idle = { stdout: JSON.stringify(sample("idle")) }

  it.effect("looks nothing up for someone who does not use it", () => {
    const world = scene({}, () => idle)
    return Effect.map(Effect.provide(ticks(4), world.layer), (line) =>
      assert.deepStrictEqual([line, world.calls, world.disk.size], [undefined, [], 0]),
    )
  })

  it.effect("asks every 15 seconds, and drops --session-id once it is refused", () => {
    const world = scene(installed, (argv) => (argv.includes("--session-id") ? { exitCode: 2 } : idle))
    const plain = `node /so/scripts/so-hud.mjs --json --repo-root ${World.PROJECT}`
    return Effect.map(Effect.provide(ticks(7), world.layer), () =>
      assert.deepStrictEqual(world.calls, [`${plain} --session-id ${id}`, plain, plain, plain]),
    )
  })

  it.effect("lists the plugins at most once in five minutes", () => {
    let listing = "[]"
    const world = scene({ "/so/scripts/so-hud.mjs": "", [`${FOLDER}/sessions/x`]: "" }, (argv) =>
      argv[0] === "claude" ? { stdout: listing } : idle,
    )
    return Effect.gen(function* () {
      assert.strictEqual(yield* ticks(60), "SO not set up")
      assert.lengthOf(world.calls, 1)
      listing = JSON.stringify({ plugins: [{ id: "session-orchestrator@market", installPath: "/so" }] })
      assert.include(yield* ticks(1), "0 peer")
    }).pipe(Effect.provide(world.layer))
  })

  it.effect("the status line keeps the vault and `partly measured`, wide or narrow", () => {
    const world = scene(installed, () => ({ stdout: JSON.stringify(sample("wave-with-peer")) }))
    return Effect.gen(function* () {
      const line = yield* ticks(1)
      const facts = { ...StatusFacts.sample(), notices: yield* Notices.current }
      const theme = { ...BuiltInThemes.get("default"), lines: [{ segments: ["orchestrator"] }] }
      const at = (columns, icons = "unicode") =>
        Line.text(StatusLine.render(facts, { theme: { ...theme, icons }, language: "en" }, columns)[0])
      assert.strictEqual(at(200), `≋ ${line}`)
      assert.strictEqual(at(60), "≋ feature · W2/5 · vault 09:30 · partly measured")
      assert.include(line, "1 agent · gate ok 09:48 · 1+ peers")
      assert.strictEqual(at(20), "≋ W2/5 ?")
      assert.strictEqual(at(60, "ascii"), "feature / W2/5 / vault 09:30 / partly measured")
    }).pipe(Effect.provide(world.layer))
  })

  it.effect("every session's beacon has its wave and the start of its last turn", () => {
    const world = scene(installed, () => ({ stdout: JSON.stringify(sample("wave-with-peer")) }))
    const beacon = { ...Beacon.blank(0), id, cwd: "/shop" }
    const seenByOther = Effect.provide(SoBeacons.all([beacon]), World.make({ disk: world.disk }).layer)
    return Effect.gen(function* () {
      yield* ticks(1)
      assert.include((yield* seenByOther)[0], { welle: 2, letzter_request_at: null })
      yield* StatusEvents.observe({ _tag: "Prompted" })
      yield* ticks(4)
      assert.include((yield* seenByOther)[0], { welle: 2, letzter_request_at: "1970-01-01T00:00:05.000Z" })
    }).pipe(Effect.provide(world.layer))
  })

  it.effect("a cloned .orchestrator folder leaves nothing in the home folder", () => {
    const world = scene({ [`${World.PROJECT}/.orchestrator/x`]: "" }, () => ({ stdout: "[]" }))
    return Effect.gen(function* () {
      assert.strictEqual(yield* ticks(1), "SO not set up")
      yield* OrchestratorGuard.append("{}\n")
      assert.isFalse(world.disk.has(`${FOLDER}/hud/aktionen.jsonl`))
    }).pipe(Effect.provide(world.layer))
  })

  it.effect("names a soRoot that has no collector, and runs nothing", () => {
    const world = scene(
      { ...installed, [`${World.HOME}/.config/watchdeck/config.json`]: '{"soRoot": "/typo"}' },
      () => idle,
    )
    return Effect.gen(function* () {
      assert.deepStrictEqual([yield* ticks(1), world.calls], ["SO not set up", []])
      assert.include((yield* Notices.current).get("orchestrator-warning").text, "soRoot is /typo")
    }).pipe(Effect.provide(world.layer))
  })

  it.effect("takes the soRoot that so-hud was given", () => {
    const settings = JSON.stringify({ pluginConfigs: { "so-hud@market": { options: { soRoot: "/mine" } } } })
    const files = { ...installed, "/mine/scripts/so-hud.mjs": "", [`${World.HOME}/.claude/settings.json`]: settings }
    const world = scene(files, () => idle)
    return Effect.map(Effect.provide(ticks(1), world.layer), () => assert.include(world.calls[0], "node /mine/"))
  })

  it.effect("keeps the last snapshot after a failure, and says how old it is", () => {
    let answer = idle
    const world = scene(
      { "/mine/scripts/so-hud.mjs": "", [`${World.HOME}/.config/watchdeck/config.json`]: '{"soRoot": "/mine"}' },
      () => answer,
    )
    return Effect.gen(function* () {
      yield* ticks(3)
      answer = { stdout: '{"schema_version": 2}' }
      assert.match(yield* ticks(1), /0 peer.*partly measured$/)
      const link = yield* Session.use((session) => session.read(OrchestratorLink.document))
      assert.deepInclude(CollectorOutput.aged(link, Date.parse("2026-11-10T10:00:20Z")), {
        age_ms: 20_000,
        degraded: ["events:absent", "invalid-snapshot"],
      })
    }).pipe(Effect.provide(world.layer))
  })
})
