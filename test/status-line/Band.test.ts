import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Line from "../../src/domain/base/Line.ts"
import * as HandoffProgress from "../../src/domain/handoff/HandoffProgress.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Band from "../../src/domain/status-line/Band.ts"
import * as BuiltInThemes from "../../src/domain/status-line/BuiltInThemes.ts"
import * as HandoffKey from "../../src/domain/status-line/HandoffKey.ts"
import * as Peers from "../../src/domain/status-line/Peers.ts"
import * as StatusFacts from "../../src/domain/status-line/StatusFacts.ts"
import * as ThemeFile from "../../src/domain/status-line/ThemeFile.ts"
import * as HandoffSession from "../../src/programs/handoff/HandoffSession.ts"
import * as Notices from "../../src/programs/sessions/Notices.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as StatusEvents from "../../src/programs/status-line/StatusEvents.ts"
import * as World from "../../src/services/test/World.ts"

const look = (language = "en") => ({ theme: BuiltInThemes.get("default"), language })
const facts = (percent, changes = {}) => ({
  ...StatusFacts.sample(percent),
  peers: { count: 1, waiting: [] },
  ...changes,
})
/** 75 cells are what the host gives the band at 80 columns. */
const band = (known, language = "en", columns = 75) =>
  Band.render(known, look(language), columns).map(({ text }) => text)
const standing = (key) => ({ notices: new Map([[key, { slot: "handoff", text: "" }]]) })

describe("the context", () => {
  it("is not spoken of while it is calm, or the hard threshold is bypassed", () => {
    assert.isEmpty(band(facts(50)))
    assert.isEmpty(band(facts(50, standing(HandoffKey.SAVED))))
    assert.isEmpty(band(facts(90, standing("bypass"))))
  })

  it.each([
    ["en", HandoffKey.OTHER, "▲ Context is 80% full. Run /handoff to go on in a fresh window."],
    ["en", HandoffKey.UNDER_WAY, "▲ Context is 80% full. A handoff is under way."],
    ["en", HandoffKey.SAVED, "▲ Context is 80% full. The brief is saved: /clear continues from it."],
    ["de", HandoffKey.UNDER_WAY, "▲ Der Kontext ist zu 80% voll. Die Übergabe läuft."],
    ["de", HandoffKey.SAVED, "▲ Der Kontext ist zu 80% voll. Übergabe gespeichert: weiter mit /clear."],
  ])("names the next step (%s, %s)", (language, key, said) =>
    assert.deepStrictEqual(band(facts(80, standing(key)), language), [said]),
  )

  it("an automatic handoff is under way until it is cancelled", () =>
    assert.deepStrictEqual(
      ["Capturing", "Verifying", "Settling", "CountingDown", "Cancelled"].map((_tag) => HandoffProgress.key({ _tag })),
      [...Array(4).fill(HandoffKey.UNDER_WAY), HandoffKey.OTHER],
    ))

  it.effect("a saved brief replaces the one under way, and is outdated by the next prompt", () =>
    Effect.gen(function* () {
      const keys = Effect.map(Notices.current, (notices) => [...notices.keys()])
      yield* OwnBeacon.observe({ _tag: "Started", source: "startup" })
      yield* HandoffSession.show({ text: "writing" }, HandoffKey.UNDER_WAY)
      yield* HandoffSession.show({ text: "ready" }, HandoffKey.SAVED)
      assert.deepStrictEqual(yield* keys, [HandoffKey.SAVED])
      yield* StatusEvents.observe({ _tag: "Prompted" })
      assert.isEmpty(yield* keys)
    }).pipe(Effect.provide(World.make().layer)),
  )
})

