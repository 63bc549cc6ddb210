import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs"
import { assert, it } from "vitest"
import * as Release from "../support/Release.ts"
import * as Rig from "../support/Rig.ts"

/** The findings that are not green, as `level check`, with the exit status. */
async function examine(box, ...variables: string[]) {
  const { status, stdout } = await box.run(...variables, "node", `${box.checkout}/dist/cli.js`, "doctor", "--json")
  const found = JSON.parse(stdout).findings.filter(({ level }) => level !== "green")
  for (const { remedy, summary } of found) assert.isString(remedy, summary)
  return { status, found: found.map(({ level, check }) => `${level} ${check}`), text: stdout }
}

Rig.suite("doctor", () => {
  it("is red before install and green after it, and its sample calls leave nothing behind", async () => {
    const box = Release.make()
    assert.deepInclude(await examine(box), { status: 1, found: ["red plugin", "yellow launcher"] })
    await box.watchdeck("install")
    const { status, found, text } = await examine(box, "LANG=de_DE.UTF-8")
    assert.deepStrictEqual([status, found], [0, []])
    assert.include(text, "hat `cat .env` abgelehnt")
    assert.include(text, "Die installierte Engine startet.")
    assert.deepStrictEqual(readdirSync(box.state), [])

    const file = box.write(".claude/settings.json", '{"enabledPlugins": {"watchdeck@watchdeck": false}}')
    assert.include((await examine(box)).text, `${file} switches the plugin off`)
  })

  it("finds each thing that is broken, and names a remedy", async () => {
    const box = Release.make()
    await box.watchdeck("install")
    const config = `${box.home}/.config/watchdeck`
    box.write(".claude/settings.json", '{"disableAllHooks": true}')
    box.write(`${box.data}/marketplace/plugin/hooks/classic.sh`, "exit 0\n")
    rmSync(`${box.data}/marketplace/plugin/dist/engine.cjs`)
    box.configure({ profile: "off" })
    box.write(`${config}/themes/mine.json`, "{")
    box.write(`${config}/rules.yaml`, "rules: [")
    box.write(`${box.state}/beacons/torn.json`, "{")
    chmodSync(box.state, 0o755)
    box.write(`${box.home}/old/watchdeck`, "#!/bin/sh\n", 0o755)
    assert.deepInclude(await examine(box), {
      status: 1,
      found: [
        "red plugin",
        "yellow plugin",
        "red gate",
        "red engine",
        "yellow config",
        "yellow theme",
        "red rules",
        "yellow state",
        "yellow launcher",
        "yellow sessions",
      ],
    })

    rmSync(`${box.data}/marketplace/plugin/dist/hook.cjs`)
    box.write(`${box.data}/marketplace/plugin/hooks/classic.sh`, box.read(`${box.checkout}/plugin/hooks/classic.sh`))
    assert.match((await examine(box)).text, /refuses even `pwd`.*does not start.*Error.*engine\.cjs/s)
  })

  it("is red under a policy that allows only its own hooks and enables neither driver", async () => {
    const box = Release.make()
    await box.watchdeck("install")
    const under = (plugins: object, more = {}) => {
      const policy = {
        allowManagedHooksOnly: true,
        enabledPlugins: { "watchdeck@watchdeck": true, ...plugins },
        ...more,
      }
      box.write(`${box.home}/.claude/remote-settings.json`, JSON.stringify(policy))
      return examine(box)
    }
    assert.include((await under({})).text, "enable watchdeck-classic@watchdeck in the managed settings")
    assert.isEmpty((await under({ "watchdeck-classic@watchdeck": true })).found)
    const { extraKnownMarketplaces } = JSON.parse(box.read(box.settings))
    assert.isEmpty((await under({}, { extraKnownMarketplaces })).found)
  })

  it("is red on an old Claude Code without the classic plugin, until install adds it", async (test) => {
    const box = Release.make()
    box.useOldHost(test)
    await box.watchdeck("install")
    box.write(box.settings, box.read(box.settings).replace(/(classic@watchdeck": *)true/, "$1false"))
    assert.include((await examine(box)).found, "red plugin")
    await box.watchdeck("install")
    await box.assertGuarded()
  })

  it("sees through the launcher that the package is newer than the installed copy", async () => {
    const box = Release.make()
    await box.watchdeck("install")
    box.write(`${box.checkout}/plugin/new.txt`, "")
    assert.include((await box.succeed("watchdeck", "doctor")).stdout, "The installed copy differs")
    await box.succeed("watchdeck", "install")
    assert.include((await box.succeed("watchdeck", "doctor")).stdout, "0 red, 0 yellow")
  })

  it("answers /watchdeck in the mod, with no model turn", async () => {
    const box = Release.make()
    await box.watchdeck("install")
    const session = await box.terminal([...box.variables, "claude"])
    await session.shows(/feat\/x.*balanced/)
    await session.submit("/watchdeck")
    assert.match(await session.shows("0 red"), /✓ driver +The mod is acting/)
    assert.isFalse(existsSync(`${box.home}/requests.jsonl`) && box.seen().includes("doctor"))
  })

  it("answers /watchdeck through its skill where there are no mods", async () => {
    const box = Release.make("classic")
    await box.watchdeck("install")
    await box.succeed("claude", "-p", "/watchdeck")
    assert.match(box.seen(), /! driver +The classic hooks act.*✓ gate.*✓ statusline +Drawn by the statusLine command/)
  })
})
