import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as Notify from "../../src/programs/notify/Notify.ts"
import { Screen } from "../../src/services/Screen.ts"
import * as StandIn from "../terminal/StandIn.ts"

const alert = { key: "a", kind: "permission", title: "app needs permission", body: "Bash: a <b; c\x1b[2J\x07" }

function scene(settings: object, programs = {}) {
  const { box, calls, run } = StandIn.make(programs)
  box.configure(settings)
  const signals = []
  const screen = { signal: (sequence) => Effect.sync(() => void signals.push(sequence)) }
  const send = (alerts, platform = "linux", variables = {}) =>
    run(Effect.provideService(Notify.send(alerts), Screen, screen), platform, variables)
  return { signals, send, called: () => calls().map(({ argv }) => argv) }
}

it("gives one notification for one event, however many decks see it", async () => {
  const { signals, send, called } = scene({}, { "notify-send": {} })
  await Promise.all([1, 2, 3].map(() => send([alert], "linux", { DISPLAY: ":test" })))
  assert.deepStrictEqual(signals, ["\x07"])
  assert.deepStrictEqual(called(), [["notify-send", "--app-name=watchdeck", "--", alert.title, "Bash: a &lt;b; c"]])
})

it("shows a notification and plays a sound on macOS", async () => {
  const { send, called } = scene({ notifySound: true }, { osascript: {}, afplay: {} })
  await send([{ ...alert, key: "b", kind: "finished" }, alert], "macos")
  assert.sameDeepMembers(called(), [
    ["osascript", "-", "app needs permission (and 1 more)", "Bash: a <b; c"],
    ["afplay", "/System/Library/Sounds/Sosumi.aiff"],
  ])
})

it("falls back to the terminal, and to the next player", async () => {
  const { signals, send, called } = scene({ notifyBell: false, notifySound: "on" }, { paplay: {} })
  await send([alert], "linux", { DISPLAY: ":test" })
  assert.deepStrictEqual(signals, ["\x1b]777;notify;app needs permission;Bash: a <b, c\x1b\\"])
  assert.deepStrictEqual(called(), [["paplay", "/usr/share/sounds/freedesktop/stereo/dialog-warning.oga"]])
})

it.each([
  [{ TERM: "xterm-kitty" }, "\x1b]99;;t: b\x1b\\"],
  [{ LC_TERMINAL: "iTerm2", SSH_CONNECTION: "yes", DISPLAY: ":test" }, "\x1b]9;watchdeck: t: b\x1b\\"],
  [{ TMUX: "own,1,0" }, "\x1bPtmux;\x1b\x1b]777;notify;t;b\x1b\x1b\\\x1b\\"],
])("speaks the dialect of the terminal in %j", async (variables, sequence) => {
  const { signals, send } = scene({ notifyBell: false }, { "notify-send": {} })
  await send([{ ...alert, title: "t", body: "b" }], "linux", variables)
  assert.deepStrictEqual(signals, [sequence])
})

it.each([
  [{ notifyWaiting: false }, "question"],
  [{ notifyFailed: "off" }, "failed"],
  [{ notifyFinished: false }, "finished"],
  [{ notifyBell: false, notifyDesktop: false }, "permission"],
])("is silent with %j", async (settings, kind) => {
  const { signals, send, called } = scene(settings, { osascript: {}, afplay: {} })
  await send([{ ...alert, kind }], "macos")
  assert.deepStrictEqual([signals, called()], [[], []])
})
