import { readFileSync } from "node:fs"
import { assert, it } from "vitest"
import * as NodeVersion from "../../src/domain/base/NodeVersion.ts"
import * as Sandbox from "../support/Sandbox.ts"

it("knows which Node versions are enough", () => {
  const supported = ["v20.19.0", "v22.3.0", "v22.20.1", "v23.0.0", "v24.1.0"]
  const unsupported = ["", "v18.20.4", "v20.18.3", "v21.7.3", "v22.0.0", "v22.2.0"]
  assert.deepStrictEqual([...unsupported, ...supported].filter(NodeVersion.isSupported), supported)
})

it("package.json, the bridge and the hook script name the same versions", () => {
  const read = (path: string) => readFileSync(`${Sandbox.ROOT}/${path}`, "utf8")
  assert.strictEqual(JSON.parse(read("package.json")).engines.node, "^20.19.0 || >=22.3.0")
  for (const path of ["src/bridge/child.ts", "plugin/hooks/node.sh"]) assert.include(read(path), NodeVersion.REMEDY)
})

it.each([
  [["doctor"], 1],
  [["engine"], 1],
  [["hook", "Stop"], 1],
  [["hook", "PreToolUse"], 2],
])("on a Node without getBuiltinModule, %j says what to install and exits with %i", (args, expected) => {
  const box = Sandbox.make()
  const NODE_OPTIONS = `--require ${box.write("old.cjs", "delete process.getBuiltinModule")}`
  const { status, stderr } = box.cli(args, { env: { NODE_OPTIONS } })
  assert.strictEqual(status, expected)
  assert.include(stderr, NodeVersion.REMEDY)
})

it("doctor is red if the hooks would start Node 22.2", () => {
  const box = Sandbox.make()
  box.write(`${box.home}/.local/share/watchdeck/node`, box.write("node", "#!/bin/sh\necho v22.2.0\n", 0o755))
  assert.include(JSON.parse(box.cli(["doctor", "--json"]).stdout).findings[0], { check: "node", level: "red" })
})
