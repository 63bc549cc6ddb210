import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { assert, it } from "vitest"
import * as Release from "../support/Release.ts"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"

const OWN_SETTINGS = `{
\t"hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true", "note": "mine" }] }] },
\t"statusLine": { "type": "command", "command": "echo my own line", "padding": 1 },
\t"enabledPlugins": {},
\t"unknown": [1, 2]
}
`

const BOTH_PLUGINS = { "watchdeck@watchdeck": true, "watchdeck-classic@watchdeck": true }

const runStatusCommand = (box) =>
  box.run(
    "sh",
    "-c",
    `exec <"$1"; ${JSON.parse(box.read(box.settings)).statusLine.command}`,
    "sh",
    join(Sandbox.ROOT, "test/fixtures/payloads/StatusLine.mid-session.json"),
  )

Rig.suite("install", () => {
  it.each(Rig.DRIVERS)("leads to a guarded session with one status line, without the checkout (%s)", async (driver) => {
    const box = Release.make(driver)
    assert.strictEqual((await box.watchdeck("install")).stderr, "")
    assert.strictEqual("statusLine" in JSON.parse(box.read(box.settings)), driver === "classic")
    rmSync(box.checkout, { recursive: true })
    await box.assertGuarded()

    const session = await box.terminal([...box.variables, "claude"])
    assert.lengthOf((await session.shows(/feat\/x.*balanced/)).match(/feat\/x.*balanced/g), 1)
    await session.submit("/exit")
    await Rig.until(() => readdirSync(`${box.state}/beacons`).length === 0)

    await box.succeed("watchdeck", "uninstall")
    assert.deepStrictEqual([box.settings, box.launcher, box.data].filter(existsSync), [])
    assert.notInclude((await box.succeed("claude", "plugin", "marketplace", "list")).stdout, "watchdeck")
  })

  it("leaves no copy in Claude Code's cache, but keeps an earlier one while a session runs", async () => {
    const box = Release.make()
    const cache = `${box.home}/.claude/plugins/cache`
    await box.watchdeck("install")
    await box.assertGuarded()
    assert.isFalse(existsSync(cache))

    const foreign = box.write(`${cache}/other/plugin/1.0.0/README.md`, "")
    await box.watchdeck("install", "--scope", "local")
    assert.deepStrictEqual(readdirSync(cache), ["other"])

    const earlier = box.write(`${cache}/watchdeck/watchdeck/0.2.0/hooks/classic.sh`, "")
    const session = await box.terminal([...box.variables, "claude"])
    await Rig.until(() => readdirSync(`${box.state}/beacons`).length > 0)
    await box.watchdeck("install")
    assert.isTrue(existsSync(earlier))

    await session.shows(/feat\/x.*balanced/)
    await session.submit("/exit")
    await Rig.until(() => readdirSync(`${box.state}/beacons`).length === 0)
    assert.include((await box.watchdeck("install")).stdout, "unused copies")
    assert.deepStrictEqual([foreign, earlier].filter(existsSync), [foreign])
  })

  it("other hooks, a status line and unknown keys survive install, a second install and uninstall", async () => {
    const box = Release.make()
    const dotfile = box.write(`${box.home}/dotfiles/claude.json`, OWN_SETTINGS)
    chmodSync(dotfile, 0o640)
    mkdirSync(`${box.home}/.claude`)
    symlinkSync(dotfile, box.settings)
    const kept = [
      box.configure({}),
      box.write(`${box.state}/receipts.jsonl`, ""),
      box.write(`${box.home}/.claude/handoffs/p/latest.md`, ""),
    ]

    await box.watchdeck("install")
    const installed = box.read(dotfile)
    assert.deepInclude(JSON.parse(installed), {
      ...JSON.parse(OWN_SETTINGS),
      enabledPlugins: BOTH_PLUGINS,
    })
    assert.include((await box.watchdeck("install")).stdout, "already installed")
    assert.strictEqual(box.read(dotfile), installed)

    assert.include((await box.watchdeck("install", "--statusline")).stdout, "which was echo my own line")
    await box.watchdeck("install", "--statusline")
    const session = await box.terminal([...box.variables, "claude"])
    await session.shows(/feat\/x.*balanced/)
    await session.submit("hello")
    assert.lengthOf((await session.shows("done")).match(/feat\/x.*balanced|my own line/g), 1)

    await box.watchdeck("uninstall")
    assert.strictEqual(box.read(dotfile), OWN_SETTINGS)
    assert.isTrue(lstatSync(box.settings).isSymbolicLink())
    assert.strictEqual(statSync(dotfile).mode & 0o777, 0o640)
    assert.deepStrictEqual(kept.filter(existsSync), kept)
  })

  it("a dry run lists everything that would be removed or replaced, and writes nothing", async () => {
    const box = Release.make()
    box.write(box.settings, OWN_SETTINGS)
    for (const command of [
      ["install", "--statusline", "--json"],
      ["uninstall", "--json"],
    ]) {
      // The rig itself rewrites .claude.json.
      await box.succeed("true")
      const before = Release.snapshot(box.home)
      const { changes } = JSON.parse((await box.watchdeck(...command, "--dry-run")).stdout)
      assert.deepStrictEqual(Release.snapshot(box.home), before)
      assert.isTrue(changes.some(({ what }) => what.includes("echo my own line")))
      assert.deepStrictEqual(JSON.parse((await box.watchdeck(...command)).stdout).changes, changes)
    }
  })

  it("keeps comments, says that Claude Code ignores them, and leaves a broken file alone", async () => {
    const box = Release.make()
    box.write(box.settings, '{"model": ')
    const refused = await box.run("node", `${box.checkout}/dist/cli.js`, "install")
    assert.include(refused, { status: 1, stdout: "" })
    assert.include(refused.stderr, `${box.settings}: is not valid JSON`)
    assert.deepStrictEqual([box.read(box.settings), existsSync(box.data)], ['{"model": ', false])

    const commented = '\ufeff{\r\n  // mine\r\n  "model": "haiku" // cheap\r\n}\r\n'
    box.write(box.settings, commented)
    const ignored = await box.run("node", `${box.checkout}/dist/cli.js`, "install")
    assert.strictEqual(ignored.status, 1)
    assert.include(ignored.stderr, "Claude Code ignores all of")
    assert.match(box.read(box.settings), /^\ufeff.*\/\/ mine\r\n.*\/\/ cheap\r\n.*"watchdeck@watchdeck": true/s)
    await box.watchdeck("uninstall")
    assert.strictEqual(box.read(box.settings), commented)
    assert.isFalse(existsSync(`${box.settings}.before-watchdeck`))
  })

  it.each([
    ['{"cleanupPeriodDays": "30"}', /settings\.json enables the plugin.*claude doctor/s],
    ['{"model": null}', /settings\.json enables the plugin.*claude doctor/s],
    ['{"disableAllHooks": true}', /switches all hooks off/],
  ])("does not promise to act under the settings %s, and names the cause as the doctor does", async (text, cause) => {
    const box = Release.make()
    box.write(box.settings, text)
    const install = () => box.run("node", `${box.checkout}/dist/cli.js`, "install")
    for (const { status, stdout, stderr } of [await install(), await install()]) {
      assert.strictEqual(status, 1)
      assert.include(stdout, "does not act yet")
      assert.match(stderr, cause)
    }
    assert.match((await box.run("watchdeck", "doctor", "--json")).stdout, cause)
  })

  it.for(Rig.DRIVERS)(
    "says truly whether it acts in a subfolder, and so does the doctor (%s)",
    async (driver, test) => {
      const box = Release.make()
      if (driver === "classic") box.useOldHost(test)
      box.write("sub/.env", "COLOUR=blue\n")
      const inSub = ["env", "-C", `${box.project}/sub`]
      const ask = async (...args: string[]) =>
        (await box.run(...inSub, "node", `${box.checkout}/dist/cli.js`, ...args)).stdout
      const isGuarded = async () => {
        await box.succeed(...inSub, "claude", "-p", "RUN cat .env", "--allowedTools", "Bash")
        return box.seen().includes("watchdeck refused this call")
      }
      assert.include(JSON.parse(await ask("install", "--scope", "project", "--json")), { acts: true, actsHere: false })
      assert.isFalse(await isGuarded())
      assert.include(await ask("doctor"), "only for sessions that start in ~/project")
      assert.include(JSON.parse(await ask("install", "--scope", "local", "--json")), { acts: true, actsHere: true })
      assert.isTrue(await isGuarded())
      assert.match(await ask("uninstall"), /Uninstalled\. .*snapshots, history .* in ~\/\.local\/state\/watchdeck\./s)
      assert.isFalse(await isGuarded())
    },
  )

  it("names the project that switches it off, and the scopes that an uninstall leaves", async () => {
    const box = Release.make()
    const off = box.write(".claude/settings.json", '{"enabledPlugins": {"watchdeck@watchdeck": false}}')
    const { stdout, stderr } = await box.watchdeck("install")
    assert.include(stdout, "It does not act in this folder")
    assert.include(stderr, `${off} switches the plugin off`)

    await box.watchdeck("install", "--scope", "local")
    const partly = await box.watchdeck("uninstall", "--scope", "user")
    assert.include(partly.stdout, "watchdeck is still enabled")
    assert.include(partly.stderr, `settings.local.json still enables watchdeck in ${box.project}`)
    await box.assertGuarded()

    box.git("worktree", "add", `${box.home}/other`)
    await box.succeed("env", "-C", `${box.home}/other`, "watchdeck", "uninstall", "--scope", "local")
    assert.deepStrictEqual([box.data, `${box.project}/.claude/settings.local.json`].filter(existsSync), [])
  })

  it("finds a marketplace's installation in a project from any folder", async () => {
    const box = Release.make()
    box.commit()
    await box.hostPlugin("marketplace", "add", Release.MARKETPLACE)
    await box.hostPlugin("install", "watchdeck@watchdeck", "--scope", "project")
    const [{ installPath }] = JSON.parse((await box.succeed("claude", "plugin", "list", "--json")).stdout).filter(
      ({ id }) => id === "watchdeck@watchdeck",
    )
    const { status, stdout } = await box.run("node", `${installPath}/dist/main.cjs`, "install", "--json")
    assert.include({ status, ...JSON.parse(stdout) }, { status: 1, acts: false, actsHere: true })
    await box.succeed("env", "-C", "/", "watchdeck", "uninstall")
    assert.notInclude(box.read(".claude/settings.json"), "watchdeck")
  })

  it("a plain install shows a status line on a Claude Code whose mods are too old", async (test) => {
    const box = Release.make()
    box.useOldHost(test)
    await box.watchdeck("install")
    await (await box.terminal([...box.variables, "claude"])).shows(/feat\/x.*balanced/)
  })

  it("the plugin is removed but the settings entry remains: its launcher prints nothing and exits 0", async () => {
    const box = Release.make()
    await box.watchdeck("install", "--statusline")
    assert.include((await runStatusCommand(box)).stdout, "balanced")
    await box.succeed("claude", "plugin", "uninstall", "watchdeck@watchdeck")
    assert.deepStrictEqual(await runStatusCommand(box), { status: 0, stdout: "", stderr: "" })
    rmSync(box.data, { recursive: true })
    assert.deepStrictEqual(await runStatusCommand(box), { status: 0, stdout: "", stderr: "" })
  })

  it("takes out only what is still ours, and never replaces a foreign launcher", async () => {
    const box = Release.make()
    box.write(box.launcher, "#!/bin/sh\necho other\n", 0o755)
    assert.include((await box.watchdeck("install", "--statusline")).stderr, "is another program and was left alone")
    const statusLine = { type: "command", command: "echo chosen later" }
    box.write(box.settings, JSON.stringify({ ...JSON.parse(box.read(box.settings)), statusLine }))
    await box.watchdeck("uninstall")
    assert.deepStrictEqual(JSON.parse(box.read(box.settings)), { statusLine })
    assert.strictEqual(box.read(box.launcher), "#!/bin/sh\necho other\n")
  })

  it("repairs and removes an installation that Claude Code has forgotten", async () => {
    const box = Release.make()
    box.write(box.settings, OWN_SETTINGS)
    const plugins = join(box.settings, "../plugins")
    await box.watchdeck("install")
    rmSync(`${plugins}/known_marketplaces.json`)
    assert.include((await box.watchdeck("install")).stdout, "marketplace watchdeck")
    rmSync(plugins, { recursive: true })
    await box.succeed("watchdeck", "uninstall")
    assert.strictEqual(box.read(box.settings), OWN_SETTINGS)
  })

  it("keeps this machine's paths out of a project's shared settings, and removes one scope at a time", async () => {
    const box = Release.make()
    await box.watchdeck("install", "--scope", "project", "--statusline")
    assert.deepStrictEqual(JSON.parse(box.read(".claude/settings.json")), {
      enabledPlugins: BOTH_PLUGINS,
    })
    assert.isFalse(existsSync(box.settings))
    await box.assertGuarded()

    await box.watchdeck("install")
    await box.watchdeck("uninstall", "--scope", "project")
    assert.isFalse(existsSync(`${box.project}/.claude`))
    await box.assertGuarded()
  })

  it.each(Rig.DRIVERS)("an update brings the new files under the same version number (%s)", async (driver) => {
    const box = Release.make(driver)
    await box.watchdeck("install")
    for (const plugin of ["plugin", "plugin/classic"]) box.write(`${box.checkout}/${plugin}/NEWS`, "new")
    // Through the launcher, which would otherwise start the old copy.
    await box.succeed(box.launcher, "install")
    const plugins = JSON.parse((await box.succeed("claude", "plugin", "list", "--json")).stdout)
    assert.deepStrictEqual(
      plugins
        .filter(({ id }) => id.endsWith("@watchdeck"))
        .map(({ readFromFolder, installPath }) => box.read(`${driver === "mod" ? readFromFolder : installPath}/NEWS`)),
      ["new", "new"],
    )
    assert.include((await box.watchdeck("install")).stdout, "already installed")
  })

  it("from a git marketplace: guarded at once, and the status line outlives the old versioned folder", async () => {
    const box = Release.make()
    const cache = `${box.home}/.claude/plugins/cache/watchdeck/watchdeck`
    box.commit()
    await box.hostPlugin("marketplace", "add", Release.MARKETPLACE)
    await box.hostPlugin("install", "watchdeck@watchdeck")
    await box.assertGuarded()

    const [version] = readdirSync(cache)
    assert.include((await box.succeed("claude", "-p", "/watchdeck")).stdout, "/watchdeck install")
    await box.succeed("claude", "-p", "/watchdeck install")
    await box.succeed("watchdeck", "install", "--statusline")
    assert.include(box.read(box.settings), "127.0.0.1:8788")
    const manifest = `${box.checkout}/plugin/.claude-plugin/plugin.json`
    box.write(manifest, box.read(manifest).replace(version, "99.0.0"))
    box.commit()
    await box.hostPlugin("marketplace", "update", "watchdeck")
    await box.hostPlugin("update", "watchdeck@watchdeck")
    rmSync(`${cache}/${version}`, { recursive: true })
    assert.include((await runStatusCommand(box)).stdout, "balanced")
    await box.succeed("watchdeck", "uninstall")
    assert.hasAllKeys(JSON.parse(box.read(box.settings)).extraKnownMarketplaces, ["watchdeck"])
  })
})
