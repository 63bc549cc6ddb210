import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as DoctorReport from "../../src/domain/doctor/DoctorReport.ts"
import * as InstallChecks from "../../src/programs/doctor/InstallChecks.ts"
import * as World from "../../src/services/test/World.ts"

const MAIN = "/etc/claude-code/managed-settings.json"
const PART = "/etc/claude-code/managed-settings.d/10-hooks.json"
const REMOTE = `${World.HOME}/.claude/remote-settings.json`
const ENABLED = { enabledPlugins: { "watchdeck@watchdeck": true } }

it.each([
  [{}, undefined],
  [{ [MAIN]: { allowManagedHooksOnly: false } }, undefined],
  [{ [MAIN]: { allowManagedHooksOnly: true } }, `${MAIN} sets "allowManagedHooksOnly"`],
  [{ [REMOTE]: { allowManagedHooksOnly: true } }, `${REMOTE} sets "allowManagedHooksOnly"`],
  [{ [MAIN]: ENABLED, [PART]: { allowManagedHooksOnly: true } }, undefined],
  [{ [MAIN]: ENABLED, [PART]: { disableAllHooks: true } }, `${PART} sets "disableAllHooks"`],
])("names the policy that leaves sessions unguarded: %j", async (policies, expected) => {
  const files = Object.fromEntries(Object.entries(policies).map(([path, values]) => [path, JSON.stringify(values)]))
  const plugin = await Effect.runPromise(Effect.provide(InstallChecks.managedHooks, World.make({ files }).layer))
  assert.strictEqual(DoctorReport.make({ plugin }, "en").findings[0]?.summary.split(", so")[0], expected)
})
