import { execFile, spawnSync } from "node:child_process"
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

const HEADLESS = { CLAUDE_CODE_SESSION_ATTENDED: "0", CLAUDE_PID: `${process.pid}` }

function setUp() {
  const box = Sandbox.make()
  const input = (command: string, session_id = "one") =>
    JSON.stringify(Sandbox.payload("PreToolUse.bash", { session_id, cwd: box.project, tool_input: { command } }))
  const hook = (command: string, env = {}) => box.cli(["hook"], { input: input(command), env: { ...HEADLESS, ...env } })
  return {
    ...box,
    input,
    hook,
    decision: (command: string, env = {}) =>
      JSON.parse(hook(command, env).stdout).hookSpecificOutput?.permissionDecision,
    receipts: () => JSON.parse(box.cli(["receipts", "--json"]).stdout),
    beacon: (session = "one") => JSON.parse(box.read(`${box.state}/beacons/${session}.json`)),
  }
}

it("fifty hooks at once, in five sessions, lose and tear nothing", async () => {
  const box = setUp()
  const send = (index: number) =>
    new Promise((resolve) => {
      const child = execFile(process.execPath, [Sandbox.CLI, "hook"], { env: { ...box.env, ...HEADLESS } }, resolve)
      child.stdin.end(box.input(`npm publish --tag t${index}`, `s${index % 5}`))
    })
  await Promise.all(Array.from({ length: 50 }, (_, index) => send(index)))
  assert.strictEqual(box.cli(["receipts"]).stderr, "")
  assert.strictEqual(new Set(box.receipts().map(({ sha256 }) => sha256)).size, 50)
  assert.deepStrictEqual(
    readdirSync(`${box.state}/beacons`).map((name) => box.beacon(name.slice(0, 2)).toolCount),
    [10, 10, 10, 10, 10],
  )
})

it("a kill at any point of a write leaves every file readable, and the next hook carries on", () => {
  const box = setUp()
  const NODE_OPTIONS = `--require ${join(import.meta.dirname, "kill-at-call.cjs")}`
  const lock = `${box.state}/sessions/one/documents.lock`
  box.hook("npm publish")
  let kills = 0
  while (box.hook("npm publish", { NODE_OPTIONS, KILL_AT_CALL: `${kills + 1}` }).signal === "SIGKILL") {
    kills += 1
    const [before, receipts] = [box.beacon().toolCount, box.receipts().length]
    // Spares the test the seconds after which a lock counts as left behind.
    if (existsSync(lock)) utimesSync(lock, 0, 0)
    box.hook("npm publish")
    assert.deepStrictEqual([box.beacon().toolCount, box.receipts().length], [before + 1, receipts + 1])
  }
  assert.isAbove(kills, 4)
})

it("a lock from the future, left by a clock that jumped, holds nothing up", () => {
  const box = setUp()
  utimesSync(box.write(`${box.state}/sessions/one/documents.lock`, ""), 4e9, 4e9)
  box.hook("ls")
  assert.strictEqual(box.beacon().toolCount, 1)
})

it.each(["", "/beacons", "/sessions", "/sessions/one", "/cache"])(
  "nothing is written through a link at state%s",
  (folder) => {
    const box = setUp()
    const elsewhere = dirname(box.write("elsewhere/keep", ""))
    const { mode } = statSync(elsewhere)
    mkdirSync(dirname(box.state + folder), { recursive: true, mode: 0o700 })
    symlinkSync(elsewhere, box.state + folder)
    assert.strictEqual(box.decision("cat .env"), "deny")
    box.hook("npm publish")
    box.cli(["hook"], { input: JSON.stringify(Sandbox.payload("SessionEnd.exit", { session_id: "one" })) })
    assert.deepStrictEqual([readdirSync(elsewhere), statSync(elsewhere).mode], [["keep"], mode])
  },
)

it.each([symlinkSync, linkSync])("a beacon that is a link is replaced, and its other end left alone (%o)", (link) => {
  const box = setUp()
  mkdirSync(`${box.state}/beacons`, { recursive: true })
  link(box.write("victim", "mine"), `${box.state}/beacons/one.json`)
  box.hook("ls")
  assert.deepStrictEqual([box.read("victim"), box.beacon().id], ["mine", "one"])
})

