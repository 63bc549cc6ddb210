import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

const flag = (key: string, about: string, isOn: boolean): Setting.Setting<boolean> =>
  Setting.make({ key, about, value: SettingValue.flag, default: isOn })

export const bell = flag("notifyBell", "Ring the terminal's bell.", true)
export const sound = flag("notifySound", "Play one of the system's sounds.", false)

const route = SettingValue.choice(["auto", "system", "terminal", "off"], { on: "auto", true: "auto", false: "off" })

export const desktop = Setting.make({
  key: "notifyDesktop",
  about:
    "Show a desktop notification. `system` asks macOS or `notify-send`, `terminal` sends an escape sequence, and `auto` tries them in that order.",
  // The other channels are flags, so people write `false` here too.
  value: { ...route, tidy: (raw) => route.tidy(typeof raw === "boolean" ? String(raw) : raw) },
  default: "auto",
})
export const waiting = flag("notifyWaiting", "Notify when a session starts to wait for you.", true)
export const failed = flag("notifyFailed", "Notify when a turn fails.", true)
export const finished = flag("notifyFinished", "Notify when a long turn ends.", true)

export const longTurnSeconds = Setting.make({
  key: "longTurnSeconds",
  about: "How many seconds a turn must last to count as long.",
  value: SettingValue.integer(1, 86_400),
  default: 60,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [
  bell,
  sound,
  desktop,
  waiting,
  failed,
  finished,
  longTurnSeconds,
]
