import { spawnSync } from "node:child_process"
import { readdirSync } from "node:fs"
import { assert, it } from "vitest"
import * as Sandbox from "../support/Sandbox.ts"

it("caches every part of a bundle that has many, and prints nothing", () => {
  const box = Sandbox.make()
  const names = Array.from({ length: 15 }, (_, index) => `part${index}`)
  const part = (name: string, body: string) =>
    `//part ${name}\n(function (require, file, exports) { exports.text = "${"x".repeat(2000)}"; ${body} })`
  const main = part("main", names.map((name) => `require("./${name}")`).join(";"))
  const bundle = box.write("bundle.cjs", [main, ...names.map((name) => part(name, ""))].join("\f"))
  const script = `import { runCached } from "${Sandbox.ROOT}/src/services/node/CodeCache.ts"
    runCached(process.argv[1], "many", "hash")`
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", script, bundle], {
    env: box.env,
    encoding: "utf8",
  })
  assert.deepStrictEqual([run.status, run.stderr], [0, ""])
  assert.lengthOf(readdirSync(`${box.state}/cache`), names.length + 1)
})