describe("peers that wait", () => {
  const waiting = ["api-3a", "shop", "shop-wt", "日本語 🚀 app", "api-34"]
  const five = facts(10, { peers: { count: 9, waiting } })

  it.each([
    ["en", 195, "▲ 5 sessions wait for you: api-3a, shop, shop-wt, 日本語 🚀 app, api-34 (watchdeck jump)"],
    ["en", 75, "▲ 5 sessions wait for you: api-3a, shop, shop-wt +2 (watchdeck jump)"],
    ["de", 75, "▲ 5 Sitzungen warten auf dich: api-3a, shop, shop-wt +2 (watchdeck jump)"],
    ["en", 40, "▲ 5 sessions wait for you: api-3a +4"],
  ])("are listed as far as one row goes (%s, %i)", (language, columns, said) =>
    assert.deepStrictEqual(band(five, language, columns), [said]),
  )

  it("never take a second row, and neither does a problem", () => {
    const known = { ...five, problems: [{ text: `~/a/b.json: ${"語".repeat(90)}. Allowed: c.`, command: "config" }] }
    for (let columns = 5; columns < 120; columns++)
      for (const text of band(known, "de", columns)) assert.isAtMost(Line.cells(text), columns)
  })

  it("have the names and the order that the deck gives them", () => {
    const sessions = [
      ["/w/api", { name: "api-3a" }],
      ["/x/api", undefined],
      ["/w/shop", { name: "shop-73" }],
      ["/w/app", { name: "billing", nameSource: "user" }],
    ].map(([cwd, host], at) => {
      const [id, pid] = [`${at}abcdef`, at + 1]
      const beacon = {
        ...Beacon.blank(100 - at),
        id,
        pid,
        pidSpace: "",
        cwd,
        workingCopy: null,
        status: "waiting-answer",
      }
      return { beacon, host: host && { ...host, pid, sessionId: id, cwd, startedAt: 0 } }
    })
    const beacons = sessions.map(({ beacon }) => beacon)
    const hosts = sessions.flatMap(({ host }) => host ?? [])
    const rows = SessionList.rows({ beacons, hosts, requests: [], now: 0, pidSpace: "", processes: new Map() })
    const names = Peers.waiting(beacons).map((one) => Peers.name(one, sessions[one.pid - 1].host, beacons))
    assert.deepStrictEqual(names, ["billing", "shop", "api-1abc", "api-3a"])
    assert.deepStrictEqual(names, rows.map(SessionList.namesAmong(rows)))
  })
})

describe("a broken theme", () => {
  const told = (file, language, columns = 75) => {
    const fault = Result.getOrThrow(Result.flip(ThemeFile.decode(JSON.stringify(file))))
    const text = ThemeFile.describe(fault, "~/.config/watchdeck/themes/mine.json", language)
    return band(facts(10, { problems: [{ text, command: "theme" }] }), language, columns)[0]
  }
  const orange = { colors: { git: "orange" } }

  it.each([
    [orange, "en", '▲ mine.json: "colors.git" cannot be "orange". See watchdeck theme.'],
    [orange, "de", '▲ mine.json: "colors.git" darf nicht "orange" sein. Siehe watchdeck theme.'],
    [{ icons: "emoji" }, "en", '▲ mine.json: "icons" cannot be "emoji". Allowed: nerd, unicode, ascii.'],
    [{ lines: [["git", "branch"]] }, "en", '▲ mine.json: "lines[0].segments[1]" cannot be "branch".'],
    [{ bar: { width: "wide" } }, "en", '▲ mine.json: "bar.width" cannot be "wide". Allowed: number.'],
    [{ lines: [{}] }, "en", "▲ mine.json is not a valid theme: lines[0].segments: Missing key."],
  ])("names the key and the value of %j in one row (%s)", (file, language, said) =>
    assert.strictEqual(told(file, language), said),
  )

  it("is told in full where there is room", () =>
    assert.match(told(orange, "en", Infinity), /^▲ ~\/\.config.*"orange"\. Allowed: #rrggbb or one of .*brightRed/))
})

it("without the mod, one row counts what it leaves out", () => {
  const known = facts(90, {
    notices: new Map([["s", { slot: "warning", text: "Sync failed" }]]),
    problems: [{ text: "Broken file", command: "config" }],
  })
  const row = (columns) => Line.text(Band.asRow(known, look(), columns)[0])
  assert.match(row(Infinity), /\/handoff.*▲ Sync failed {2}▲ Broken file$/)
  assert.strictEqual(row(30), "▲ Context is 90% full. R… (+2)")
})
