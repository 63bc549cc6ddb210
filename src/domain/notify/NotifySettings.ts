import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const bell = Setting.make({
  key: "notifyBell",
  about: "Ring the terminal's bell.",
  value: SettingValue.flag,
  default: true,
})

export const sound = Setting.make({
  key: "notifySound",
  about: "Play one of the system's sounds.",
  value: SettingValue.flag,
  default: false,
})

const route = SettingValue.choice(["auto", "system", "terminal", "off"], { on: "auto", true: "auto", false: "off" })

export const desktop = Setting.make({
  key: "notifyDesktop",
  about:
    "Show a desktop notification. `system` asks macOS or `notify-send`, `terminal` sends an escape sequence, and `auto` tries them in that order.",
  // The other channels are flags, so people write `false` here too.
  value: { ...route, tidy: (raw) => route.tidy(typeof raw === "boolean" ? String(raw) : raw) },
  default: "auto",
})

export const waiting = Setting.make({
  key: "notifyWaiting",
  about: "Notify when a session starts to wait for you.",
  value: SettingValue.flag,
  default: true,
})

export const failed = Setting.make({
  key: "notifyFailed",
  about: "Notify when a turn fails.",
  value: SettingValue.flag,
  default: true,
})

export const finished = Setting.make({
  key: "notifyFinished",
  about: "Notify when a long turn ends.",
  value: SettingValue.flag,
  default: true,
})

export const longTurnSeconds = Setting.make({
  key: "longTurnSeconds",
  about: "How many seconds make a turn long.",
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
