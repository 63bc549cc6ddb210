import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const days = Setting.make({
  key: "historyDays",
  about:
    "For how many days turns, requests, answers and costs are kept. `0` stores nothing, and removes what is stored.",
  value: SettingValue.integer(0, 3650),
  default: 30,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [days]
