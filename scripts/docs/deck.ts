/** The picture of the deck: its own update and view, run on the demo's sample sessions. */
import * as DemoScript from "../../src/domain/deck/DemoScript.ts"
import * as DemoSession from "../../src/domain/deck/DemoSession.ts"
import * as FirstModel from "../../src/domain/deck/FirstModel.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import type { Message } from "../../src/domain/deck/Step.ts"
import * as View from "../../src/domain/deck/tui/View.ts"
import * as Update from "../../src/domain/deck/Update.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Svg from "../Svg.ts"

const HOME = "/home/dev"
const END = Date.UTC(2026, 0, 1)

const rosterOf = (samples: ReadonlyArray<DemoSession.DemoSession>, now: number): SessionList.SessionList => ({
  skipped: 0,
  rows: SessionList.rows({
    beacons: samples.map(({ beacon }) => beacon),
    requests: samples.flatMap(({ request }) => request ?? []),
    hosts: [],
    now,
    pidSpace: "",
    processes: new Map(),
  }),
})

const [first = [], ...scenes] = DemoSession.rehearsal(HOME, END)
let now = END - DemoScript.OPENING * 1000
let model = FirstModel.from(
  {
    now,
    size: { columns: 132, rows: 36 },
    home: HOME,
    cwd: HOME,
    isDemo: true,
    setup: Model.UNREAD,
  },
  rosterOf(first, now),
)

const send = (message: Message): void => void ([model] = Update.update(model, message, now))

for (const samples of scenes) {
  const roster = rosterOf(samples, (now += 1000))
  send({ _tag: "Surveyed", roster })
  for (const request of SessionList.queue(roster)) send({ _tag: "Ruled", request, ruling: { _tag: "Unmatched" } })
}
send({ _tag: "Key", key: "g" })

export const files = { "docs/images/deck.svg": Svg.render(View.draw(model), { title: "watchdeck demo" }) }
