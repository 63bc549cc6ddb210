import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs"
import { dirname } from "node:path"
import * as Effect from "effect/Effect"
import { parse } from "jsonc-parser"
import { assert, describe, it } from "vitest"
import * as JsonEdit from "../../src/domain/base/JsonEdit.ts"
import * as GateSettings from "../../src/domain/gate/GateSettings.ts"
import * as SettingsFile from "../../src/programs/settings/SettingsFile.ts"
import * as Settings from "../../src/services/Settings.ts"
import * as World from "../../src/services/test/World.ts"
import * as Sandbox from "../support/Sandbox.ts"

describe("editing hand-kept JSON", () => {
  const files = [
    ["{}", '{\n  "k": 1\n}'],
    ['{"a":0}', '{"a":0, "k": 1}'],
    ['{ "a": 0, }', '{ "a": 0, "k": 1, }'],
    ['{\n\t"a": 0\n}\n', '{\n\t"a": 0,\n\t"k": 1\n}\n'],
    ['\ufeff{\r\n    "a": 0 // why\r\n}\r\n', '\ufeff{\r\n    "a": 0, // why\r\n    "k": 1\r\n}\r\n'],
    ['{\n  "a": 0, /* x, y */\n  // "b": 2\n}', '{\n  "a": 0, /* x, y */\n  // "b": 2\n  "k": 1,\n}'],
    ["{\n  // nothing yet\n}", '{\n  // nothing yet\n  "k": 1\n}'],
  ]

  it.each(files)("adds to %j, and removing gives the same bytes back", (before, after) => {
    assert.strictEqual(JsonEdit.set(before, ["k"], 1), after)
    assert.strictEqual(JsonEdit.remove(after, ["k"]), before)
  })

  it.each(files)("makes the objects on the way in %j", (before) => {
    const edited = JsonEdit.set(before, ["x", "y"], { z: [1] })
    assert.deepInclude(parse(edited), { x: { y: { z: [1] } } })
    assert.strictEqual(JsonEdit.remove(edited, ["x"]), before)
  })

  it.each([
    ['{\n  // one\n  "k": 1, // two\n  "a": 0\n}', '{\n  // one\n   // two\n  "a": 0\n}'],
    ['{\n  "a": 0, // one\n  "k": 1 }', '{\n  "a": 0 // one\n   }'],
    ['{\n  "k": 1,\n  "a": 0,\n  "k": 2\n}', '{\n  "a": 0\n}'],
  ])("removes from %j and keeps its comments", (before, after) =>
    assert.strictEqual(JsonEdit.remove(before, ["k"]), after),
  )

  it("keeps a file that holds only comments", () =>
    assert.strictEqual(JsonEdit.set("// mine", ["k"], 1), '// mine\n{\n  "k": 1\n}\n'))
})

describe("writing a setting", () => {
  const scene = () => {
    const box = Sandbox.make()
    const run = (effect) => Effect.runPromise(Effect.provide(effect, box.layer()))
    return {
      ...box,
      run,
      config: `${box.home}/.config/watchdeck/config.json`,
      host: `${box.home}/.claude/settings.json`,
    }
  }
  const strict = SettingsFile.set(GateSettings.profile, "strict")

  it("makes a versioned file, and the value holds at once", async () => {
    const { run, read, config, host } = scene()
    await run(SettingsFile.unset(GateSettings.profile))
    assert.isFalse(existsSync(config))
    assert.strictEqual(await run(Effect.andThen(strict, Settings.get(GateSettings.profile))), "strict")
    assert.strictEqual(read(config), '{\n  "version": 1,\n  "profile": "strict"\n}\n')
    assert.isFalse(existsSync(host))
  })

  it("keeps comments, BOM, CRLF, the key's spelling, the mode and a link", async () => {
    const { run, read, write, home, config } = scene()
    const text = '\ufeff{\r\n\t// mine\r\n\t"Strictness" : "Locker" // why\r\n}\r\n'
    const dotfile = write(`${home}/dotfiles/watchdeck.json`, text)
    chmodSync(dotfile, 0o664)
    mkdirSync(dirname(config), { recursive: true })
    symlinkSync(dotfile, config)
    await run(strict)
    assert.strictEqual(read(dotfile), text.replace("Locker", "strict"))
    assert.isTrue(lstatSync(config).isSymbolicLink())
    assert.strictEqual(statSync(dotfile).mode & 0o777, 0o664)
    assert.deepStrictEqual(readdirSync(dirname(dotfile)), ["watchdeck.json"])
  })

  it.each([
    ['{"profile": ', /not valid JSON/],
    ['{"version": 2}', /newer watchdeck/],
    [Buffer.from("{} // gr\xfcn", "latin1"), /not UTF-8/],
  ])("leaves %s alone and says why", async (text, reason) => {
    const { run, write, config } = scene()
    write(config, text)
    assert.match((await run(Effect.flip(strict))).message, reason)
    assert.isTrue(readFileSync(config).equals(Buffer.from(text)))
  })

  it("changes and removes the /config row that outranks the file", async () => {
    const { run, read, write, host } = scene()
    const text = '{"pluginConfigs": {"watchdeck@watchdeck": {"options": {"strictness": "relaxed"}}}} // mine'
    write(host, text)
    assert.strictEqual(await run(Effect.andThen(strict, Settings.get(GateSettings.profile))), "strict")
    assert.strictEqual(read(host), text.replace("relaxed", "strict"))
    assert.strictEqual(
      await run(Effect.andThen(SettingsFile.unset(GateSettings.profile), Settings.get(GateSettings.profile))),
      "balanced",
    )
  })

  it("works where no program can be run", async () => {
    const { layer } = World.make({ files: { [`${World.HOME}/.config/watchdeck/config.json`]: "{}" } })
    const read = Effect.andThen(strict, Settings.get(GateSettings.profile))
    assert.strictEqual(await Effect.runPromise(Effect.provide(read, layer)), "strict")
  })
})
