/** Files as the first release stored them. Every later release must open them, so the fixtures are never edited. */
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { readdirSync, readFileSync } from "node:fs"
import { join, relative } from "node:path"
import { assert, describe, it } from "vitest"
import * as Sandbox from "./support/Sandbox.ts"

const FIXTURES = join(Sandbox.ROOT, "test/fixtures/format-1")
const FOLDERS = { config: ".config/watchdeck", state: ".local/state/watchdeck", claude: ".claude" }

function unpack() {
  const box = Sandbox.make()
  const values = {
    HOME: box.home,
    SLUG: box.project.replace(/[^A-Za-z0-9]/g, "-"),
    MEMORY: createHash("sha256").update(`${box.home}/.claude`).digest("hex").slice(0, 16),
  }
  const fill = (text: string) => text.replace(/@(HOME|SLUG|MEMORY)@/g, (_, name) => values[name])
  for (const entry of readdirSync(FIXTURES, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
    const file = join(entry.parentPath, entry.name)
    const path = relative(FIXTURES, file).replace(/^\w+(?=\/)/, (folder) => FOLDERS[folder])
    box.write(join(box.home, fill(path)), fill(readFileSync(file, "utf8")), 0o600)
  }
  const json = (...args: string[]) => {
    const { stdout, stderr } = box.cli(args)
    assert.strictEqual(stderr, "")
    return JSON.parse(stdout)
  }
  return { ...box, json, memory: `${box.home}/.claude/projects/${values.SLUG}/memory/MEMORY.md` }
}

describe("format version 1", () => {
  it("config, own rules and a theme", () => {
    const box = unpack()
    box.write("README.md", "An edit that a reset would lose.\n")
    const verdict = (command: string) => box.json("explain", "--json", "--", command).action
    assert.deepStrictEqual(["git reset --hard", "flagctl set a --env=prod", "claude -p hi"].map(verdict), [
      "refuse",
      "confirm",
      "run",
    ])
    const input = JSON.stringify(Sandbox.payload("StatusLine.mid-session"))
    assert.strictEqual(box.cli(["statusline"], { input, env: { NO_COLOR: "1" } }).stdout, "Opus 5.6 | strict\n")
  })

  it("approval rules", () => assert.match(unpack().cli(["rules"]).stdout, /approve.*Bash[^]*deny.*Edit.*migrations/))

  it("receipts and a beacon", () => {
    const box = unpack()
    assert.deepStrictEqual(box.json("receipts", "--json"), [JSON.parse(box.read(`${box.state}/receipts.jsonl`))])
    const beacon = `${box.state}/beacons/${readdirSync(`${box.state}/beacons`)[0]}`
    box.write(beacon, JSON.stringify({ ...JSON.parse(box.read(beacon)), updatedAt: Date.now() }))
    assert.include(box.json("ls", "--json")[0], { status: "idle", branch: "feat/x", model: "Opus 5.6" })
  })

  it("a brief, and the project's mode", () => {
    const box = unpack()
    assert.include(box.json("handoff", "list", "--json")[0], {
      kind: "manual",
      content: "full",
      goal: "Ship the cart.",
    })
    assert.include(box.cli(["handoff", "auto"]).stdout, "is on")
    box.cli(["handoff", "restore"])
    const input = JSON.stringify(Sandbox.payload("SessionStart.startup", { cwd: box.project }))
    assert.include(box.cli(["hook"], { input }).stdout, "Round the tax.")
  })

  it("memory, with its link and its repository", () => {
    const box = unpack()
    const remote = `${box.home}/memory.git`
    box.git("remote", "set-url", "origin", "git@git.example.com:acme/shop.git")
    box.git("init", "--bare", remote)
    execFileSync("git", ["--git-dir", remote, "fast-import", "--quiet"], {
      input: box.read(`${box.home}/memory.fast-import`),
    })
    box.write(box.memory, "- Prices are in cents.\n- Tax is rounded last.\n")
    assert.strictEqual(box.cli(["memory", "sync"]).status, 0)
    assert.strictEqual(
      box.git("--git-dir", remote, "show", "main:projects/git.example.com+acme+shop/MEMORY.md"),
      box.read(box.memory).trim(),
    )
  })
})
