/** The picture of the deck: its own update and view, run on the demo's sample sessions. */
import * as Cast from "../../src/domain/dashboard/Cast.ts"
import * as Model from "../../src/domain/dashboard/Model.ts"
import * as Sample from "../../src/domain/dashboard/Sample.ts"
import * as Start from "../../src/domain/dashboard/Start.ts"
import type { Message } from "../../src/domain/dashboard/Step.ts"
import * as Update from "../../src/domain/dashboard/Update.ts"
import * as View from "../../src/domain/dashboard/view/View.ts"
import * as Roster from "../../src/domain/deck/Roster.ts"
import * as Svg from "../Svg.ts"

const HOME = "/home/dev"
const END = Date.UTC(2026, 0, 1)

const rosterOf = (samples: ReadonlyArray<Sample.Sample>, now: number): Roster.Roster => ({
  skipped: 0,
  rows: Roster.rows({
    beacons: samples.map(({ beacon }) => beacon),
    requests: samples.flatMap(({ request }) => request ?? []),
    hosts: [],
    now,
    pidSpace: "",
    processes: new Map(),
  }),
})

const [first = [], ...scenes] = Sample.rehearsal(HOME, END)
let now = END - Cast.OPENING * 1000
let model = Start.from(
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
  for (const request of Roster.queue(roster)) send({ _tag: "Ruled", request, ruling: { _tag: "Unmatched" } })
}
send({ _tag: "Key", key: "g" })

export const files = { "docs/images/deck.svg": Svg.render(View.draw(model), { title: "watchdeck demo" }) }
