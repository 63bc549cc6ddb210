import { existsSync, readdirSync } from "node:fs"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

const beaconOf = (rig) => {
  const folder = `${rig.state}/beacons`
  const name = existsSync(folder) && readdirSync(folder).find((file) => file.endsWith(".json"))
  return name ? JSON.parse(rig.read(`${folder}/${name}`)) : undefined
}

const reply = (tokens: number) => ({ text: "ok", usage: { cache_read_input_tokens: tokens - 100 } })

Rig.suite("the context number", () => {
  it.each(Rig.DRIVERS)("follows replies, a compaction and /clear, with no status command (%s)", async (driver) => {
    const rig = Rig.make(driver)
    const session = await rig.session(["--permission-mode", "default", "--model", "claude-haiku-4-5"])
    const context = (wanted) =>
      Rig.until(
        () => wanted(beaconOf(rig)?.context),
        () => JSON.stringify(beaconOf(rig)) + session.screen(),
      )

    await session.submit(rig.play([reply(160_000)]))
    await context((it) => it?.tokens === 160_000)
    assert.deepInclude(beaconOf(rig), {
      model: "Haiku 4.5",
      context: { tokens: 160_000, window: 200_000, percent: 80, level: "hard", isDoubtful: false },
    })
    await session.shows("Context is 80% full")

    await session.submit(rig.play([reply(161_000)]))
    await context((it) => it?.tokens === 161_000)
    assert.lengthOf(JSON.stringify(rig.requests()).match(/offer them \/handoff/g), 1)

    await session.submit("/compact")
    await context((it) => it === null || it?.tokens < 20_000)
    await session.submit(rig.play([reply(30_000)]))
    await context((it) => it?.percent === 15 && it.level === "calm")

    await session.submit("/clear")
    await context((it) => it === null)
  })
})
