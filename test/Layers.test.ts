import { spawnSync } from "node:child_process"
import { assert, it } from "vitest"
import * as Sandbox from "./support/Sandbox.ts"

const VIOLATIONS = {
  "domain/a/Clock.ts": "export const now = Date.now()",
  "domain/a/Random.ts": "export const some = Math.random()",
  "domain/a/Node.ts": 'export { readFileSync } from "node:fs"',
  "domain/a/Runtime.ts": 'export { runSync } from "effect/Effect"',
  "domain/a/Upward.ts": 'export { Git } from "../../services/Git.ts"',
  "domain/a/Cast.ts": "export const cast = (value: unknown) => value as string",
  "services/Upward.ts": 'export { rule } from "../programs/guard/Check.ts"',
  "programs/a/Live.ts": 'export { layer } from "../../services/node/Files.ts"',
  "programs/a/Entry.ts": 'export { print } from "../../cli/Output.ts"',
  "programs/a/Process.ts": "export const home = process.env.HOME",
  "bridge/effect.ts": 'export { succeed } from "effect/Effect"',
  "bridge/core.ts": 'export { mask } from "../domain/shield/Shield.ts"',
  "root.ts": 'export { Effect } from "effect"',
}

it("the linter keeps the domain pure and the imports pointing one way", () => {
  const box = Sandbox.make()
  box.write(".oxlintrc.json", box.read(`${Sandbox.ROOT}/.oxlintrc.json`))
  box.write("src/domain/a/Fine.ts", 'export { succeed } from "effect/Result"')
  for (const [path, source] of Object.entries(VIOLATIONS)) box.write(`src/${path}`, source)
  const { stdout } = spawnSync(`${Sandbox.ROOT}/node_modules/.bin/oxlint`, ["--format", "json"], {
    cwd: box.project,
    encoding: "utf8",
  })
  const flagged = new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => filename.replace("src/", "")))
  assert.sameMembers([...flagged], Object.keys(VIOLATIONS))
})
