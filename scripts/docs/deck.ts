/** The picture of the deck: its own update and view, run on the demo's sample sessions. */
import * as DemoScript from "../../src/domain/deck/DemoScript.ts"
import * as DemoSession from "../../src/domain/deck/DemoSession.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import type { Message } from "../../src/domain/deck/Step.ts"
import * as Tui from "../../src/domain/deck/tui/Tui.ts"
import * as TuiUpdate from "../../src/domain/deck/tui/TuiUpdate.ts"
import * as View from "../../src/domain/deck/tui/View.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Svg from "../Svg.ts"

const HOME = "/home/dev"
const END = Date.UTC(2026, 0, 1)

const listOf = (samples: ReadonlyArray<DemoSession.DemoSession>, now: number): SessionList.SessionList => ({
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

const [first = [], ...seconds] = DemoSession.history(HOME, END)
let now = END - DemoScript.HEAD_START * 1000
const size = { columns: 132, rows: 36 }
let model = Tui.from({ now, size, home: HOME, cwd: HOME, isDemo: true, setup: Model.UNREAD }, listOf(first, now))

const send = (message: Message | Tui.Event): void => void ([model] = TuiUpdate.update(model, message, now))

for (const samples of seconds) {
  const sessions = listOf(samples, (now += 1000))
  send({ _tag: "SessionsRead", sessions })
  for (const request of SessionList.queue(sessions)) send({ _tag: "Ruled", request, ruling: { _tag: "Unmatched" } })
}
send({ _tag: "Key", key: "g" })

export const files = { "docs/images/deck.svg": Svg.render(View.draw(model), { title: "watchdeck demo" }) }
