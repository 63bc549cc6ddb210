import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { dirname } from "node:path"
import { assert, it } from "vitest"
import * as NodeVersion from "../../src/domain/base/NodeVersion.ts"
import * as System from "../../src/domain/base/System.ts"
import * as InstallPaths from "../../src/domain/install/InstallPaths.ts"
import * as Launcher from "../../src/domain/install/Launcher.ts"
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

it("only a Node whose compiled code stays valid under the start option gets it", () => {
  assert.deepStrictEqual(["v20.19.0", "v22.24.0", "v23.11.0"].flatMap(NodeVersion.startOption), [])
  const option = NodeVersion.startOption(process.version)
  const tag = (...options: string[]) =>
    execFileSync(process.execPath, [...options, "-p", "v8.cachedDataVersionTag()"], { encoding: "utf8" })
  assert.lengthOf(option, 1)
  assert.strictEqual(tag(...option), tag())
  // These go to every Node that the bridge starts. The engine's own options, in child.ts, do change the tag.
  const inBridge = readFileSync(`${Sandbox.ROOT}/src/bridge/host.ts`, "utf8").match(/(?<=")--[\w=-]+/g)
  assert.includeMembers(inBridge, option)
  assert.strictEqual(tag(...inBridge), tag())
})

it.each([
  ["with its option", (node) => `${node}\n--option\n`, "recorded --option "],
  ["that is followed by a note", (node) => `${node}\n# my note\n`, "recorded "],
  ["of an earlier release", (node) => `${node}\n`, "recorded "],
  ["that is gone, without its option", (node) => `${node}-gone\n--option\n`, "other "],
])("a hook and the status line start the recorded Node %s", (_, record, expected) => {
  const box = Sandbox.make()
  const paths = InstallPaths.from(System.folders(box.env))
  const standIn = (name: string) => box.write(`${name}/node`, `#!/bin/sh\necho ${name} "$@"\n`, 0o755)
  box.write(paths.node, record(standIn("recorded")))
  box.write(`${paths.plugin}/dist/main.cjs`, "")
  box.write(paths.registry, '"watchdeck@watchdeck"')
  const launcher = box.write("launcher", Launcher.script(paths, { _tag: "Copy", source: "/nowhere" }))
  const env = { ...box.env, PATH: `${dirname(standIn("other"))}:${box.env.PATH}`, option: "--inherited" }
  const before = (...args: string[]) => execFileSync("sh", args, { env, encoding: "utf8" }).split("/")[0]
  assert.strictEqual(before(`${Sandbox.ROOT}/plugin/hooks/classic.sh`, "PreToolUse"), expected)
  assert.strictEqual(before(launcher, "statusline"), expected)
  Object.assign(env, { WATCHDECK_MOD: "7", CLAUDE_PID: "7" })
  assert.strictEqual(before(`${Sandbox.ROOT}/plugin/hooks/managed.sh`, "SessionStart"), expected)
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
  const node = box.write("node", "#!/bin/sh\necho v22.2.0\n", 0o755)
  box.write(`${box.home}/.local/share/watchdeck/node`, `${node}\n--option\n`)
  assert.include(JSON.parse(box.cli(["doctor", "--json"]).stdout).findings[0], { check: "node", level: "red" })
})