it("a beacon of a newer release is left as it is", () => {
  const box = setUp()
  box.write(`${box.state}/beacons/one.json`, '{"version":2}')
  box.hook("ls")
  assert.deepStrictEqual(box.beacon(), { version: 2 })
})

it("a damaged code cache is not run", () => {
  const box = setUp()
  box.hook("ls")
  for (const name of readdirSync(`${box.state}/cache`)) box.write(`${box.state}/cache/${name}`, "12345678 not code")
  assert.strictEqual(box.decision("cat .env"), "deny")
})

it.each([0.01, 0.3, 0.49, 0.6, 0.9999])("a code cache with a wrong byte at %f of its length is made anew", (place) => {
  const box = setUp()
  box.hook("ls")
  const file = join(
    box.state,
    "cache",
    readdirSync(`${box.state}/cache`).find((name) => name.includes("-Gate-")),
  )
  const isRewritten = () => {
    const before = statSync(file).ino
    assert.strictEqual(box.decision("cat .env"), "deny")
    return statSync(file).ino !== before
  }
  assert.isFalse(isRewritten())
  const bytes = readFileSync(file)
  bytes[Math.floor(bytes.length * place)] ^= 1
  writeFileSync(file, bytes)
  assert.isTrue(isRewritten())
})

it("a code cache takes in, after a while, what its first run did not use", () => {
  const box = setUp()
  box.hook("ls")
  const file = join(
    box.state,
    "cache",
    readdirSync(`${box.state}/cache`).find((name) => name.includes("-Gate-")),
  )
  const sizeAfter = (command: string) => {
    utimesSync(file, 1, 1)
    box.hook(command)
    assert.isAbove(statSync(file).mtimeMs, 1000)
    return statSync(file).size
  }
  const first = statSync(file).size
  const grown = sizeAfter("cat .env")
  assert.isAbove(grown, first)
  assert.strictEqual(sizeAfter("cat .env"), grown)
})

it.each(["constructor", "toString"])("%s is an unknown command like any other", (command) => {
  assert.strictEqual(Sandbox.make().cli([command]).status, 2)
})

it.each([
  ["missing", undefined],
  ["hung", "#!/bin/sh\nexec /bin/sleep 600\n"],
])("with git %s, even a plain push is held, and other commands run", (_, script) => {
  const box = setUp()
  const PATH = dirname(box.write(script ? "bin/git" : "bin/keep", script ?? "", 0o755))
  const attended = { PATH, CLAUDE_CODE_SESSION_ATTENDED: "1" }
  assert.deepStrictEqual([box.decision("git push", attended), box.decision("ls", attended)], ["ask", undefined])
})

Rig.suite("a full disk", () => {
  it("stops no call, weakens no gate and leaves no half-written file", () => {
    const box = setUp()
    const [allowed, refused] = [
      box.write("allowed.json", box.input("npm publish")),
      box.write("refused.json", box.input("cat .env")),
    ]
    const script = `mkdir -p "$1" && mount -t tmpfs -o size=16k,mode=700 none "$1" || exit
      cat /dev/zero >"$1/filler" 2>/dev/null
      node "$2" hook <"$3"; node "$2" hook <"$4"; find "$1" -type f ! -name filler ! -name receipts.jsonl ! -name log.jsonl ! -name '*.events.jsonl'`
    const { stdout } = spawnSync(
      "unshare",
      ["--mount", "--map-root-user", "sh", "-c", script, "sh", box.state, Sandbox.CLI, allowed, refused],
      {
        env: { ...box.env, ...HEADLESS },
        encoding: "utf8",
      },
    )
    const [first, second, ...leftovers] = stdout.trim().split("\n")
    assert.match(first, /^\{"systemMessage":"watchdeck could not write a receipt: [^"]*no space left on device"\}$/)
    assert.include(second, '"permissionDecision":"deny"')
    assert.isEmpty(leftovers)
  })
})
