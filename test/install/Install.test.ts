import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, statSync, symlinkSync } from "node:fs"
import { assert, describe, it } from "vitest"
import * as System from "../../src/domain/base/System.ts"
import * as InstallPaths from "../../src/domain/install/InstallPaths.ts"
import * as Launcher from "../../src/domain/install/Launcher.ts"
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

  // On a POSIX system, `C:/…` is a folder in the project, and `//tmp` is `/tmp`.
  it.each([
    ["a drive", () => "C:/Users/Ann Lee", true],
    ["a UNC path", (home) => `/${home}/share`, true],
    ["a backslash and a quote in a POSIX path", (home) => `${home}/a\\b"c`, false],
  ])("finds the marketplace's plugin behind %s, and skips a version that is gone", (_, base, isWindows) => {
    const { write, home, env, project } = Sandbox.make()
    const folder = (name: string) => `${base(home)}/cache/watchdeck/${name}`
    const entry = (name: string) => ({ installPath: isWindows ? folder(name).replaceAll("/", "\\") : folder(name) })
    const plugins = {
      "watchdeck-classic@watchdeck": [entry("watchdeck-classic/2")],
      "watchdeck@watchdeck": [entry("watchdeck/1"), entry("watchdeck/2")],
    }
    write(`${home}/.claude/plugins/installed_plugins.json`, JSON.stringify({ plugins }, null, 2))
    for (const name of ["watchdeck/2", "watchdeck-classic/2"])
      write(`${folder(name)}/dist/main.cjs`, `console.log("${name}")`)
    const script = write("launcher", Launcher.script(InstallPaths.from(System.folders(env)), { _tag: "Marketplace" }))
    assert.strictEqual(spawnSync("sh", [script, "ls"], { cwd: project, env, encoding: "utf8" }).stdout, "watchdeck/2\n")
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
    ["cp", "exit 1"],
    ["chmod", '[ "$1" = 600 ]'],
  ])("finishes at the second try when %s failed in the first", (program, script) => {
    const { install, write, home, bin, settings } = scene()
    write(settings, '{ "a": 1 } // mine')
    write(`${home}/failing/${program}`, `#!/bin/sh\n${script}\n`, 0o755)
    assert.include(install([`${home}/failing`]), { status: 1, stdout: "" })
    // It finishes, and reports that Claude Code ignores the file with the comment.
    assert.include(JSON.parse(install([]).stdout), { acts: false })
    for (const launcher of [`${bin}/watchdeck`, `${home}/.local/share/watchdeck/watchdeck`])
      assert.strictEqual(statSync(launcher).mode & 0o777, 0o755)
  })

  it.each(["install", "uninstall"])(
    "%s refuses the project scope in the home folder, where it is the user's",
    (command) => {
      const { cli, write, read, home, settings } = scene()
      const text = '{"enabledPlugins": {"watchdeck@watchdeck": true}}'
      write(settings, text)
      const { status, stderr } = cli([command, "--scope", "project"], { cwd: home })
      assert.deepStrictEqual([status, read(settings)], [1, text])
      assert.include(stderr, "for all projects")
    },
  )

  it("a dry run knows the obstacles in the settings files, and tells this folder's from the scope's", () => {
    const { install, write } = scene()
    write(".claude/settings.json", '{"disableAllHooks": true}')
    const outcome = (scope: string) => {
      const { status, stdout } = install([], "--dry-run", "--scope", scope)
      return { status, ...JSON.parse(stdout) }
    }
    assert.include(outcome("user"), { status: 0, acts: null, actsHere: false })
    for (const scope of ["project", "local"]) assert.include(outcome(scope), { status: 1, acts: false })
  })

  it("a dry run does not take an ignored file of another scope for an obstacle", () => {
    const { install, write, settings } = scene()
    write(settings, "{} // mine")
    assert.deepStrictEqual(
      ["user", "local"].map((scope) => install([], "--dry-run", "--scope", scope).status),
      [1, 0],
    )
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
