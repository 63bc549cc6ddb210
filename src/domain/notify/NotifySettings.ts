import * as Schema from "effect/Schema"
import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"
import type { Kind } from "./Alert.ts"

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
export const failed = flag("notifyFailed", "Notify when a turn fails or a session is lost.", true)
export const finished = flag("notifyFinished", "Notify when a long turn ends.", true)

export const longTurnSeconds = Setting.make({
  key: "longTurnSeconds",
  about: "How many seconds a turn must last to count as long.",
  value: SettingValue.integer(1, 86_400),
  default: 60,
})

export const switchOf = (kind: Exclude<Kind, "budget">): Setting.Setting<boolean> =>
  ({ permission: waiting, question: waiting, failed, lost: failed, finished })[kind]

export const command = Setting.make<ReadonlyArray<string> | undefined>({
  key: "notifyCommand",
  about: "A program that gets each alert as one JSON object on standard input, with or without an open deck.",
  // Unlike other lists, it takes no lone text and drops no wrong entry: either would run something else than was meant.
  value: {
    schema: () => Schema.Array(Schema.String).check(Schema.makeFilter(([program]) => program?.trim() !== "")),
    allowed: 'a list of a program and its arguments, such as ["my-script", "--loud"]',
    tidy: (raw) => raw,
  },
  default: undefined,
})

export const dailyBudgetUsd = Setting.make<number | undefined>({
  key: "dailyBudgetUsd",
  about: "Warn once a day, in the band and by notification, when all sessions together have cost more than this.",
  value: {
    schema: () => Schema.Finite.check(Schema.isGreaterThan(0)),
    allowed: "an amount of US dollars above 0, such as 20 or 7.50",
    tidy: (raw) => (typeof raw === "string" && /^\s*\$?\d*\.?\d+\s*$/.test(raw) ? Number(raw.replace("$", "")) : raw),
  },
  default: undefined,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [
  bell,
  sound,
  desktop,
  waiting,
  failed,
  finished,
  longTurnSeconds,
  command,
  dailyBudgetUsd,
]
