/** The picture of the deck: its own update and view, run on the demo's sample sessions. */
import * as Result from "effect/Result"
import type { Line } from "../../src/domain/base/Line.ts"
import * as DemoScript from "../../src/domain/deck/DemoScript.ts"
import * as DemoSession from "../../src/domain/deck/DemoSession.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import type { Message } from "../../src/domain/deck/Step.ts"
import type { Size } from "../../src/domain/deck/tui/Box.ts"
import * as Tui from "../../src/domain/deck/tui/Tui.ts"
import * as TuiUpdate from "../../src/domain/deck/tui/TuiUpdate.ts"
import * as View from "../../src/domain/deck/tui/View.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Svg from "../Svg.ts"

const HOME = "/home/dev"
const END = Date.UTC(2026, 0, 1)

const listOf = (samples: ReadonlyArray<DemoSession.DemoSession>, now: number): SessionList.SessionList => {
  const [beacons, requests] = [samples.map(({ beacon }) => beacon), samples.flatMap(({ request }) => request ?? [])]
  const rows = SessionList.rows({ beacons, requests, hosts: [], now, pidSpace: "", processes: new Map() })
  return DemoSession.complete({ rows, skipped: 0 }, samples)
}

/** The screen after the samples' head start and these keys. */
export const picture = (size: Size, keys: ReadonlyArray<string>): ReadonlyArray<Line> => {
  const [first = [], ...seconds] = DemoSession.history(HOME, END)
  let now = END - DemoScript.HEAD_START * 1000
  let samples = first
  let model = Tui.from({ now, size, home: HOME, cwd: HOME, isDemo: true, setup: Model.UNREAD }, listOf(first, now))

  const send = (message: Message | Tui.Event): void => {
    const [next, ...actions] = TuiUpdate.update(model, message, now)
    model = next
    for (const action of actions) {
      const sample = samples.find(({ beacon }) => "session" in action && beacon.id === action.session)
      if (sample && action._tag === "ReadOverview")
        send({ ...action, _tag: "OverviewRead", result: Result.succeed(DemoSession.overview(sample)) })
      if (sample && action._tag === "ReadDiff")
        send({ ...action, _tag: "DiffRead", result: Result.succeed(DemoSession.diff(sample)) })
    }
  }

  for (samples of seconds) {
    const sessions = listOf(samples, (now += 1000))
    send({ _tag: "SessionsRead", sessions })
    for (const request of SessionList.queue(sessions)) send({ _tag: "Ruled", request, ruling: { _tag: "Unmatched" } })
  }
  for (const { request } of model.cards)
    if (request.tool === "Edit") send({ _tag: "FileRead", request, text: DemoScript.EDITED.text })
  for (const key of keys) send({ _tag: "Key", key })
  return View.draw(model)
}

export const files = {
  "docs/images/deck.svg": Svg.render(picture({ columns: 164, rows: 42 }, ["g"]), { title: "watchdeck demo" }),
}
