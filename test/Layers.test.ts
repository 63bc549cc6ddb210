import { spawnSync } from "node:child_process"
import { readdirSync } from "node:fs"
import { assert, it } from "vitest"
import { SUBJECTS } from "../oxlint.config.ts"
import * as Sandbox from "./support/Sandbox.ts"

const VIOLATIONS = {
  "domain/gate/Clock.ts": "export const now = Date.now()",
  "domain/gate/Random.ts": "export const some = Math.random()",
  "domain/gate/Node.ts": 'export { readFileSync } from "node:fs"',
  "domain/gate/Runtime.ts": 'export { runSync } from "effect/Effect"',
  "domain/gate/Upward.ts": 'export { Git } from "../../services/Git.ts"',
  "domain/gate/Cast.ts": "export const cast = (value: unknown) => value as string",
  "domain/deck/Keys.ts": 'export type { Size } from "./tui/Box.ts"',
  "services/Upward.ts": 'export { rule } from "../programs/guard/Check.ts"',
  "programs/gate/Live.ts": 'export { layer } from "../../services/node/Files.ts"',
  "programs/gate/Entry.ts": 'export { print } from "../../cli/Output.ts"',
  "programs/gate/Process.ts": "export const home = process.env.HOME",
  "domain/gate/Later.ts": 'export { make } from "../guard/Ruling.ts"',
  "domain/gate/rules/Later.ts": 'export type { Brief } from "../../handoff/Brief.ts"',
  "programs/gate/Later.ts": 'export { decide } from "../guard/Hold.ts"',
  "programs/gate/LaterDomain.ts": 'export { make } from "../../domain/guard/Ruling.ts"',
  "programs/gate/Features.ts": 'export { all } from "../../features/AllSettings.ts"',
  "bridge/effect.ts": 'export { succeed } from "effect/Effect"',
  "bridge/core.ts": 'export { mask } from "../domain/shield/Shield.ts"',
  "root.ts": 'export { Effect } from "effect"',
}

it("the linter keeps the domain pure and the imports pointing one way", () => {
  const box = Sandbox.make()
  box.write("oxlint.config.ts", `export { default } from "${Sandbox.ROOT}/oxlint.config.ts"`)
  box.write("src/domain/gate/Fine.ts", 'export { succeed } from "effect/Result"')
  box.write("src/programs/guard/Earlier.ts", 'export { findings } from "../gate/Gate.ts"')
  for (const [path, source] of Object.entries(VIOLATIONS)) box.write(`src/${path}`, source)
  const { stdout } = spawnSync(`${Sandbox.ROOT}/node_modules/.bin/oxlint`, ["--format", "json"], {
    cwd: box.project,
    encoding: "utf8",
  })
  const flagged = new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => filename.replace("src/", "")))
  assert.sameMembers([...flagged], Object.keys(VIOLATIONS))
})

it.each(["domain", "programs"])("every folder in src/%s has its place in the order of subjects", (layer) =>
  assert.includeMembers(SUBJECTS, readdirSync(`${Sandbox.ROOT}/src/${layer}`)),
)
