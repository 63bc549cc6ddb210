import { existsSync, mkdirSync, statSync, symlinkSync } from "node:fs"
import { assert, describe, it } from "vitest"
import * as Sandbox from "../support/Sandbox.ts"

/** A home whose `claude` is the given script. */
function scene(claude = "echo mods") {
  const box = Sandbox.make()
  const host = `${box.home}/host`
  box.write(`${host}/claude`, `#!/bin/sh\n${claude}\n`, 0o755)
  const install = (folders: string[], ...args: string[]) =>
    box.cli(["install", "--json", ...args], { env: { PATH: [...folders, host, "/usr/bin:/bin"].join(":") } })
  const warnings = (...folders: string[]) => JSON.parse(install(folders, "--dry-run").stdout).warnings.join("\n")
  return { ...box, install, warnings, bin: `${box.home}/.local/bin`, settings: `${box.home}/.claude/settings.json` }
}

describe("the launcher", () => {
  it("is reported when off the PATH or shadowed, but not for npm's own link", () => {
    const { warnings, write, home, bin } = scene()
    write(`${home}/first/watchdeck`, "#!/bin/sh\n", 0o755)
    mkdirSync(`${home}/npm`)
    symlinkSync(write(`${home}/lib/node_modules/watchdeck/dist/cli.js`, ""), `${home}/npm/watchdeck`)
    assert.include(warnings(), `${bin} is not on your PATH`)
    assert.include(warnings(`${home}/first`, bin), `${home}/first/watchdeck comes first`)
    assert.strictEqual(warnings(bin, `${home}/first`), "")
    assert.strictEqual(warnings(`${home}/npm`), "")
  })
})

describe("install", () => {
  it("keeps the user's status line on a host without mods, and names the flag", () => {
    const { warnings, write, settings, bin } = scene("echo usage")
    write(settings, '{"statusLine": {"type": "command", "command": "mine"}}')
    assert.include(warnings(bin), "--statusline")
  })

  it("passes on Claude Code's complaint, and gives back a commented file whole", () => {
    const { install, write, read, settings } = scene('[ "$2" = --help ] || { echo blocked by policy >&2; exit 1; }')
    write(settings, '{ "a": 1 } // mine')
    const { status, stderr } = install([])
    assert.strictEqual(status, 1)
    assert.include(stderr, "blocked by policy")
    assert.strictEqual(read(settings), '{ "a": 1 } // mine')
  })

  it.each([
    ["tee", "exit 1"],
    ["chmod", '[ "$1" = 600 ]'],
  ])("finishes at the second try when %s failed in the first", (program, script) => {
    const { install, write, home, bin, settings } = scene()
    write(settings, '{ "a": 1 } // mine')
    write(`${home}/failing/${program}`, `#!/bin/sh\n${script}\n`, 0o755)
    assert.deepStrictEqual([install([`${home}/failing`]).status, install([]).status], [1, 0])
    for (const launcher of [`${bin}/watchdeck`, `${home}/.local/share/watchdeck/watchdeck`])
      assert.strictEqual(statSync(launcher).mode & 0o777, 0o755)
  })

  it("changes nothing without Claude Code", () => {
    const { cli, home } = Sandbox.make()
    const { status, stderr } = cli(["install"], { env: { PATH: `${home}/empty` } })
    assert.deepStrictEqual([status, existsSync(`${home}/.local`)], [1, false])
    assert.include(stderr, "Install Claude Code")
  })

  it("leaves a newer watchdeck's installation alone", () => {
    const { install, write, cli, home } = scene()
    write(`${home}/.local/share/watchdeck/install.json`, '{"version": 2}')
    assert.include(install([]).stderr, "newer watchdeck")
    assert.include(cli(["uninstall"]).stderr, "newer watchdeck")
  })
})
