import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as GateSettings from "../../src/domain/gate/GateSettings.ts"
import * as ProfilePicker from "../../src/programs/guard/ProfilePicker.ts"
import * as Settings from "../../src/services/Settings.ts"
import { State } from "../../src/services/State.ts"
import * as World from "../../src/services/test/World.ts"

const files = (row: string, file: string) => ({
  [`${World.HOME}/.claude/settings.json`]: JSON.stringify({
    pluginConfigs: { "watchdeck@watchdeck": { options: { strictness: row } } },
  }),
  [`${World.HOME}/.config/watchdeck/config.json`]: file === "broken" ? "{" : JSON.stringify({ profile: file }),
})

// Each look is `row/file`, and is followed by what it has the CLI set.
it.each([
  ["an empty row is left empty", ["/strict", "/relaxed"], [undefined, undefined]],
  ["a new row goes into the file, and only once", ["strict/relaxed", "strict/relaxed"], ["strict", undefined]],
  ["an edit of the file goes into the row", ["relaxed/relaxed", "relaxed/Streng"], [undefined, "strict"]],
  ["the row decides when both changed", ["balanced/balanced", "strict/relaxed"], [undefined, "strict"]],
  ["a refilled row is a change", ["strict/strict", "/relaxed", "strict/relaxed"], [undefined, undefined, "strict"]],
  ["a wrong value goes nowhere", ["strict/strict", "strict/relaxd"], [undefined, undefined]],
  ["a broken file is waited for", ["strict/broken", "strict/relaxed"], [undefined, "strict"]],
])("%s", async (_, looks, expected) => {
  const disk = new Map()
  const set = []
  for (const look of looks) {
    const [row, file] = look.split("/")
    const world = World.make({ disk, files: files(row, file) })
    await Effect.runPromise(Effect.provide(ProfilePicker.syncPlaces, world.layer))
    set.push(world.detached[0]?.at(-1))
  }
  assert.deepStrictEqual(set, expected)
})

it("of several sessions that see a change at once, one copies it", async () => {
  const disk = new Map()
  const worlds = [1, 2, 3].map(() => World.make({ disk, files: files("strict", "relaxed") }))
  const slowly = Effect.updateService(State, (state) => ({
    ...state,
    save: (path, document) => Effect.delay(state.save(path, document), 20),
  }))
  await Promise.all(
    worlds.map(({ layer }) => Effect.runPromise(Effect.provide(slowly(ProfilePicker.syncPlaces), layer))),
  )
  assert.deepStrictEqual(
    worlds.flatMap(({ detached }) => detached.map((argv) => argv.at(-1))),
    ["strict"],
  )
})

it.each([
  ["relaxed", "relaxed"],
  ["", "strict"],
])("a hook hears the host's old copy of the row only while the row is empty (%j)", async (row, expected) => {
  const world = World.make({ files: files(row, "relaxed"), variables: { CLAUDE_PLUGIN_OPTION_STRICTNESS: "strict" } })
  assert.strictEqual(await Effect.runPromise(Effect.provide(Settings.get(GateSettings.profile), world.layer)), expected)
})
