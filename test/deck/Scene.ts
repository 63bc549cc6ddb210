/** The deck's update and view, driven by hand on a clock of the test's own. */
import * as Line from "../../src/domain/base/Line.ts"
import * as Model from "../../src/domain/deck/Model.ts"
import * as Tui from "../../src/domain/deck/tui/Tui.ts"
import * as TuiUpdate from "../../src/domain/deck/tui/TuiUpdate.ts"
import * as View from "../../src/domain/deck/tui/View.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"

export const START = 1_000_000_000

export const row = (id: string, changes = {}) => ({
  ...Beacon.blank(START),
  id,
  driver: "mod",
  attended: true,
  pid: null,
  processStart: null,
  pidSpace: "",
  cwd: `/work/${id}`,
  workingCopy: null,
  branch: "main",
  transcript: null,
  terminal: {},
  name: null,
  pending: [],
  ...changes,
})

let serial = 0

export const request = (session: string, command: string, changes = {}) => ({
  id: (++serial).toString(16).padStart(12, "0"),
  session,
  askedAt: START + serial,
  tool: "Bash",
  input: { command },
  fidelity: "exact",
  sha256: `digest-${serial}`,
  cwd: `/work/${session}`,
  project: `/work/${session}`,
  agent: null,
  hold: null,
  channel: "hook",
  waiter: null,
  ...changes,
})

export const waiting = (...pending) => row(pending[0].session, { status: "waiting-permission", pending })

export function open(rows, { columns = 80, rows: height = 24, skipped = 0, setup = {} } = {}) {
  let now = START
  const size = { columns, rows: height }
  const surroundings = {
    now,
    size,
    home: "/home/dev",
    cwd: "/work",
    isDemo: false,
    setup: { ...Model.UNREAD, ...setup },
  }
  let [model, ...actions] = TuiUpdate.drawn(Tui.from(surroundings, { rows, skipped }), now)

  const send = (message) => {
    const [next, ...more] = TuiUpdate.update(model, message, now)
    const [shown, ...later] = TuiUpdate.drawn(next, now)
    model = shown
    actions.push(...more, ...later)
  }
  const frame = () => View.draw(model)
  return {
    send,
    frame,
    model: () => model,
    screen: () => frame().map(Line.text).join("\n"),
    did: (tag: string) => actions.filter(({ _tag }) => _tag === tag),
    press: (...keys: string[]) => keys.forEach((key) => send({ _tag: "Key", key })),
    type: (text: string) => Array.from(text).forEach((key) => send({ _tag: "Key", key })),
    wait: (ms: number) => ((now += ms), send({ _tag: "Tick" })),
    /** A new list of sessions, and the rules' decision on each of its requests. */
    survey: (next, ruling = { _tag: "Unmatched" }) => {
      send({ _tag: "SessionsRead", sessions: { rows: next, skipped: 0 } })
      for (const asked of next.flatMap(({ pending }) => pending)) send({ _tag: "Ruled", request: asked, ruling })
    },
  }
}
