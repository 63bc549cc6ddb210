/** What each process loads, and that nothing is lost by loading the rest later. */
import { spawnSync } from "node:child_process"
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as AllFeatures from "../src/features/AllFeatures.ts"
import * as CallFeatures from "../src/features/CallFeatures.ts"
import * as SlashCommands from "../src/programs/handoff/SlashCommands.ts"
import * as CostEvents from "../src/programs/status-line/CostEvents.ts"
import * as Sandbox from "./support/Sandbox.ts"

const DIST = join(Sandbox.ROOT, "plugin/dist")
const partsOf = (bundle: string) => readFileSync(join(DIST, `${bundle}.cjs`), "latin1").split("\f")

it.each([
  ["deck", 340],
  ["engine", 450],
  ["hook", 330],
  ["statusline", 210],
])("the first part of the %s stays under %i KB", (bundle, most) =>
  assert.isBelow(partsOf(bundle)[0].length / 1024, most),
)

it.each(["deck", "engine", "hook", "statusline"])("the %s has every part that it asks for", (bundle) => {
  const parts = partsOf(bundle)
  const asked = Array.from(parts.join("").matchAll(/require\(["`]\.\/([\w-]+)["`]\)/g), ([, name]) => name)
  assert.isNotEmpty(asked)
  assert.includeMembers(
    parts.map((part) => /^\/\/part (\S+)/.exec(part)[1]),
    asked,
  )
})

it.each([
  ["PreToolUse", ["AwaitAnswer", "CallEnd", "Turns", "yaml", "js-yaml"]],
  ["PostToolUse", ["AwaitAnswer", "Turns", "Gate"]],
])("a usual %s loads none of %o", (event, unneeded) => {
  const box = Sandbox.make()
  const input = JSON.stringify(Sandbox.payload(`${event}.bash`, { cwd: box.project, tool_input: { command: "ls" } }))
  assert.strictEqual(box.cli(["hook", event], { input }).status, 0)
  const cached = readdirSync(`${box.state}/cache`)
  const isLoaded = (part: string) => cached.some((name) => name.startsWith(`hook-${event}-${part}-`))
  assert.deepStrictEqual(["main", ...unneeded].filter(isLoaded), ["main"])
})

it.each([
  ["is missing", ""],
  ["cannot be compiled", "//part Gate\n(function("],
  ["throws", '//part Gate\n(function(){throw new Error("broken")})'],
])("the gate refuses a call if its part %s", (_, damaged) => {
  const box = Sandbox.make()
  const dist = join(box.project, "dist")
  cpSync(DIST, dist, { recursive: true })
  const parts = partsOf("hook").map((part) => (part.startsWith("//part Gate\n") ? damaged : part))
  writeFileSync(join(dist, "hook.cjs"), parts.join("\f"))
  const input = JSON.stringify(Sandbox.payload("PreToolUse.bash", { cwd: box.project, tool_input: { command: "ls" } }))
  const { stdout } = spawnSync(process.execPath, [join(dist, "main.cjs"), "hook", "PreToolUse"], {
    input,
    env: box.env,
    encoding: "utf8",
  })
  assert.strictEqual(JSON.parse(stdout).hookSpecificOutput.permissionDecision, "deny")
})

it("the features that a hook for a call leaves out do nothing on its events", () => {
  const measure = () => Effect.void
  const all = AllFeatures.of(measure, { cost: CostEvents.fromTranscript, commands: SlashCommands.observe })
  const kept = Object.keys(CallFeatures.of(measure, {}))
  assert.deepStrictEqual(
    Object.keys(all).filter((name) => kept.includes(name)),
    kept,
  )
  const call = { id: "one", tool: "Bash", input: { command: "ls" } }
  const events = [
    { _tag: "ToolStarted", call },
    { _tag: "ToolEnded", call, isFailure: false },
    { _tag: "ToolEnded", call, isFailure: true },
  ]
  // No service is provided, so a feature that uses one dies.
  const acts = (name: string) => events.some((event) => Effect.runSyncExit(all[name](event))._tag === "Failure")
  assert.deepStrictEqual(
    Object.keys(all).filter((name) => !kept.includes(name) && acts(name)),
    [],
  )
})
